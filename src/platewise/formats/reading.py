"""Reading recipes from a file, a folder or an archive, in whatever format its content shows."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from platewise.errors import InputError
from platewise.formats.readers import schema_org
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe


def read_path(path: Path) -> Iterator[ImportedRecipe | InputError]:
    """Yield each recipe, or the error of a bad record. Raise if the file is unreadable or has no recipe."""
    return _read(Source.of_path(path))


def read_bytes(data: bytes, name: str, url: str | None = None) -> Iterator[ImportedRecipe | InputError]:
    """As `read_path`, for an upload, pasted text or the page fetched from `url`."""
    return _read(Source.of_bytes(data, name, url))


def _read(source: Source) -> Iterator[ImportedRecipe | InputError]:
    if source.magic.startswith(b"\x1f\x8b"):
        packed = source
        source = Source(source.name, lambda: gzip.open(packed.opener()))
    found = False
    for line, value in source.json_values():
        if isinstance(value, InputError):
            yield value
        for node in schema_org.find_recipes(value):
            found = True
            yield schema_org.read(node)
    if not found:
        raise source.error("no recipe was found")
