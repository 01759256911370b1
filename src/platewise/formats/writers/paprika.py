"""Paprika: one gzipped JSON object for each recipe."""

import base64
import gzip
import hashlib
import itertools
import uuid
from collections.abc import Iterator

import orjson

from platewise.formats import fields
from platewise.formats import values as v
from platewise.recipes.recipe import ImportedRecipe

# Paprika has no place for these, or holds them less exactly.
_EXTRAS = (
    "id",
    "id_source",
    "yield",
    "category",
    "cuisine",
    "tags",
    "equipment",
    "measures",
    "incomplete",
    "rating",
    "cooked_on",
)


def files(imported: ImportedRecipe, stem: str) -> Iterator[tuple[str, bytes]]:
    recipe, known, photo = imported.recipe, fields.of(imported), imported.photo
    uid = str(uuid.uuid5(uuid.NAMESPACE_URL, f"{recipe.source}/{recipe.identifier}/{stem}")).upper()
    numbers = itertools.count(1)
    steps = (
        f"**{step[2:]}**" if step.startswith("# ") else f"{next(numbers)}. {step}" for step in recipe.steps
    )
    # Text fields are never null: Tandoor fails on that.
    node = {
        "uid": uid,
        "name": recipe.title,
        "description": recipe.description,
        "ingredients": "\n".join(recipe.ingredients),
        "directions": "\n\n".join(steps),
        "notes": recipe.notes,
        "servings": str(known.get("servings") or recipe.yield_text or ""),
        "prep_time": known.get("prep_time", ""),
        "cook_time": known.get("cook_time", ""),
        "total_time": known.get("time", ""),
        "categories": [name for name in (recipe.category, *recipe.tags) if name],
        "rating": round(imported.rating or 0),
        "on_favorites": imported.favourite,
        "source": v.host_of(recipe.url),
        "source_url": recipe.url or "",
        "image_url": recipe.image_url,
        "nutritional_info": "",
        "difficulty": "",
        "photo": f"{uid}.jpg" if photo else None,
        "photo_data": base64.b64encode(photo).decode() if photo else None,
        "photo_hash": _hash(photo) if photo else None,
        "photos": [],
        fields.EXTRAS: {name: known.get(name) for name in _EXTRAS},
    }
    node["hash"] = _hash(orjson.dumps(node))
    yield f"{stem}.paprikarecipe", gzip.compress(orjson.dumps(node), compresslevel=6, mtime=0)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest().upper()
