"""schema.org `Recipe` objects: JSON-LD from sites, JSON Lines collections, Nextcloud Cookbook's files."""

from collections.abc import Iterator
from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.formats.wording import minutes_of, yield_of
from platewise.recipes.recipe import ImportedRecipe, Recipe

_NOT_KEPT = {
    "nutrition": "the source's nutrition figures",
    "aggregateRating": "the site's average rating",
    "review": "comments",
    "comment": "comments",
    "video": "videos",
}
# Large collections hold little else, and not looking for the rest halves the time they take.
_BARE = {
    "@context",
    "@type",
    "identifier",
    "name",
    "recipeYield",
    "recipeIngredient",
    "recipeInstructions",
    "totalTime",
}


def is_recipe(node: dict[str, Any]) -> bool:
    kind = node.get("@type")
    if kind == "Recipe" or "recipeIngredient" in node:
        return True
    return any(
        str(name).strip().lower().replace(":", "/").split("/")[-1] == "recipe" for name in v.list_of(kind)
    )


def find_recipes(value: Any) -> Iterator[dict[str, Any]]:
    """Recipes at any depth: in lists, under `@graph`, as a page's `mainEntity`."""
    if isinstance(value, dict) and is_recipe(value):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from find_recipes(inner)


def read(node: dict[str, Any], source: Source) -> ImportedRecipe:
    if node.keys() <= _BARE and not source.url and source.path_name != "recipe.json":
        servings, yield_text = yield_of(node.get("recipeYield"))
        recipe = Recipe(
            v.text_of(node.get("name")),
            tuple(ingredients_of(node.get("recipeIngredient"))),
            tuple(_steps(node.get("recipeInstructions"))),
            _identifier(node.get("identifier")),
            servings=servings,
            yield_text=yield_text,
            minutes=minutes_of(node.get("totalTime")),
        )
        return ImportedRecipe(recipe)
    # Nextcloud Cookbook gives each recipe a folder, with the photo in it.
    photo = photos.beside(source, "full") if source.path_name == "recipe.json" else None
    return fields.read(fields_of(node, source.url), source, photo, not_kept(node))


def not_kept(node: dict[str, Any]) -> tuple[str, ...]:
    return v.left_behind(node, _NOT_KEPT)


def fields_of(node: dict[str, Any], page_url: str | None) -> dict[str, Any]:
    get = node.get
    return {
        "title": get("name") or get("headline"),
        "ingredients": tuple(ingredients_of(get("recipeIngredient") or get("ingredients"))),
        "steps": tuple(_steps(get("recipeInstructions"))),
        "id": _identifier(get("identifier")),
        "url": v.url_of([page_url, get("url"), get("mainEntityOfPage")]),
        "author": get("author"),
        "servings": get("recipeYield") or get("yield"),
        "time": get("totalTime"),
        "prep_time": get("prepTime"),
        "cook_time": get("cookTime") or get("performTime"),
        "description": get("description"),
        "notes": get("notes"),
        "category": get("recipeCategory"),
        "cuisine": get("recipeCuisine"),
        "tags": get("keywords"),
        "equipment": get("tool"),
        "image": [*v.list_of(get("image")), get("imageUrl"), get("thumbnailUrl")],
    } | v.object_of(get(fields.EXTRAS))


def _identifier(value: Any) -> str | None:
    return v.text_of(value.get("value") if isinstance(value, dict) else value) or None


def ingredients_of(value: Any) -> list[str]:
    if isinstance(value, str):
        return v.lines_of(value)
    lines = []
    for item in v.list_of(value):
        if isinstance(item, str):
            line = v.text_of(item)
            lines.append(v.ingredient_heading(line) if line.startswith("## ") else line)
        elif isinstance(item, list):
            lines += ingredients_of(item)
        elif isinstance(item, dict) and "itemListElement" in item:
            name = v.text_of(item.get("name"))
            lines += [name and v.ingredient_heading(name), *ingredients_of(item["itemListElement"])]
        elif isinstance(item, dict):
            amount = next(
                filter(None, map(item.get, ("value", "amount", "quantity", "requiredQuantity"))), None
            )
            measured = amount if isinstance(amount, dict) else item | {"value": amount}
            code = v.text_of(measured.get("unitCode"))
            unit = measured.get("unitText") or item.get("unit") or _UNIT_CODES.get(code, code)
            name = v.text_of([item, item.get("ingredient"), item.get("item"), item.get("food")])
            lines.append(" ".join(v.lines_of([measured.get("value"), unit, name])))
    return list(filter(None, lines))


# UN/CEFACT codes, which schema.org uses for units.
_UNIT_CODES = {"GRM": "g", "KGM": "kg", "MLT": "ml", "DLT": "dl", "LTR": "l", "ONZ": "oz", "LBR": "lb"}
_UNIT_CODES |= {"G21": "cup", "G24": "tbsp", "G25": "tsp", "C62": "", "H87": ""}


def _steps(value: Any) -> list[str]:
    if isinstance(value, str):
        return list(v.typed_steps(value))
    steps = []
    for item in v.list_of(value):
        if isinstance(item, str):
            step = v.text_of(item)
            steps.append(v.step_heading(step) if step.startswith("## ") else step)
        elif isinstance(item, list):
            steps += _steps(item)
        elif isinstance(item, dict) and "itemListElement" in item and not item.get("text"):
            name = v.text_of(item.get("name")) if item.get("@type") != "HowToStep" else ""
            steps += [name and v.step_heading(name), *_steps(item["itemListElement"])]
        elif isinstance(item, dict):
            steps.append(v.text_of(item.get("text") or item.get("description") or item.get("item") or item))
            steps += _steps(item.get("itemListElement")) if item.get("@type") == "HowToSection" else []
    return list(filter(None, steps))
