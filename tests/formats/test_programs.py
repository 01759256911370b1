"""Exports of other recipe programs, and research tables."""

import base64
import gzip
from datetime import date

import orjson
import pytest

from platewise.errors import InputError
from tests.formats.samples import dish, only, picture, read, zipped

UUID = "0f8e2b1c-1111-4222-8333-444455556666"


def test_paprika_keeps_photo_rating_and_headings_and_skips_a_bookmark():
    recipe = {
        "uid": "A1",
        "name": "Dal\n",
        "ingredients": "**Tarka**\n2 tbsp ghee\n\n1 tsp cumin",
        "directions": "1. Fry.\n\nTo serve:\nPour over.",
        "servings": "Serves 3",
        "prep_time": "5 min",
        "cook_time": "1 hr",
        "rating": 4,
        "on_favorites": True,
        "categories": ["Dinner", "Quick"],
        "notes": None,
        "source": "Gran's notebook",
        "photo_data": base64.b64encode(picture()).decode(),
    }
    members = {"Dal": recipe, "Untitled": {"name": "", "photo_data": None}}
    packed = {
        f"Mine/{name}.paprikarecipe": gzip.compress(orjson.dumps(node)) for name, node in members.items()
    }

    (dal,), errors = read(zipped(packed | {"__MACOSX/Mine/._Dal.paprikarecipe": "x", "Mine/.DS_Store": "x"}))

    assert dal.recipe.ingredients == ("Tarka:", "2 tbsp ghee", "1 tsp cumin")
    assert dal.recipe.steps == ("Fry.", "# To serve", "Pour over.")
    assert (dal.recipe.title, dal.recipe.servings, dal.recipe.minutes) == ("Dal", 3, 65)
    assert (dal.recipe.source, dal.recipe.identifier, dal.recipe.notes) == (
        "paprika",
        "A1",
        "Source: Gran's notebook",
    )
    assert (dal.photo, dal.rating, dal.favourite) == (picture(), 4, True)
    assert errors == ["upload/Mine/Untitled.paprikarecipe: the record has neither a title nor ingredients."]


@pytest.mark.parametrize(
    ("row", "lines"),
    [
        ({"quantity": 1, "note": "5 eggs", "display": "1 5 eggs"}, ("5 eggs",)),
        ({"quantity": 1, "note": "pepper"}, ("pepper",)),
        ({"quantity": 3, "note": "leeks"}, ("3 leeks",)),
        (
            {"quantity": 0.5, "unit": {"name": "cup"}, "food": {"name": "rice"}, "note": "rinsed"},
            ("0.5 cup rice, rinsed",),
        ),
        ({"quantity": 0, "food": {"name": "salt"}, "title": "Rub"}, ("Rub:", "salt")),
        ({"quantity": 1, "referencedRecipe": {"name": "Pesto"}}, ("1 Pesto",)),
        ({"quantity": 2, "note": ""}, ()),
        ("2 limes", ("2 limes",)),
    ],
)
def test_a_mealie_row_never_gains_a_dummy_quantity(row, lines):
    assert only({"name": "Stew", "slug": "stew", "recipeIngredient": [row]}).recipe.ingredients == lines


def test_a_mealie_export_brings_its_photo_notes_and_last_made_day():
    recipe = {
        "id": UUID,
        "name": "Stew",
        "slug": "stew",
        "recipe_servings": 0,
        "recipe_yield": "6 servings",
        "perform_time": "2 hours",
        "recipe_ingredient": [{"note": "1 kg beef", "quantity": 1}],
        "recipe_instructions": [{"title": "Brown", "text": "Sear it."}],
        "notes": [{"title": "Freezing", "text": "Fine."}],
        "last_made": "2024-05-01T18:00:00",
        "comments": [{"text": "Good"}],
    }

    stew = only(zipped({"recipes/stew/stew.json": recipe, "recipes/stew/images/original.webp": picture()}))

    assert (stew.recipe.servings, stew.recipe.cook_minutes, stew.recipe.notes) == (6, 120, "Freezing\nFine.")
    assert stew.recipe.steps == ("# Brown", "Sear it.")
    assert (stew.photo, stew.cooked_on, stew.left_behind) == (picture(), (date(2024, 5, 1),), ("comments",))


def test_mealies_list_of_summaries_says_what_to_export_instead():
    with pytest.raises(InputError, match="summary"):
        read({"page": 1, "items": [{"name": "Stew", "slug": "stew", "dateAdded": "2024-01-01"}]})


def test_a_mealie_backup_is_joined_and_only_past_plans_count_as_cooked():
    key = UUID.replace("-", "")
    database = {
        "recipes": [{"id": key, "name": "Stew", "slug": "stew"}],
        "recipes_ingredients": [
            {"recipe_id": key, "position": 1, "note": "salt", "quantity": 1},
            {"recipe_id": key, "position": 0, "quantity": 2, "unit_id": "u", "food_id": "f"},
            {"recipe_id": "another", "position": 0, "note": "sugar"},
        ],
        "ingredient_units": [{"id": "u", "name": "kg"}],
        "ingredient_foods": [{"id": "f", "name": "beef"}],
        "tags": [{"id": "t", "name": "Winter"}],
        "recipes_to_tags": [{"recipe_id": key, "tag_id": "t"}],
        "users_to_recipes": [
            {"recipe_id": key, "rating": 5, "is_favorite": True},
            {"recipe_id": key, "rating": 4},
        ],
        "group_meal_plans": [
            {"recipe_id": key, "date": "2020-02-03"},
            {"recipe_id": key, "date": "2999-01-01"},
        ],
    }
    files = {
        "database.json": database,
        f"data/recipes/{UUID}/images/original.webp": picture(),
        "data/mealie.log": "x",
    }

    stew = only(zipped(files))

    assert (stew.recipe.identifier, stew.recipe.tags) == (UUID, ("Winter",))
    assert stew.recipe.ingredients == ("2 kg beef", "salt")
    assert (stew.photo, stew.rating, stew.favourite, stew.cooked_on) == (
        picture(),
        4.5,
        True,
        (date(2020, 2, 3),),
    )


