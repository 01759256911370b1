"""Reading recipes into grams, nutrients and scores without storing them."""

from collections.abc import Iterator
from pathlib import Path

from platewise.app.kitchen import Kitchen
from platewise.app.sources import read_source
from platewise.catalog.profile import Profile, profile_recipe
from platewise.errors import InputError


def analyse_path(kitchen: Kitchen, source: str | Path) -> Iterator[Profile | InputError]:
    """Yield each recipe's profile, with the household's corrections, or the error of a bad record."""
    analyser = kitchen.knowledge().analyser
    for record in read_source(kitchen.installation, source):
        yield record if isinstance(record, InputError) else profile_recipe(analyser, record.recipe)
