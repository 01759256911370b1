"""Reading recipes into grams, nutrients and scores without storing them."""

from collections.abc import Iterator
from pathlib import Path

from platewise.app.kitchen import Kitchen
from platewise.catalog.profile import Profile, profile_recipe
from platewise.errors import InputError
from platewise.formats.reading import read_path


def analyse_path(kitchen: Kitchen, path: Path) -> Iterator[Profile | InputError]:
    """Yield each recipe's profile, with the household's corrections, or the error of a bad record."""
    analyser = kitchen.knowledge().analyser
    found = False
    for record in read_path(path):
        if isinstance(record, InputError):
            yield record
        else:
            found = True
            yield profile_recipe(analyser, record.recipe)
    if not found:
        raise InputError(str(path), None, "no recipe could be read")
