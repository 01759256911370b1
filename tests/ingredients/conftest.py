import pytest

from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser


@pytest.fixture(scope="session")
def analyser():
    return Analyser(load_food_table())
