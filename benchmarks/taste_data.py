"""Recipes and ratings for the taste benchmarks, with no store behind them."""

from pathlib import Path

import numpy as np

from platewise.catalog.build import build_catalog
from platewise.catalog.catalog import Catalog
from platewise.catalog.columns import to_catalog
from platewise.catalog.files import read_columns
from platewise.errors import InputError
from platewise.foods.table import load_food_table
from platewise.formats.ratings import read_ratings
from platewise.formats.reading import read_path
from platewise.taste.history import Ratings

RECIPES_HELP = "a recipe file, or a home's published catalog-N.columns, which saves analysing it"


def load_catalog(path: Path) -> Catalog:
    if path.suffix == ".columns" and (published := read_columns(path)):
        return to_catalog(published[0], load_food_table())
    return build_catalog(record.recipe for record in read_path(path) if not isinstance(record, InputError))


def load_ratings(catalog: Catalog, *paths: Path) -> list[Ratings]:
    """A user id is the same rater in all the files."""
    keys = dict(zip(catalog.ids, catalog.keys.tolist(), strict=True))
    raters: dict[str, int] = {}
    loaded = []
    for path in paths:
        rows = [row for row in read_ratings(path) if not isinstance(row, InputError) and row.recipe in keys]
        people = [raters.setdefault(row.user, len(raters)) for row in rows]
        stars = np.array([row.rating for row in rows], dtype=float)
        loaded.append(Ratings.of(people, [keys[row.recipe] for row in rows], stars))
    return loaded
