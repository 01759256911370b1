"""schema.org `Recipe` objects: JSON-LD from sites, JSON Lines collections, Nextcloud Cookbook's files."""

from collections.abc import Iterator
from typing import Any

from platewise.formats import values as v
from platewise.recipes.recipe import ImportedRecipe, Recipe

_NOT_KEPT = {
    "nutrition": "the source's nutrition figures",
    "aggregateRating": "the site's average rating",
    "review": "comments",
    "comment": "comments",
    "video": "videos",
}
_MEASURES = ("us", "metric", "uk", "australian")


def is_recipe(node: dict[str, Any]) -> bool:
    kind = node.get("@type")
    if kind == "Recipe":
        return True
    if kind is None:
        return "recipeIngredient" in node
    return any(str(name).lower().replace(":", "/").split("/")[-1] == "recipe" for name in v.list_of(kind))


def find_recipes(value: Any) -> Iterator[dict[str, Any]]:
    """Recipes at any depth: in lists, under `@graph`, as a page's `mainEntity`."""
    for node in v.objects_of(value):
        if is_recipe(node):
            yield node
        else:
            for inner in node.values():
                yield from find_recipes(inner)


def read(node: dict[str, Any], page_url: str | None = None) -> ImportedRecipe:
    get = node.get
    bare = node.keys() <= _BARE
    url = v.url_of([get("url"), get("mainEntityOfPage"), page_url]) if page_url or not bare else None
    servings, yield_text = v.yield_of(get("recipeYield") or get("yield"))
    prep, cook = v.minutes_of(get("prepTime")), v.minutes_of(get("cookTime") or get("performTime"))
    fields: dict[str, Any] = {
        "title": v.text_of(get("name") or get("headline")),
        "ingredients": tuple(_ingredients(get("recipeIngredient") or get("ingredients"))),
        "steps": tuple(_steps(get("recipeInstructions"))),
        "identifier": _identifier(get("identifier")),
        "source": v.host_of(url),
        "url": url,
        "servings": servings,
        "yield_text": yield_text,
        "minutes": v.total_minutes(get("totalTime"), prep, cook),
        "prep_minutes": prep,
        "cook_minutes": cook,
    }
    if bare:
        return ImportedRecipe(Recipe(**fields))
    categories = v.names_of(get("recipeCategory"))
    # What schema.org has no word for, as our own exports write it.
    own = v.object_of(get("platewise"))
    if own:
        fields |= {
            "source": v.text_of(own.get("source")),
            "servings": v.number_of(own.get("servings")),
            "yield_text": v.text_of(own.get("yield")) or None,
            "minutes": v.minutes_of(get("totalTime")),
        }
    recipe = Recipe(
        **fields,
        description=v.paragraphs(get("description")),
        notes=v.paragraphs(own.get("notes") or get("notes")),
        category=categories[0] if categories else None,
        cuisine=v.text_of(get("recipeCuisine")) or None,
        tags=v.names_of(get("keywords"), list(categories[1:])),
        equipment=v.names_of(get("tool")),
        image_url=v.url_of([get("image"), get("imageUrl"), get("thumbnailUrl")], url),
        measures=own.get("measures") if own.get("measures") in _MEASURES else None,
    )
    return ImportedRecipe(
        recipe,
        rating=v.stars_of(own.get("rating")),
        favourite=v.is_yes(own.get("favourite")),
        cooked_on=v.dates_of(v.list_of(own.get("cookedOn"))),
        left_behind=v.left_behind(node, _NOT_KEPT),
    )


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


def _identifier(value: Any) -> str | None:
    return v.text_of(value.get("value") if isinstance(value, dict) else value) or None


def _ingredients(value: Any) -> list[str]:
    if isinstance(value, str):
        return v.lines_of(value)
    lines = []
    for item in v.list_of(value):
        if isinstance(item, str):
            line = v.text_of(item)
            lines.append(v.ingredient_heading(line) if line.startswith("## ") else line)
        elif isinstance(item, list):
            lines += _ingredients(item)
        elif isinstance(item, dict) and "itemListElement" in item:
            name = v.text_of(item.get("name"))
            lines += [name and v.ingredient_heading(name), *_ingredients(item["itemListElement"])]
        elif isinstance(item, dict):
            amount = item.get("value") or item.get("amount") or item.get("requiredQuantity")
            measured = amount if isinstance(amount, dict) else item | {"value": amount}
            code = v.text_of(measured.get("unitCode"))
            unit = measured.get("unitText") or _UNIT_CODES.get(code, code)
            lines.append(" ".join(v.lines_of([measured.get("value"), unit, item])))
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
