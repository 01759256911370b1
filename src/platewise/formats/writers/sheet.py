"""A CSV sheet with one recipe to a row. It has no room for photos."""

import csv
import io
from collections.abc import Iterable
from typing import IO, Any

import orjson

from platewise.formats import fields
from platewise.formats import values as v
from platewise.formats.tables import safe_cell
from platewise.recipes.recipe import ImportedRecipe

_COLUMNS = [name for name in fields.ALIASES if name not in ("source", "author")]


def write(recipes: Iterable[ImportedRecipe], stream: IO[bytes]) -> None:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for known in map(fields.of, recipes):
        writer.writerow([safe_cell(_cell(name, known.get(name, ""))) for name in _COLUMNS])
    text.detach()


def _cell(name: str, value: Any) -> str:
    if name in ("ingredients", "steps"):
        return "\n".join(value)
    value = v.joined(value) if isinstance(value, list) else value
    return orjson.dumps(value).decode() if isinstance(value, list | bool) else str(value)
