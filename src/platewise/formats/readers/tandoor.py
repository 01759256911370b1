"""Tandoor: a `recipe.json` whose steps each hold their own ingredients, with `image.*` beside it."""

import re
from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_NOT_KEPT = {"nutrition": "the source's nutrition figures", "properties": "the source's nutrition figures"}
_TEMPLATE = re.compile(r"\{\{ ?(?:ingredients\[(\d{1,4})\](?:\.(\w+))?|scale\(([\d.]+)\)) ?\}\}")


def is_recipe(node: dict[str, Any]) -> bool:
    return "steps" in node and ("working_time" in node or "servings_text" in node)


def read(node: dict[str, Any], source: Source) -> ImportedRecipe:
    ingredients: list[str] = []
    steps: list[str] = []
    for step in _in_order(node.get("steps")):
        rows = [_parts(row) for row in _in_order(step.get("ingredients"))]
        if name := v.text_of(step.get("name")):
            steps.append(v.step_heading(name))
            ingredients += [v.ingredient_heading(name)] if rows else []
        ingredients += filter(None, (row["line"] for row in rows))
        ingredients += v.lines_of(v.object_of(step.get("step_recipe_data")).get("name"))
        steps += (_filled(line, rows) for line in v.typed_steps(step.get("instruction")))
    count, words = v.amount_text(node.get("servings")), v.text_of(node.get("servings_text"))
    found = {
        "title": node.get("name"),
        "ingredients": tuple(ingredients),
        "steps": tuple(filter(None, steps)),
        "id_source": "tandoor",
        "url": node.get("source_url"),
        # Tandoor writes 1 wherever nobody set the servings.
        "servings": None
        if count == "1" and not words
        else words
        if words[:1].isdigit()
        else f"{count} {words}",
        "prep_time": node.get("working_time"),
        "cook_time": node.get("waiting_time"),
        "description": node.get("description"),
        "tags": node.get("keywords"),
        "image": node.get("image"),
        "rating": node.get("rating"),
        "cooked_on": node.get("last_cooked"),
    }
    return fields.read(found, source, photos.beside(source, "image"), v.left_behind(node, _NOT_KEPT))


def _in_order(rows: Any) -> list[dict[str, Any]]:
    return sorted(v.objects_of(rows), key=lambda row: v.number_of(row.get("order")) or 0)


def _parts(row: dict[str, Any]) -> dict[str, str]:
    food, note = v.text_of(row.get("food")), v.text_of(row.get("note"))
    amount = "" if row.get("no_amount") else v.amount_text(row.get("amount"))
    unit = "" if row.get("no_amount") else v.text_of(row.get("unit"))
    if row.get("is_header"):
        line = (note or food) and v.ingredient_heading(note or food)
    else:
        line = (food or note) and v.ingredient_line(amount, unit, food, note)
    return {"amount": amount, "unit": unit, "food": food, "note": note, "line": line}


def _filled(step: str, rows: list[dict[str, str]]) -> str:
    """Steps may name an ingredient as `{{ ingredients[0] }}`."""

    def value(match: re.Match[str]) -> str:
        if match[3] or int(match[1]) >= len(rows):
            return match[3] or match[0]
        row = rows[int(match[1])]
        return row.get(match[2]) or v.ingredient_line(row["amount"], row["unit"], row["food"], "")

    return _TEMPLATE.sub(value, step)
