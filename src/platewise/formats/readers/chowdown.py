"""Chowdown: Markdown with the whole recipe in its front matter, and photos in the site's `images` folder."""

import re
from typing import Any

from platewise.formats import fields, front_matter, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_MAX_COMPONENTS = 30


def is_recipe(metadata: dict[str, Any]) -> bool:
    return "components" in metadata or "ingredients" in map(fields.name_of, metadata)


def read(metadata: dict[str, Any], body: str, source: Source) -> ImportedRecipe:
    found = fields.renamed(metadata)
    ingredients, steps = [], []
    # A recipe may be put together from others, which the site keeps in a folder of their own.
    for name in v.lines_of(metadata.get("components"))[:_MAX_COMPONENTS]:
        slug = re.sub(r"\W+", "-", name.lower()).strip("-")
        if file := source.beside(f"../_components/{slug}.md"):
            part = fields.renamed(front_matter.split(file.text(), file)[0])
            ingredients += [f"# {name}", *_items(part.get("ingredients"))]
            steps += [f"# {name}", *_items(part.get("steps"))]
        else:
            ingredients.append(name)
    own_steps = _items(found.get("steps"))
    found |= {
        "title": found.get("title") or source.path.stem,
        "ingredients": _items(found.get("ingredients")) + ingredients,
        "steps": [*steps, "# To finish", *own_steps] if steps and own_steps else steps + own_steps,
        "description": [found.get("description"), body],
    }
    return fields.read(found, source, photos.at(source, f"../images/{v.text_of(found.get('image'))}"))


def _items(value: Any) -> list[str]:
    """YAML takes the line "Sauce: 2 tomatoes" for a key and its value."""
    if isinstance(value, list):
        return [line for item in value for line in _items(item)]
    if not isinstance(value, dict):
        return v.lines_of(value)
    return [
        line
        for key, inner in value.items()
        for line in ([f"{key}: {inner}".strip()] if isinstance(inner, str) else [f"# {key}", *_items(inner)])
    ]
