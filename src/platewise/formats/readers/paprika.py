"""Paprika: each `.paprikarecipe` in its archive is one gzipped JSON object."""

from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_NOT_KEPT = {
    "nutritional_info": "the source's nutrition figures",
    "photos": "further photos",
    "difficulty": "difficulty",
}


def is_recipe(node: dict[str, Any]) -> bool:
    return "name" in node and not node.keys().isdisjoint(
        ("photo_data", "photo_hash", "nutritional_info", "on_favorites")
    )


def read(node: dict[str, Any], source: Source) -> ImportedRecipe:
    found = fields.renamed(node) | {
        "id_source": "paprika",
        "favourite": node.get("on_favorites"),
        "image": node.get("image_url"),
    }
    if extras := v.object_of(node.get(fields.EXTRAS)):
        found |= {"ingredients": tuple(v.lines_of(node.get("ingredients")))} | extras
    first_of_many = next((photo.get("data") for photo in v.objects_of(node.get("photos"))), None)
    photo = photos.decoded(node.get("photo_data") or first_of_many)
    return fields.read(found, source, photo, v.left_behind(node, _NOT_KEPT))
