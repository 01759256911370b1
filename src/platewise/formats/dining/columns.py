"""The headers that dining columns go by, and how people name others."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from platewise.errors import PlatewiseError
from platewise.formats.sources import Source
from platewise.formats.tables import Columns, Table, header_key, read_table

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