def test_tandoor_gathers_each_steps_ingredients_and_does_not_trust_its_default_of_one_serving():
    rows = [
        {"is_header": True, "note": "Dough", "food": None},
        {"amount": 500.0, "unit": {"name": "g"}, "food": {"name": "flour"}},
        {"amount": 0, "unit": None, "food": {"name": "salt"}},
        {
            "amount": 1,
            "no_amount": True,
            "unit": {"name": "g"},
            "food": {"name": "oil"},
            "note": "for the tin",
        },
    ]
    steps = [
        {"instruction": "Bake.", "order": 1},
        {"instruction": "Sift {{ ingredients[1] }}.", "ingredients": rows},
    ]
    recipe = {"name": "Bread", "steps": steps, "servings": 1, "working_time": 15, "waiting_time": 60}

    bread = only(zipped({"7.zip": zipped({"recipe.json": recipe, "image.jpeg": picture()})}))

    assert bread.recipe.ingredients == ("Dough:", "500 g flour", "salt", "oil, for the tin")
    assert bread.recipe.steps == ("Sift 500 g flour.", "Bake.")
    assert (bread.recipe.servings, bread.recipe.minutes, bread.photo) == (None, 75, picture())


def test_nextcloud_takes_the_full_photo_and_its_headings():
    recipe = dish(recipeIngredient=["## Base", "300 g peas"])

    soup = only(
        zipped({"Soup/recipe.json": recipe, "Soup/full.jpg": picture(), "Soup/thumb.jpg": picture("blue")})
    )

    assert (soup.recipe.ingredients, soup.photo) == (("Base:", "300 g peas"), picture())


def test_copy_me_that_gives_each_recipe_its_own_fields_although_ids_repeat():
    page = """<html><body>
    <div class = "recipe"><div id = "name"> Slaw </div><img class="recipeImage" src="images/slaw.jpg"/>
      <span id="starred">Is starred.</span><span id="ratingValue">3</span><a id="recipeYield">4</a>
      <ul><div class="recipeIngredient_subheader">Salad</div><li class="recipeIngredient">1 cabbage</li></ul>
      <ol><li class="instruction">Shred.</li></ol><li class="recipeNote">Keeps a day.</li></div>
    <div class = "recipe"><div id = "name"> Toast </div><li class="recipeIngredient">bread</li></div>"""

    (slaw, toast), _ = read(zipped({"recipes.html": page, "images/slaw.jpg": picture()}))

    assert (slaw.recipe.ingredients, slaw.recipe.notes) == (("Salad:", "1 cabbage"), "Keeps a day.")
    assert (slaw.rating, slaw.favourite, slaw.photo, slaw.recipe.servings) == (3, True, picture(), 4)
    assert (toast.recipe.title, toast.rating, toast.photo) == ("Toast", None, None)


def test_plan_to_eat_headings_start_with_a_comma():
    sheet = (
        "Title,Ingredients,Directions,Rating,Public Url\n"
        'Pie,", Crust\n1 cup flour",Bake.,2,https://example.com/r/9\n'
    )

    pie = only(zipped({"export.csv": sheet}))

    assert (pie.recipe.ingredients, pie.recipe.identifier, pie.rating) == (("Crust:", "1 cup flour"), "9", 2)


def test_my_recipe_box_quantity_is_the_yield():
    sheet = (
        "title,cookingTime,inactiveTime,quantity,ingredients,instructions,favorite,\n"
        "Jelly,5,60,6,1 lime,Set.,true,\n"
    )

    jelly = only(sheet)

    assert (jelly.recipe.servings, jelly.recipe.minutes, jelly.recipe.ingredients) == (6, 65, ("1 lime",))
    assert jelly.favourite


def test_food_com_lists_are_read_and_no_amount_is_invented():
    raw = "name,id,minutes,contributor_id,steps,ingredients,n_ingredients\n"
    raw += 'egg  rice,7,20,1,"[\'fry , then stir\']","[\'rice\', ""hen\'s eggs""]",2\n'
    vectors = (
        "RecipeId,Name,Images,RecipeIngredientQuantities,"
        "RecipeIngredientParts,AggregatedRating,RecipeInstructions\n"
    )
    vectors += '8,Tea,character(0),"c(""1"", NA)","c(""tea"", NA, ""milk, cold"")",5,"""Brew."""\n'

    rice, tea = only(raw), only(vectors)

    assert (rice.recipe.title, rice.recipe.ingredients) == ("egg rice", ("rice", "hen's eggs"))
    assert (tea.recipe.ingredients, tea.recipe.steps, tea.rating) == (("tea", "milk, cold"), ("Brew.",), None)
    assert [(r.recipe.source, r.recipe.identifier) for r in (rice, tea)] == [
        ("food.com", "7"),
        ("food.com", "8"),
    ]


def test_recipe_nlg_links_get_a_scheme():
    sheet = (
        ",title,ingredients,directions,link,source,NER\n"
        '0,Tea,"[""1 c. water""]","[""Boil.""]",example.com/1,Gathered,[]\n'
    )

    recipe = only(sheet).recipe

    assert (recipe.ingredients, recipe.url, recipe.notes) == (("1 c. water",), "http://example.com/1", "")
