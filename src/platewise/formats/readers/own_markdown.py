"""The Markdown that platewise exports. Its layout is known, so nothing in it has to be guessed."""

import re
from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_SECTIONS = {"## Ingredients": "ingredients", "## Method": "steps", "## Notes": "notes"}


def is_recipe(metadata: dict[str, Any], body: str) -> bool:
    return "id source" in metadata and body.lstrip().startswith("# ")


def read(metadata: dict[str, Any], body: str, source: Source) -> ImportedRecipe:
    title, *lines = filter(None, map(str.strip, body.split("\n")))
    parts: dict[str, list[str]] = {name: [] for name in ("description", *_SECTIONS.values())}
    current = "description"
    for line in lines:
        if line in _SECTIONS:
            current = _SECTIONS[line]
        elif line.startswith("### "):
            parts[current].append(
                f"{_plain(line[4:])}:" if current == "ingredients" else f"# {_plain(line[4:])}"
            )
        elif not line.startswith("!["):
            parts[current].append(_plain(re.sub(r"^(?:[-*]|\d+\.) ", "", line)))
    found = fields.renamed(metadata) | parts
    found |= {
        "title": _plain(title[2:]),
        "ingredients": tuple(parts["ingredients"]),
        "steps": tuple(parts["steps"]),
    }
    return fields.read(found, source, photos.beside(source, source.path.stem))


def _plain(text: str) -> str:
    return v.text_of(re.sub(r"\\(\W|_)", r"\1", text))
