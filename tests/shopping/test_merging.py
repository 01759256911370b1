import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.foods.table import load_food_table
from platewise.ingredients.analyser import Analyser
from platewise.shopping.entries import CHECK, Shopper, merge
from platewise.shopping.marks import Seen
from platewise.shopping.needs import Dish, needs_of

DAY = dt.date(2131, 3, 5)
TABLE = load_food_table()
ANALYSER = Analyser(TABLE)


def listed(*recipes, factor=1, **shopper):
    """Each recipe is its lines, with "; " between them."""
    dishes = [Dish(DAY, text, text, [*map(ANALYSER.line, text.split("; "))], factor) for text in recipes]
    return merge([need for dish in dishes for need in needs_of(dish, TABLE)], Shopper(DAY, DAY, **shopper))


@pytest.mark.parametrize(
    ("recipes", "shown"),
    [
        (["3 parsnips", "1 Parsnip"], "4 parsnips"),
        (["2 large onions", "1 small onion"], "3 onions"),
        (["1/2 cucumber"], "1 cucumber"),
        (["1 x 400 g tin chickpeas, drained", "1 (15 oz) can chickpeas"], "2 tins of chickpeas (400 g each)"),
        (["3 garlic cloves", "2 cloves garlic"], "1 bulb of garlic (5 cloves needed)"),
        (["3 egg yolks; 3 egg whites", "1 egg"], "4 eggs"),
        (["2 egg yolks", "2 egg whites"], "4 eggs"),
        (["6 tbsp lemon juice; 1 tsp lemon zest"], "2 lemons"),
        (["juice of 1 lime", "1 lime, juiced"], "2 limes"),
        (["300 ml milk; 1 litre water", "200 ml milk"], "500 ml milk (1 carton)"),
        (["1 tsp ground cumin", "2 tsp ground cumin"], "1 tbsp ground cumin"),
        (["4 ears corn"], "4 cobs of corn (1 bag)"),
        (["2 cups grapefruit sections"], "2 grapefruits"),
        (["1 tsp turmeric", "1 tsp turmeric powder"], "2 tsp turmeric"),
        (["400 g quinoa", "400 g quinoa"], "800 g quinoa (2 bags of 500 g)"),
        (["fresh parsley, to serve"], "fresh parsley"),
    ],
)
def test_a_food_is_one_entry_in_an_amount_that_shops_sell(recipes, shown):
    assert [entry.display for entry in listed(*recipes)] == [shown]


def test_a_volume_and_a_weight_add_up_as_weights():
    (honey,) = listed("1/2 cup honey", "50 g honey")

    assert honey.grams == pytest.approx(220, abs=10)


def test_names_that_hold_other_names_stay_apart():
    assert len(listed("1 apple; 1 pineapple; 1 egg; 2 eggplants; 50 g peas; 1 pear")) == 6


def test_cooked_rice_is_bought_dry():
    (rice,) = listed("600 g cooked rice", "100 g rice")

    assert rice.grams == pytest.approx(310, abs=25)


def test_us_lists_have_us_units_and_the_recipes_own_words():
    shown = [entry.display for entry in listed("2 zucchini; 900 g potatoes; 1 can black beans", units="us")]

    assert shown == ["2 zucchini", "2 lb potatoes", "1 can of black beans (14 oz)"]


def test_the_pantry_comes_off_the_total_once():
    (entry,) = listed("250 g quinoa", "200 g quinoa", pantry={"food:quinoa": 150})

    assert (entry.grams, entry.note) == (300, "after 150 g from the pantry")


def test_staples_and_what_the_pantry_covers_are_listed_apart_unless_they_have_run_out():
    pantry = {"food:quinoa": 500, "food:tahini": None, "food:flour": 0}
    entries = listed("1 tsp salt; 90 g quinoa; 20 g tahini; 200 g flour", pantry=pantry)

    assert [entry.food for entry in entries if entry.aisle != CHECK] == ["flour"]
    assert [entry.food for entry in entries if entry.aisle == CHECK] == ["quinoa", "salt", "tahini"]


@pytest.mark.parametrize("text", ["2 cups zorbleberries", "200 g zorble cheddar", "8 wooden skewers"])
def test_a_line_that_is_not_exactly_a_food_stays_as_written(text):
    (entry,) = listed(f"For the top:; {text}", text)

    assert (entry.food, entry.display, entry.grams, entry.cost) == (text, f"{text} (× 2)", None, None)


def test_an_unknown_price_is_not_zero():
    quinoa, tahini = listed("600 g quinoa; 20 g tahini", prices={"quinoa": 4.0})

    assert (quinoa.cost, tahini.cost) == (4.0, None)


def test_a_ticked_tin_covers_what_is_left_in_it():
    (before,) = listed("100 g tinned tomatoes")
    (after,) = listed("400 g tinned tomatoes", bought={before.id: Seen.read(before.seen).amount})

    assert after.ticked


LINES = ["2 onions", "150 g carrots", "1 cup milk", "3 eggs", "1 tin chickpeas", "1 tsp salt", "2 zorbles"]
LINES += ["80 g quinoa", "1 lb potatoes", "basil", "2 chicken thighs", "1 garlic clove", "20 g ginger"]
WEEKS = st.lists(
    st.lists(st.sampled_from(LINES), min_size=1, max_size=6).map("; ".join), min_size=1, max_size=5
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(WEEKS, st.floats(0.25, 5))
def test_merging_loses_nothing_adds_nothing_and_ignores_order(recipes, factor):
    entries = listed(*recipes, factor=factor)
    lines = [ANALYSER.line(text) for recipe in recipes for text in recipe.split("; ")]

    assert entries == listed(*reversed(recipes), factor=factor)
    assert sorted(e.food for e in entries) == sorted({ln.food.name if ln.food else ln.text for ln in lines})
    for entry in entries:
        stated = [
            ln.parts[0].bought_grams for ln in lines if ln.food and ln.quantity and ln.food.name == entry.food
        ]
        assert entry.grams == (pytest.approx(sum(stated) * factor, abs=0.06) if stated else None)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(WEEKS, WEEKS)
def test_a_tick_never_covers_more_than_was_bought_and_a_second_tick_covers_the_rest(first, extra):
    def ticks(entries):
        return {entry.id: Seen.read(entry.seen).amount for entry in entries}

    bought = ticks(listed(*first))
    grown = listed(*first, *extra, bought=bought)

    assert all(entry.ticked for entry in listed(*first, bought=bought))
    assert not any(entry.ticked and (entry.grams or 0) > bought[entry.id] * 1.01 for entry in grown)
    assert all(entry.ticked for entry in listed(*first, *extra, bought=ticks(grown)))
