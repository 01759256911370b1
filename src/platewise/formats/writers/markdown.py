"""Markdown for people to read, with the other fields in front matter."""

import itertools
import re
from collections.abc import Iterator
from urllib.parse import quote

from platewise.formats import fields, front_matter, photos
from platewise.recipes.recipe import ImportedRecipe

_IN_BODY = ("title", "description", "ingredients", "steps", "notes")


def files(imported: ImportedRecipe, stem: str) -> Iterator[tuple[str, bytes]]:
    recipe = imported.recipe
    photo_name = imported.photo and stem + (photos.suffix_of(imported.photo) or ".jpg")
    numbers = itertools.count(1)
    ingredients = [
        f"\n### {escaped(line[:-1])}\n" if line.endswith(":") and line != ":" else f"- {escaped(line)}"
        for line in recipe.ingredients
    ]
    steps = [
        f"\n### {escaped(step[2:])}\n" if step.startswith("# ") else f"{next(numbers)}. {escaped(step)}"
        for step in recipe.steps
    ]
    parts = [
        front_matter.write(
            {key: value for key, value in fields.of(imported).items() if key not in _IN_BODY}
        ).rstrip(),
        f"# {escaped(recipe.title)}",
        f"![]({quote(photo_name)})" if photo_name else "",
        _paragraphs(recipe.description),
        _section("Ingredients", "\n".join(ingredients)),
        _section("Method", "\n".join(steps)),
        _section("Notes", _paragraphs(recipe.notes)),
    ]
    yield f"{stem}.md", ("\n\n".join(filter(None, parts)) + "\n").encode()
    if imported.photo and photo_name:
        yield photo_name, imported.photo


def _section(name: str, text: str) -> str:
    return f"## {name}\n\n{text.strip()}" if text else ""


def _paragraphs(text: str) -> str:
    return "\n\n".join(map(escaped, text.splitlines()))


def escaped(text: str) -> str:
    """So that a recipe's text never becomes a link, a picture, HTML or a list."""
    text = re.sub(r"[\\`*_\[\]<>#~|]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)
