"""A schema.org `Recipe` object, as recipe sites publish it."""

import base64
from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.recipes.recipe import ImportedRecipe

# schema.org has no words for these.
_EXTRAS = ("id_source", "notes", "measures", "incomplete", "rating", "favourite", "cooked_on")


def to_object(imported: ImportedRecipe) -> dict[str, Any]:
    recipe, known = imported.recipe, fields.of(imported)
    servings = f"{known['servings']} servings" if recipe.servings else None
    node = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "identifier": recipe.identifier,
        "name": recipe.title,
        "description": recipe.description,
        "url": recipe.url,
        "image": [image for image in (recipe.image_url, _data_address(imported.photo)) if image],
        "recipeYield": [text for text in (servings, recipe.yield_text) if text],
        "prepTime": _duration(recipe.prep_minutes),
        "cookTime": _duration(recipe.cook_minutes),
        "totalTime": _duration(recipe.minutes),
        "recipeCategory": known.get("category"),
        "recipeCuisine": recipe.cuisine,
        "keywords": v.joined(recipe.tags),
        "tool": list(recipe.equipment),
        "recipeIngredient": list(recipe.ingredients),
        "recipeInstructions": _sections(recipe.steps),
        fields.EXTRAS: {name: known[name] for name in _EXTRAS if name in known},
    }
    return {key: value for key, value in node.items() if value}


def _duration(minutes: int | None) -> str | None:
    return f"PT{minutes // 60}H{minutes % 60}M" if minutes else None


def _data_address(photo: bytes | None) -> str | None:
    if not photo:
        return None
    kind = (photos.suffix_of(photo) or ".jpg")[1:].replace("jpg", "jpeg")
    return f"data:image/{kind};base64,{base64.b64encode(photo).decode()}"


def _sections(steps: tuple[str, ...]) -> list[dict[str, Any]]:
    items: list[dict[str, Any]] = []
    current = items
    for step in steps:
        if step.startswith("# "):
            current = []
            items.append({"@type": "HowToSection", "name": step[2:], "itemListElement": current})
        else:
            current.append({"@type": "HowToStep", "text": step})
    return items
