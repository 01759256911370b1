import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.ingredients.traits.describe import describe
from platewise.ingredients.traits.words import Phrases, read_lists, words
from platewise.recipes.kinds import COURSES, CUISINES, PROTEINS
from platewise.recipes.recipe import Recipe

CHICKEN = "600 g chicken breast; 1 onion; 2 tbsp olive oil"
LENTILS = "300 g red lentils; 1 onion; 2 carrots; 2 tbsp olive oil; 1 litre water"
BAKING = "250 g plain flour; 150 g sugar; 125 g butter; 2 eggs"
CARROTS = "600 g carrots; 1 onion; 1 tbsp olive oil"
DOUGH = "500 g plain flour; 300 ml water; 1 tsp salt; 2 tbsp olive oil"


@pytest.fixture(scope="module")
def traits():
    analyser = Analyser(load_food_table())

    def of(title, lines, servings=4, **stated):
        recipe = Recipe(title, tuple(lines.split("; ")), servings=servings, **stated)
        return describe(recipe, analyser.analyse(recipe))

    return of


@pytest.mark.parametrize(
    ("title", "lines", "course"),
    [
        ("Chicken with Lemon Sauce", CHICKEN, "main"),
        ("Chicken in a Mustard Sauce", CHICKEN, "main"),
        ("Chicken and Gravy", CHICKEN, "main"),
        ("Margarita Chicken", CHICKEN, "main"),
        ("Granny's Tuesday Special", CHICKEN, "main"),
        ("CHICKEN PIES", f"{CHICKEN}; 200 g plain flour; 100 g butter", "main"),
        ("Red Lentil Soup", LENTILS, "main"),
        ("Spiced Lentils", LENTILS, "main"),
        ("Chicken Salad", f"{CHICKEN}; 1 lettuce", "main"),
        ("Carrot Curry", f"{CARROTS}; 400 ml coconut milk", "main"),
        ("Tomato Spaghetti", "400 g spaghetti; 400 g canned tomatoes; 2 tbsp olive oil", "main"),
        ("Chicken, Potatoes & Green Sauce", f"{CHICKEN}; 1 kg potatoes; 50 g butter", "main"),
        ("Stuffed Squash", "1 butternut squash; 200 g rice; 100 g feta; 2 tbsp olive oil", "main"),
        ("Broccoli Casserole", "600 g broccoli; 100 g cheddar; 100 g mayonnaise", "side"),
        ("Potato Gnocchi", "1 kg potatoes; 250 g plain flour; 1 egg", "side"),
        ("Cabbage and Bacon", "600 g cabbage; 6 slices bacon", "side"),
        ("Cheese Coins", "200 g cheddar; 200 g plain flour; 100 g butter", "appetizer"),
        ("Butter Beauties", BAKING, "dessert"),
        ("Garlic Butter II", "100 g butter; 2 cloves garlic", "other"),
        ("Crêpes", "125 g plain flour; 2 eggs; 300 ml milk", "breakfast"),
        ("Carrot Soup", f"{CARROTS}; 1 litre water", "appetizer"),
        ("Chicken and Cheese Dip", f"{CHICKEN}; 200 g cream cheese", "appetizer"),
        ("Prawn Cocktail", "300 g prawns; 4 tbsp mayonnaise", "appetizer"),
        ("Spicy Crab Cocktail", "300 g crab meat; 4 tbsp mayonnaise", "appetizer"),
        ("Sausage and Cornbread Dressing", "100 g sausages; 300 g cornbread; 1 onion", "side"),
        ("Mozzarella Salad", "500 g mozzarella; 600 g tomatoes; 4 tbsp olive oil", "side"),
        ("Baked Onion Rings", "2 onions; 300 g plain flour; 300 g panko; 1 egg; 2 tbsp oil", "side"),
        ("Spinach Omelette", "12 eggs; 200 g spinach; 100 g cheddar", "main"),
        ("Fried Steak and Milk Gravy", "600 g steak; 50 g plain flour; 300 ml milk", "main"),
        ("Carrot Salad", CARROTS, "side"),
        ("Roasted Carrots", CARROTS, "side"),
        ("Carrot, Onion and Cumin Slaw", CARROTS, "side"),
        ("Buttered Rice", "300 g rice; 30 g butter", "side"),
        ("Dinner Rolls", DOUGH, "side"),
        ("Pizza Dough", DOUGH, "other"),
        ("Marinade for Chicken", "4 tbsp olive oil; 2 tbsp lemon juice", "other"),
        ("Beef, Onion and Tomato Sauce", "400 g minced beef; 400 g canned tomatoes", "other"),
        ("Chicken Dog Treats", CHICKEN, "other"),
        ("Tofu Parfait", "400 g silken tofu; 100 g granola; 1 tsp vanilla extract", "dessert"),
        ("Miso Oatmeal Bowl", "200 g rolled oats; 100 g spinach; 2 avocados", "breakfast"),
        ("Butter Pie", BAKING, "dessert"),
        ("Hamburger Cookies", BAKING, "dessert"),
        ("Strawberry Pizza", f"{BAKING}; 300 g strawberries", "dessert"),
        ("Granny's Sunday Special", BAKING, "dessert"),
        ("Blondies II", BAKING, "dessert"),
        ("Pancakes with Bacon", "200 g plain flour; 2 eggs; 300 ml milk; 8 slices bacon", "breakfast"),
        ("Breakfast Burritos", "4 flour tortillas; 6 eggs; 200 g sausages", "breakfast"),
        ("Banana Smoothie", "2 bananas; 500 ml milk", "drink"),
        ("Harbour Sunset", "120 ml vodka; 400 ml orange juice", "drink"),
        ("Lasagne", "1 zzqx; 2 qqzv", "main"),
        ("Xyzzy", "1 zzqx", "other"),
    ],
)
def test_the_title_and_the_ingredients_settle_the_course(traits, title, lines, course):
    assert traits(title, lines).course == course


