"""Whatever a file holds, the answer is recipes or an `InputError`."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.errors import InputError
from platewise.formats.ratings import read_ratings
from platewise.formats.sources import Source
from tests.formats.samples import read

KEYS = """name title text id slug @type url image value unit food note quantity amount order position settings
rating servings recipeYield totalTime recipeIngredient recipeInstructions itemListElement ingredients steps
instruction directions notes tags photos photo_data platewise measures source time recipe_id cooked_on"""
keys = st.sampled_from(KEYS.split())
scalars = st.sampled_from(
    [None, True, 0, -1, 2.5, 1e308, "", " ", ":", "#", "1/0", "PT", "²", "\0", "http://[", "a"]
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)
records = st.dictionaries(keys, values, min_size=3, max_size=10)
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)

PROGRAMS = {
    "schema.org": lambda record: record | {"@type": "Recipe"},
    "mealie": lambda record: {"slug": "a", "recipeIngredient": [record]} | record,
    "mealie backup": lambda record: dict.fromkeys(("recipes", "recipes_ingredients", "notes"), (record,)),
    "paprika": lambda record: {"name": "a", "photo_hash": None} | record,
    "tandoor": lambda record: {"working_time": 1, "steps": [record | {"ingredients": [record]}]} | record,
    "own": lambda record: {"title": "a", "ingredients": [record]} | record,
}


@pytest.mark.parametrize("program", PROGRAMS)
@quick
@given(records)
def test_a_field_of_the_wrong_type_still_gives_clean_text(program, record):
    with suppress(InputError):
        for imported in read(PROGRAMS[program](record))[0]:
            recipe = imported.recipe
            assert all(
                text and text.isprintable() for text in (recipe.title, *recipe.ingredients, *recipe.steps)
            )
            assert recipe.servings is None or 0 < recipe.servings < 1e9


@quick
@given(
    st.lists(st.sampled_from([*'0123456789,;."\n/-:eT+ ²٣', "9999", "Mar", "PM"]), max_size=25).map("".join)
)
def test_a_ratings_row_is_read_or_refused(text):
    with suppress(InputError):
        for row in read_ratings(Source.of_bytes(f"user,item,time,weight\n1,2,{text}".encode(), "a")):
            assert isinstance(row, InputError) or (row.user and row.recipe)
