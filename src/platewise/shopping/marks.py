"""Ticks and own items, as operations that can arrive late, twice and in any order.

Each operation sets one mark of one item, and the latest wins. So two people who change different items
never disturb each other, and all who have seen the same operations have the same list.
"""

import datetime as dt
import re
import uuid
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from platewise.errors import PlatewiseError
from platewise.recipes.typed import is_one_line

Action = Literal["tick", "untick", "add", "remove"]

OWN = "own:"
LONGEST_TEXT = 200
_LONGEST_LIST_DAYS = 366
_SEEN = re.compile(r"([0-9-]{10})/([0-9-]{10})/([0-9]{1,15}(?:\.[0-9]{1,4})?)")


class Seen(NamedTuple):
    """What an entry stood for when somebody ticked it: the list's dates, and the amount."""

    first: dt.date
    last: dt.date
    amount: float

    def __str__(self) -> str:
        return f"{self.first}/{self.last}/{self.amount:.4f}"

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            first, last, amount = match.groups() if (match := _SEEN.fullmatch(text)) else ("", "", "")
            seen = cls(dt.date.fromisoformat(first), dt.date.fromisoformat(last), float(amount))
        except ValueError as error:
            raise PlatewiseError(
                "A tick needs the `seen` value of its entry. Load the list again."
            ) from error
        check_dates(seen.first, seen.last)
        return seen


def check_dates(first: dt.date, last: dt.date) -> None:
    if not 0 <= (last - first).days < _LONGEST_LIST_DAYS:
        raise PlatewiseError(f"A list cannot run from {first} to {last}. Give up to a year, first day first.")


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Operation:
    action: Action
    #: An entry's `id`. To add an item, make one up that starts with "own:"; adding it again rewords it.
    item: str
    #: The entry's `seen`, to tick or untick it. Own items need none.
    seen: str = ""
    #: The wording of an item to add.
    text: str = ""
    #: Made up by the sender, who may then send the operation any number of times.
    id: str = field(default_factory=new_id)
    #: When the person did it. A time with no zone is UTC.
    at: dt.datetime = field(default_factory=lambda: dt.datetime.now(dt.UTC))

    def __post_init__(self) -> None:
        if self.action not in ("tick", "untick", "add", "remove"):
            raise PlatewiseError(f"{self.action!r} is not an action. Choose tick, untick, add or remove.")
        for name, text in ("id", self.id), ("item", self.item):
            if not (0 < len(text) <= LONGEST_TEXT + 10 and text.isprintable()):
                raise PlatewiseError(f"An operation needs an {name} of up to {LONGEST_TEXT} characters.")
        if not 1970 <= self.at.year < 9999:
            raise PlatewiseError("An operation's time is not a real one. Check the device's clock.")
        if not self.item.startswith(OWN):
            if self.action in ("add", "remove"):
                raise PlatewiseError("Only your own items can be added or removed. Tick this one instead.")
            Seen.read(self.seen)
        if self.action == "add" and not (0 < len(self.value) <= LONGEST_TEXT and is_one_line(self.value)):
            raise PlatewiseError(f"An item needs a wording of up to {LONGEST_TEXT} characters.")

    @property
    def mark(self) -> str:
        """Lists of different dates have their own ticks."""
        if self.action in ("add", "remove"):
            return "text"
        return "tick" if self.item.startswith(OWN) else self.seen.rpartition("/")[0]

    @property
    def value(self) -> str:
        """Empty for an item that is removed or unticked."""
        if self.action == "add":
            return " ".join(self.text.split())
        return (self.seen or "ticked") if self.action == "tick" else ""