def test_small_bites_for_a_crowd_are_no_dinner(traits):
    assert traits("Chicken Skewers", CHICKEN, servings=24).course == "appetizer"


@pytest.mark.parametrize(
    ("stated", "course"),
    [
        ({"category": "Main Dishes"}, "main"),
        ({"category": "DINNER"}, "main"),
        ({"category": "Dinner, Side dish"}, "side"),
        ({"category": "Snacks & main courses"}, "main"),
        ({"category": "Recipes > Starters"}, "appetizer"),
        ({"category": "Fish cakes"}, "side"),
        ({"tags": ("easy", "main-dish")}, "main"),
        ({"tags": ("dinner",)}, "side"),
        ({"category": "Breakfast", "tags": ("main",)}, "breakfast"),
    ],
)
def test_a_recipes_own_category_comes_first(traits, stated, course):
    assert traits("Roasted Carrots", CARROTS, **stated).course == course


@pytest.mark.parametrize(
    ("title", "lines", "stated", "cuisine"),
    [
        ("Chicken Tacos", CHICKEN, {"cuisine": "Korean-inspired"}, "korean"),
        ("Chicken Tacos", CHICKEN, {}, "mexican"),
        ("Thai Chicken Burgers", CHICKEN, {}, "thai"),
        ("Chicken", CHICKEN, {"tags": ("quick", "Moroccan")}, "north african"),
        ("Lentils", f"{LENTILS}; 1 tsp turmeric; 1 tsp garam masala; 1 tbsp ghee", {}, "indian"),
        ("Lentils", f"{LENTILS}; 1 tsp turmeric", {}, "unknown"),
        ("French Toast", BAKING, {}, "unknown"),
        ("Taco Lasagne", CHICKEN, {}, "unknown"),
        ("Roast Turkey", CHICKEN, {}, "unknown"),
    ],
)
def test_a_cuisine_is_given_only_on_clear_signs(traits, title, lines, stated, cuisine):
    assert traits(title, lines, **stated).cuisine == cuisine


@pytest.mark.parametrize(
    ("lines", "protein"),
    [
        (f"{CHICKEN}; 300 g cheddar; 2 slices bacon", "poultry"),
        (LENTILS, "pulse"),
        ("8 pork sausages; 2 eggs", "pork"),
        ("400 g turkey sausage; 1 onion", "poultry"),
        (f"{CARROTS}; 1 litre chicken stock", "none"),
    ],
)
def test_the_main_protein_is_what_people_would_name(traits, lines, protein):
    assert traits("Stew", lines).protein == protein


def test_key_ingredients_start_with_the_titles_and_leave_out_staples(traits):
    found = traits("Garlic Stew", "1 tsp salt; 1 litre water; 100 g carrots; 500 g potatoes; 2 cloves garlic")

    assert found.key_ingredients == ("garlic", "potato", "carrot")


def test_singular_and_plural_are_one_word():
    assert words("Quiches, blondies, patties, mousses, tomatoes") == words(
        "quiche blondie patty mousse tomato"
    )


def test_a_phrase_cannot_have_two_meanings():
    with pytest.raises(ValueError, match="under both"):
        Phrases({"sweet": "pies", "main": "pie"})


def test_the_word_lists_name_only_known_cuisines():
    assert {label for lists in read_lists("cuisines.toml").values() for label in lists} == set(CUISINES)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(title=st.text(max_size=30), lines=st.sampled_from([CHICKEN, BAKING, "", "salt"]), category=st.text())
def test_any_title_gives_known_words(traits, title, lines, category):
    found = traits(title, lines, category=category)

    assert found.course in COURSES and found.cuisine in CUISINES and found.protein in PROTEINS
