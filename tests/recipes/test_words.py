import pytest

from platewise.recipes.words import words


@pytest.mark.parametrize(
    "pair",
    [
        "berry berries",
        "blondie blondies",
        "Quiche quiches",
        "leaf leaves",
        "tomato tomatoes",
        "box boxes",
        "pie pies",
    ],
)
def test_a_singular_meets_its_plural(pair):
    assert len(set(words(pair))) == 1
