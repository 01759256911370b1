"""What owners may learn from searches: groups of five people or more, and nothing exact about any."""

import hmac
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from math import cos, floor, radians
from typing import NamedTuple, TypeVar

from platewise.dining.geography import Point

Group = TypeVar("Group", bound=Hashable)

MIN_PEOPLE = 5
KEEP_DAYS = 60
ROTATE_DAYS = 28
#: A square is this many degrees of latitude, or 1.1 km, on each side.
SQUARE_DEGREES = 0.01
AGES = ("under 25", "25 to 34", "35 to 49", "50 to 64", "65 or over")
PARTIES = ("alone", "as a couple", "with children", "with friends", "for work")


class Seen(NamedTuple):
    """All that is kept of a search."""

    #: The hour, in UTC.
    at: datetime
    pseudonym: str
    #: The centre of its square. If not `located`, it is the square of the first result.
    latitude: float | None
    longitude: float | None
    located: bool
    #: The words that were understood, with slips mended.
    wish: str
    age: str | None = None
    party: str | None = None


def period_of(at: datetime) -> int:
    """Pseudonyms last for one period."""
    return at.toordinal() // ROTATE_DAYS


def pseudonym(key: str, who: object) -> str:
    return hmac.new(key.encode(), str(who).encode(), "sha256").hexdigest()[:16]


def square_of(point: Point) -> Point:
    latitude = min((floor(point.latitude / SQUARE_DEGREES) + 0.5) * SQUARE_DEGREES, 90)
    width = square_width(latitude)
    return Point(round(latitude, 5), round((floor(point.longitude / width) + 0.5) * width, 5))


def square_width(latitude: float) -> float:
    """Degrees of longitude, so that squares are no smaller near the poles."""
    return SQUARE_DEGREES / max(cos(radians(round(latitude))), 0.01)


def people_by(searches: Iterable[Seen], groups_of: Callable[[Seen], Iterable[Group]]) -> Counter[Group]:
    """The fewest people who can be behind each group's searches.

    One person has a new pseudonym in each period, so only pseudonyms of the same period are surely
    different people.
    """
    pseudonyms: defaultdict[tuple[Group, int], set[str]] = defaultdict(set)
    for search in searches:
        for group in groups_of(search):
            pseudonyms[group, period_of(search.at)].add(search.pseudonym)
    people: Counter[Group] = Counter()
    for (group, _), found in pseudonyms.items():
        people[group] = max(people[group], len(found))
    return people


def shown(searches: Sequence[Seen], groups_of: Callable[[Seen], Iterable[Group]]) -> dict[Group, int]:
    """Groups that are large enough, rounded down to fives so that no difference of two gives a small one."""
    rounded = {g: n - n % MIN_PEOPLE for g, n in people_by(searches, groups_of).items() if n >= MIN_PEOPLE}
    # The order must not give away what the rounding hides.
    return dict(sorted(rounded.items(), key=lambda item: (-item[1], str(item[0]))))
