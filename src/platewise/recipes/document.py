"""A recipe as the JSON text that the store keeps."""

from dataclasses import fields

import orjson

from platewise.recipes.recipe import Recipe

_DEFAULTS = {field.name: field.default for field in fields(Recipe)}


def to_document(recipe: Recipe) -> str:
    stated = {
        name: value for name, default in _DEFAULTS.items() if (value := getattr(recipe, name)) != default
    }
    return orjson.dumps(stated).decode()


def from_document(document: str) -> Recipe:
    stated = orjson.loads(document)
    for name, value in stated.items():
        if isinstance(value, list):
            stated[name] = tuple(value)
    return Recipe(**stated)
