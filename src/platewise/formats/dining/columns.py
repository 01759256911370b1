"""The headers that dining columns go by, and how people name others."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from platewise.errors import InputError, PlatewiseError
from platewise.formats import cells, limits
from platewise.formats.sources import Source
from platewise.formats.tables import Columns, Row, Table, header_key, read_table

Item = TypeVar("Item")

#: For a column, its header in one file: {"text": "Kommentar"}.
Headers = Mapping[str, str]

REVIEW_TEXT = (
    "review",
    "review_text",
    "comment",
    "comments",
    "body",
    "content",
    "message",
    "post",
    "sentence",
)
DISH_NAME = ("menus.name", "dish", "dish_name", "item", "item_name", "menu_item", "product", "title")
DISH_DESCRIPTION = ("menus.description", "item_description", "dish_description", "details", "ingredients")
DAY = ("day", "ds", "visit_date", "business_date", "sales_date", "order_date")


def open_table(
    file: Path | Source, columns: Columns, required: Sequence[str], headers: Headers | None = None
) -> Table:
    """Like `read_table`, but a header named in `headers` must be there, and wins over the usual ones."""
    headers = headers or {}
    if unknown := sorted(headers.keys() - columns.keys()):
        raise PlatewiseError(f"No column is called {unknown[0]!r} here. Choose from {', '.join(columns)}.")
    aliases = {name: (headers[name], *usual) if name in headers else usual for name, usual in columns.items()}
    table = read_table(file, aliases, required)
    keys = [header_key(cell) for cell in table.header]
    for name, header in headers.items():
        if header_key(header) not in keys:
            raise table.source.error(
                f"there is no column named {header}", f"The file has {', '.join(table.header)}"
            )
        table.columns[name] = keys.index(header_key(header))
    return table


def named_headers(columns: Sequence[str]) -> dict[str, str]:
    """Read texts such as "date=Dato"."""
    pairs = [column.partition("=") for column in columns]
    if not all(name and header for name, _, header in pairs):
        raise PlatewiseError("Name each column as NAME=HEADER, such as date=Dato.")
    return {name.strip().lower(): header for name, _, header in pairs}


def filled(row: Row, column: str) -> str:
    """A cell's text, or "" where it only says that nothing is known."""
    text = row.text(column)
    return "" if text == "?" or text.lower() in cells.MISSING else text


@dataclass
class Reading(Generic[Item]):
    """What a file held, the rows that had to be left out, and remarks on those that were kept."""

    items: list[Item] = field(default_factory=list)
    skipped: list[InputError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def skipping_faults(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if len(self.skipped) >= max(limits.BAD_START, len(self.items)):
                raise self.skipped[0] from None
            self.skipped.append(error)
