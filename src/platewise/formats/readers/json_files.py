"""JSON and JSON Lines: finds the recipes in them and tells by its keys which program wrote each."""

from collections.abc import Callable, Iterator
from typing import Any

from platewise.errors import InputError
from platewise.formats import fields
from platewise.formats.readers import mealie, mealie_backup, paprika, schema_org, tandoor
from platewise.formats.records import Record, checked
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_Reader = Callable[[dict[str, Any], Source], ImportedRecipe]


def read(source: Source) -> Iterator[Record]:
    for line, value in source.json_values():
        if isinstance(value, InputError):
            yield value
            continue
        found = False
        try:
            for record in _records(value, source):
                found = True
                yield checked(record, source, line)
        except RecursionError:
            yield source.error("the JSON is nested too deeply", line=line)
        else:
            if line and not found:
                yield source.error(
                    "this line is not a recipe", "Give it a name and a recipeIngredient list", line
                )


def _records(value: Any, source: Source) -> Iterator[Record]:
    if isinstance(value, list):
        for item in value:
            yield from _records(item, source)
    elif not isinstance(value, dict):
        return
    elif reader := _reader_for(value):
        try:
            yield reader(value, source)
        except InputError as error:
            yield error
    elif mealie_backup.is_backup(value):
        yield from mealie_backup.read(value, source)
    else:
        yield from _records(list(value.values()), source)


def _reader_for(node: dict[str, Any]) -> _Reader | None:
    for program in (mealie, schema_org, paprika, tandoor):
        if program.is_recipe(node):
            reader: _Reader = program.read
            return reader
    if "@type" not in node and {"title", "ingredients"} <= set(map(fields.name_of, node)):
        return _read_own
    return None


def _read_own(node: dict[str, Any], source: Source) -> ImportedRecipe:
    """JSON of a person's own design, with the keys that a sheet would have as headers."""
    found = fields.renamed(node)
    if isinstance(found["ingredients"], list):
        found["ingredients"] = schema_org.ingredients_of(found["ingredients"])
    return fields.read(found, source)
