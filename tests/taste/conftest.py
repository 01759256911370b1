"""The starter cookbook, and a crowd in which each person keeps to one kind of protein."""

import numpy as np
import pytest

from platewise.catalog.build import build_catalog
from platewise.recipes.kinds import PROTEINS
from platewise.recipes.starter import starter_recipes
from platewise.taste.history import Ratings


@pytest.fixture(scope="session")
def catalog():
    return build_catalog(starter_recipes())


@pytest.fixture(scope="session")
def keys_of(catalog):
    return lambda protein: catalog.keys[catalog.protein == PROTEINS.index(protein)].tolist()


@pytest.fixture(scope="session")
def crowd(catalog, keys_of):
    """Raters 0, 4, 8 and so on love fish; then come pulses, poultry and beef."""
    random, rows = np.random.default_rng(0), []
    for rater in range(240):
        own = keys_of(("fish", "pulse", "poultry", "beef")[rater % 4])
        rows += [(rater, key, 5) for key in random.choice(own, random.integers(3, 10), replace=False)]
        others = random.choice(np.setdiff1d(catalog.keys, own), random.integers(7), replace=False)
        rows += [(rater, key, random.integers(1, 4)) for key in others]
    return Ratings.of(*np.array(rows).T)
