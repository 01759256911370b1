import io

import pytest
from PIL import Image

from platewise.app import cookbook
from platewise.app.importing import import_records
from platewise.catalog.filters import RecipeFilter
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.recipes.recipe import ImportedRecipe, Recipe

SOUP = Recipe("Leek soup", ("3 leeks", "100 ml crème fraîche"), servings=2, minutes=30)
PIE = Recipe("Potato pie", ("1 kg potatoes", "1 leek"), servings=4, minutes=60)


def titles(kitchen, query="", *arguments, **options):
    return [card.title for card in cookbook.find_recipes(kitchen, query, *arguments, **options).recipes]


@pytest.fixture
def stocked(kitchen):
    import_records(kitchen, "library.json", [ImportedRecipe(PIE)], shared=True)
    cookbook.add_recipe(kitchen, SOUP)
    return kitchen


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("leeks", ["Leek soup", "Potato pie"]),
        ("CREME fraiche", ["Leek soup"]),
        ("leek pota", ["Potato pie"]),
        ("potatoes", ["Potato pie"]),
        ('leek" OR x*', []),
        ("'); -- & | ! :* \0", []),
    ],
)
def test_search_forgives_case_accents_and_plurals_and_reads_no_syntax(stocked, query, found):
    assert titles(stocked, query) == found


def test_filters_order_and_pages(stocked):
    assert titles(stocked, "leek", RecipeFilter.of(stocked.catalog().table, avoid=["milk"])) == ["Potato pie"]
    assert titles(stocked, order="quickest", limit=1) == ["Leek soup"]
    assert titles(stocked, order="quickest", offset=1, limit=1) == ["Potato pie"]


def test_another_households_recipe_looks_like_a_missing_one(stocked, neighbour):
    assert titles(neighbour, "leek") == ["Potato pie"]
    for action in cookbook.get_recipe, cookbook.delete_recipe, cookbook.get_photo:
        with pytest.raises(NotFoundError):
            action(neighbour, "leek-soup")


def test_editing_a_library_recipe_keeps_its_key_and_changes_it_for_one_household(stocked, neighbour):
    key = cookbook.get_recipe(stocked, "potato-pie").stored.key
    edited = cookbook.edit_recipe(stocked, "potato-pie", Recipe("Cheese pie", ("200 g cheddar",)))

    assert edited.stored.key == key
    assert (titles(stocked, "cheddar"), titles(stocked, "potato")) == (["Cheese pie"], [])
    assert (titles(neighbour, "cheddar"), titles(neighbour, "potato")) == ([], ["Potato pie"])


@pytest.mark.parametrize("recipe_id", ["potato-pie", "leek-soup"])
def test_a_deleted_recipe_can_be_brought_back(stocked, neighbour, recipe_id):
    cookbook.delete_recipe(stocked, recipe_id)
    assert recipe_id not in list(stocked.catalog().ids)
    assert titles(neighbour) == ["Potato pie"]

    cookbook.restore_recipe(stocked, recipe_id)
    assert titles(stocked) == ["Potato pie", "Leek soup"]


def test_an_edit_from_an_old_reading_is_refused(stocked):
    version = cookbook.get_recipe(stocked, "leek-soup").stored.version
    cookbook.edit_recipe(stocked, "leek-soup", Recipe("First edit"), version)
    with pytest.raises(ConflictError):
        cookbook.edit_recipe(stocked, "leek-soup", Recipe("Second edit"), version)
    assert cookbook.get_recipe(stocked, "leek-soup").stored.recipe.title == "First edit"


def test_recipes_of_one_name_get_ids_of_their_own(kitchen):
    assert [cookbook.add_recipe(kitchen, SOUP).stored.id for _ in range(3)] == [
        "leek-soup",
        "leek-soup-2",
        "leek-soup-3",
    ]


def test_a_photo_is_re_encoded_and_stays_with_its_household(stocked, neighbour):
    picture = io.BytesIO()
    Image.new("RGBA", (3000, 300), "red").save(picture, "PNG")
    cookbook.set_photo(stocked, "potato-pie", picture.getvalue() + b"<script>")

    kept = cookbook.get_photo(stocked, "potato-pie")
    assert (Image.open(io.BytesIO(kept)).size, b"<script>" in kept) == ((1600, 160), False)
    assert cookbook.get_photo(neighbour, "potato-pie") is None
    with pytest.raises(PlatewiseError, match="not a picture"):
        cookbook.set_photo(stocked, "potato-pie", b"<svg/>")
