"""Copy Me That: one `recipes.html` with every recipe, and an `images` folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lxml.html import HtmlElement

from platewise.formats import fields
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_RECIPE = re.compile(r"""<div\s+class\s*=\s*["']recipe["']\s*>\s*<div\s+id\s*=\s*["']name["']""")
# Ids, which repeat from recipe to recipe, and classes.
_FIELDS = {
    "name": "title",
    "description": "description",
    "recipeYield": "servings",
    "ratingValue": "rating",
    "recipeCategory": "tags",
    "recipeNote": "notes",
    "recipeIngredient": "ingredients",
    "instruction": "steps",
    "instruction_note": "steps",
}


def is_export(source: Source) -> bool:
    return _RECIPE.search(source.head) is not None


def read(page: HtmlElement, source: Source) -> Iterator[ImportedRecipe]:
    for recipe in page.find_class("recipe"):
        found: dict[str, list[Any]] = defaultdict(list)
        left_behind: tuple[str, ...] = ()
        for element in recipe.iter("div", "span", "a", "li", "img", "p"):
            names = {element.get("id"), *element.get("class", "").split()}
            if "recipeIngredient_subheader" in names:
                found["ingredients"].append(v.ingredient_heading(_text(element)))
            elif "instruction_subheader" in names:
                found["steps"].append(v.step_heading(_text(element)))
            elif "recipeIngredient_note" in names:
                found["notes"].append(_text(element))
            elif "original_link" in names:
                found["url"].append(element.get("href"))
            elif "recipeImage" in names:
                found["image"].append(element.get("src"))
            elif "starred" in names:
                found["favourite"].append("yes")
            elif "made_this" in names:
                left_behind = ('"I made this" marks, which have no date',)
            elif name := next((_FIELDS[name] for name in _FIELDS if name in names), None):
                found[name] += v.lines_of(_text(element))
        yield fields.read(found, source, left_behind=left_behind)


def _text(element: HtmlElement) -> str:
    return v.text_of(str(element.text_content()))
