import csv
import gzip
import io
import zipfile
from dataclasses import replace
from datetime import date

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.formats.values import text_of
from platewise.formats.writing import FORMATS
from platewise.recipes.recipe import ImportedRecipe, Recipe
from tests.formats.samples import picture, read

# Everything that means something in one of the formats.
PIECES = [
    *"@#~{}()[]%|\\-=>+*_`'\",;:./!?&<1½é日 ",
    "--",
    "[-",
    "-]",
    ">>",
    "---",
    "2 ",
    "1. ",
    "400g ",
    "2 cups ",
    "salt",
    "Serves 4",
    "Notes",
    "null",
    "NA",
]
# A recipe's text is plain: single spaces, and no HTML.
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(text_of).filter(bool)
lines = texts.filter(lambda text: not text.startswith("#"))
paragraphs = st.lists(texts, max_size=3).map("\n".join)
names = st.lists(texts, max_size=3, unique=True).map(tuple)
headings = st.sampled_from(["Sauce", "Method", "For 2 -- or @home"])
minutes = st.none() | st.integers(1, 3000)
recipes = st.builds(
    Recipe,
    title=texts,
    ingredients=st.lists(lines | headings.map("{}:".format), max_size=6).map(tuple),
    steps=st.lists(lines | headings.map("# {}".format), max_size=6).map(tuple),
    identifier=st.none() | texts,
    source=st.sampled_from(["", "mealie", "example.com"]),
    url=st.sampled_from([None, "https://example.com/a?b=1&copy=2"]),
    servings=st.sampled_from([1, 2.5, 4]),
    yield_text=st.sampled_from([None, "1 loaf", "4 cups", "12 buns"]),
    minutes=st.integers(1, 3000),
    prep_minutes=minutes,
    cook_minutes=minutes,
    description=paragraphs,
    notes=paragraphs,
    category=st.none() | texts,
    cuisine=st.none() | texts,
    tags=names,
    equipment=names,
    image_url=st.sampled_from([None, "https://example.com/a.jpg"]),
    incomplete=st.booleans(),
    measures=st.sampled_from([None, "metric"]),
) | st.builds(Recipe, title=texts, ingredients=st.tuples(lines), yield_text=st.sampled_from([None, "1 loaf"]))
collections = st.lists(
    st.builds(
        ImportedRecipe,
        recipes,
        photo=st.sampled_from([None, picture()]),
        rating=st.sampled_from([None, 1, 4.5]),
        favourite=st.booleans(),
        cooked_on=st.sampled_from([(), (date(2026, 1, 2), date(2026, 3, 4))]),
    ),
    min_size=1,
    max_size=2,
)


def written(name, collection):
    stream = io.BytesIO()
    FORMATS[name].write(collection, stream)
    return stream.getvalue()


@pytest.mark.parametrize("name", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(collections)
def test_export_then_import_gives_the_same_recipes(name, collection):
    collection = collection[:1] if FORMATS[name].is_single else collection
    has_photos = name != "csv" and not FORMATS[name].is_single

    found, errors = read(written(name, collection), "export" + FORMATS[name].suffix)

    assert errors == []
    assert len(found) == len(collection)
    assert set(found) == {item if has_photos else replace(item, photo=None) for item in collection}


def test_titles_give_distinct_file_names_inside_the_archive():
    titles = ["../../up", "Soup", "soup", "Soup (2)", "CON", "???", ".hidden", "長" * 300]

    data = written("nextcloud", [ImportedRecipe(Recipe(title)) for title in titles])

    folders = [name.removesuffix("/recipe.json") for name in zipfile.ZipFile(io.BytesIO(data)).namelist()]
    assert folders == ["up", "Soup", "soup (2)", "Soup 2", "CON recipe", "recipe", "hidden", "長" * 40]


def test_no_exported_cell_starts_like_a_formula():
    recipe = Recipe("=HYPERLINK(1)", ("-1 egg",), ("+stir",), notes="@home")

    _, row = csv.reader(io.StringIO(written("csv", [ImportedRecipe(recipe)]).decode("utf-8-sig")))

    assert [cell for cell in row if cell] == ["'=HYPERLINK(1)", "'-1 egg", "'+stir", "'@home"]


def test_cooklang_amounts_are_marked_so_that_other_programs_can_scale_them():
    recipe = Recipe("Rice", ("1 1/2 cups rice, rinsed", "2 eggs", "salt"))

    assert b"@rice{1 1/2%cups}(rinsed),\n@eggs{2},\n@salt{}" in written("cook", [ImportedRecipe(recipe)])


def test_markdown_keeps_text_from_becoming_markup():
    recipe = Recipe("Rice", ("<video> [a](b)",))

    assert rb"- \<video\> \[a\](b)" in written("md", [ImportedRecipe(recipe)])


def test_paprika_text_fields_are_never_null():
    archive = zipfile.ZipFile(io.BytesIO(written("paprika", [ImportedRecipe(Recipe("Rice"))])))

    node = orjson.loads(gzip.decompress(archive.read("Rice.paprikarecipe")))

    needed = (
        "description",
        "servings",
        "cook_time",
        "prep_time",
        "directions",
        "notes",
        "source",
        "source_url",
    )
    assert [node[key] for key in needed] == [""] * len(needed)
