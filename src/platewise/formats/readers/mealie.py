"""One Mealie recipe: from an export, in snake_case, or from the API, in camelCase."""

import re
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_NOT_KEPT = {
    "nutrition": "the source's nutrition figures",
    "comments": "comments",
    "assets": "attachments",
    "extras": "API extras",
}
_OWN_KEYS = (
    "orgURL",
    "org_url",
    "recipe_ingredient",
    "dateAdded",
    "date_added",
    "performTime",
    "recipeIngredient",
)


def is_recipe(node: dict[str, Any]) -> bool:
    if "@type" in node and node.keys().isdisjoint(("orgURL", "org_url")):
        return False
    return "slug" in node and not node.keys().isdisjoint(_OWN_KEYS)


def read(node: dict[str, Any], source: Source) -> ImportedRecipe:
    recipe = _flat_keys(node)
    if "recipeingredient" not in recipe:
        cause = f"{v.text_of(node.get('name'))!r} is a summary from Mealie's list, without ingredients"
        raise source.error(cause, "Export the recipes themselves, or a backup")
    return build(
        recipe, source, photos.beside(source, "images/original") or photos.beside(source, "original")
    )


def _flat_keys(node: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("_", "").lower(): value for key, value in node.items()}


def build(node: dict[str, Any], source: Source, photo: bytes | None) -> ImportedRecipe:
    get = (recipe := _flat_keys(node)).get
    amounts_off = _flat_keys(v.object_of(get("settings"))).get("disableamount")
    notes = [v.lines_of([note.get("title"), note.get("text")]) for note in v.objects_of(get("notes"))]
    found = {
        "title": get("name"),
        "ingredients": tuple(_ingredients(get("recipeingredient"), bool(amounts_off))),
        "steps": tuple(_steps(get("recipeinstructions"))),
        # Early versions number their recipes, so two installations would share the numbers.
        "id": uuid_of(get("id")) or get("slug"),
        "id_source": "mealie",
        "url": get("orgurl"),
        "servings": get("recipeservings"),
        "yield": f"{v.amount_text(get('recipeyieldquantity'))} {v.text_of(get('recipeyield'))}",
        "time": get("totaltime"),
        "prep_time": get("preptime"),
        "cook_time": get("performtime") or get("cooktime"),
        "description": get("description"),
        "notes": notes,
        "category": get("recipecategory") or get("categories"),
        "cuisine": get("recipecuisine"),
        "tags": get("tags"),
        "equipment": get("tools"),
        "rating": get("rating"),
        "favourite": get("isfavorite"),
        "cooked_on": [get("lastmade"), *v.list_of(get("plannedon"))],
    }
    return fields.read(found, source, photo, v.left_behind(recipe, _NOT_KEPT))


def uuid_of(value: Any) -> str | None:
    """SQLite installations write their ids without the hyphens."""
    try:
        return str(UUID(v.text_of(value)))
    except ValueError:
        return None


def _ingredients(rows: Any, amounts_off: bool) -> Iterator[str]:
    for row in v.list_of(rows):
        get = _flat_keys(row).get if isinstance(row, dict) else {"note": row}.get
        if title := v.text_of(get("title")):
            yield v.ingredient_heading(title)
        amount, unit, note = v.amount_text(get("quantity")), v.text_of(get("unit")), v.text_of(get("note"))
        food = v.text_of(get("food") or get("referencedrecipe"))
        # A line that Mealie never parsed is all in the note, beside a quantity that means nothing.
        is_unparsed = amounts_off or get("disableamount") or amount == "1" or re.match(r"[\d¼-¾⅐-⅞]", note)
        if food or (note and (unit or not is_unparsed)):
            yield v.ingredient_line(amount, unit, food, note)
        elif line := note or v.text_of(get("originaltext")):
            yield line


def _steps(rows: Any) -> Iterator[str]:
    for row in v.list_of(rows):
        step = row if isinstance(row, dict) else {"text": row}
        if title := v.text_of(step.get("title")):
            yield v.step_heading(title)
        if text := ": ".join(filter(None, (v.text_of(step.get("summary")), v.text_of(step.get("text"))))):
            yield text
