"""Nextcloud Cookbook: a folder for each recipe, with a plainer schema.org `recipe.json` and `full.jpg`."""

from collections.abc import Iterator
from dataclasses import replace

import orjson

from platewise.formats import fields
from platewise.formats.writers import schema_org
from platewise.recipes.recipe import ImportedRecipe


def files(imported: ImportedRecipe, stem: str) -> Iterator[tuple[str, bytes]]:
    recipe = imported.recipe
    node = schema_org.to_object(replace(imported, photo=None))
    # Mealie and Tandoor expect these keys, with these types, even when they are empty.
    node |= {
        "description": recipe.description,
        "url": recipe.url or "",
        "image": recipe.image_url or "",
        "keywords": node.get("keywords", ""),
        "recipeCategory": node.get("recipeCategory", ""),
        "recipeYield": fields.of(imported).get("servings", 0),
        "tool": list(recipe.equipment),
        "recipeIngredient": list(recipe.ingredients),
        "recipeInstructions": list(recipe.steps),
        fields.EXTRAS: node[fields.EXTRAS] | {"yield": recipe.yield_text},
    }
    yield f"{stem}/recipe.json", orjson.dumps(node, option=orjson.OPT_INDENT_2)
    if imported.photo:
        yield f"{stem}/full.jpg", imported.photo
