"""The starter cookbook, and a crowd in which each person loves one protein and dislikes the others."""

import numpy as np
import pytest

from platewise.catalog.build import build_catalog
from platewise.evaluation.study import Study
from platewise.recipes.kinds import PROTEINS
from platewise.recipes.starter import starter_recipes
from platewise.taste.history import Ratings


@pytest.fixture(scope="session")
def catalog():
    return build_catalog(starter_recipes())


@pytest.fixture(scope="session")
def crowd_rows(catalog):
    """Rows of person, catalogue key and stars."""
    random, rows = np.random.default_rng(0), []
    for person in range(80):
        protein = PROTEINS.index(("fish", "pulse", "poultry", "beef")[person % 4])
        own, others = catalog.keys[catalog.protein == protein], catalog.keys[catalog.protein != protein]
        rows += [(person, key, 5) for key in random.choice(own, 9, replace=False)]
        rows += [(person, key, random.integers(1, 3)) for key in random.choice(others, 6, replace=False)]
    return np.array(rows)


@pytest.fixture(scope="session")
def crowd(crowd_rows):
    return Ratings.of(*crowd_rows.T)


@pytest.fixture(scope="session")
def study_of(catalog):
    def run_here(_doing, function, calls):
        return [function(*arguments) for arguments in calls]

    return lambda ratings, catalog=catalog, effort=0.05, **more: Study(
        catalog, ratings, run_here, effort=effort, **more
    )
