"""What every reader gives, and the checks that each recipe passes whatever its format."""

from dataclasses import replace

from platewise.errors import InputError
from platewise.formats import limits, photos
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

#: A recipe, or why one record was skipped.
Record = ImportedRecipe | InputError


def checked(record: Record, source: Source, line: int | None = None) -> Record:
    if isinstance(record, InputError):
        return record
    recipe = record.recipe
    if not recipe.title and not recipe.ingredients:
        return source.error("the record has neither a title nor ingredients", line=line)
    texts = (recipe.title, recipe.description, recipe.notes, *recipe.ingredients, *recipe.steps, *recipe.tags)
    if (
        max(len(recipe.ingredients), len(recipe.steps)) > limits.RECIPE_LINES
        or sum(map(len, texts)) > limits.RECIPE_CHARACTERS
    ):
        limit = f"{limits.RECIPE_LINES:,} ingredients or steps, or {limits.RECIPE_CHARACTERS:,} characters"
        return source.error(f"{recipe.title[:60]!r} is over the limit of {limit}", "Split it up", line)
    if not recipe.title:
        record = replace(record, recipe=replace(recipe, title="Untitled recipe"))
    if record.photo is not None and (fault := _photo_fault(record.photo)):
        record = replace(record, photo=None, left_behind=(*record.left_behind, fault))
    return record


def _photo_fault(photo: bytes) -> str | None:
    if len(photo) > limits.PICTURE_BYTES:
        return f"photos over {limits.PICTURE_BYTES // limits.MB} MB"
    return None if photos.suffix_of(photo) else "photos that could not be read"
