"""Every hard limit, checked on the cookbook's own facts and not on the planner's masks."""

import datetime as dt
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from platewise.errors import PlatewiseError
from platewise.planning.feasibility import ClashError
from platewise.planning.household import WEEKDAYS, Member, PlanRequest, Settings
from platewise.planning.limits import Limits
from platewise.planning.meals import Meal
from platewise.planning.planner import Liking, Planner
from platewise.planning.review import breaches, broken_quotas
from platewise.planning.rules import Rule

MONDAY = dt.date(2031, 3, 3)
UNKNOWN = "zzyzx"
MEAT, FISH = {"beef mince", "pork loin", "chicken breast"}, {"salmon", "cod"}
RULED_OUT = {
    "milk": {"butter", "cheddar"},
    "gluten": {"pasta", "couscous"},
    "peanuts": {"peanuts"},
    "shellfish": {"prawns"},
    "mushroom": {"mushrooms"},
    "leek": {"leeks"},
    "pescatarian": MEAT,
    "vegetarian": MEAT | FISH | {"prawns"},
    "no-pork": {"pork loin"},
}
COUNTED = {"fish": FISH, "red meat": {"beef mince", "pork loin"}, "pasta": {"pasta"}}


def plan(cookbook, household=None, members=(), meals=None, liking=None, count=1, **asked):
    request = PlanRequest(**{"start": MONDAY, "effort": 0.5, **asked})
    limits = Limits(cookbook.catalog, household or Settings(), members, request)
    taste = np.random.default_rng(request.seed).uniform(0.2, 1, len(cookbook.catalog))
    meals = meals or [Meal(request.start + dt.timedelta(day)) for day in range(request.days)]
    return limits, Planner(limits, liking or Liking(taste)).fill(meals, count)[0]


def some(*words, most=1):
    return st.lists(st.sampled_from(words), max_size=most, unique=True).map(tuple)


def member(name):
    return st.builds(
        Member,
        st.just(name),
        age=st.none() | st.integers(2, 40),
        allergies=some("milk", "gluten", "peanuts", "shellfish"),
        diets=some("pescatarian", "vegetarian", "no-pork"),
        dislikes=some("mushroom", "leek"),
        away=some(*WEEKDAYS, most=5),
    )


HOUSEHOLDS = st.builds(
    Settings,
    max_minutes=st.dictionaries(st.sampled_from(WEEKDAYS), st.sampled_from([20, 30, 60]), max_size=4),
    missing_equipment=some("oven"),
    budget=st.none() | st.integers(35, 90),
    rules=some(
        "fish at least once", "red meat at most once", "pasta at most twice", "pasta at least twice", most=2
    ),
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    HOUSEHOLDS,
    st.tuples(member("Ada"), member("Bo")),
    st.sampled_from([1, 3, 7, 7, 7, 14]),
    st.integers(0, 6),
    st.sampled_from(["search", "bobo"]),
    st.booleans(),
)
def test_no_plan_breaks_a_hard_limit(cookbook, household, members, days, weekday, method, leftovers):
    start = MONDAY + dt.timedelta(weekday)
    meals = [Meal(start + dt.timedelta(day)) for day in range(days)]
    if leftovers and days > 2:
        meals[2] = Meal(meals[2].date, leftovers_of=start)
    try:
        limits, filled = plan(cookbook, household, members, meals, start=start, days=days, method=method)
    except ClashError as clash:
        event("clash")
        assert clash.limits
        return

    cooked = [meal.recipe_key for meal in filled.meals if not meal.leftovers_of]
    assert len(set(cooked)) == len(cooked)
    spent, counts = [0.0, 0.0], {subject: [0, 0] for subject in COUNTED}
    for meal in filled.meals:
        day, week = WEEKDAYS[meal.date.weekday()], (meal.date - start).days // 7
        eaters = [person for person in members if day not in person.away] or members
        banned = {
            food for p in eaters for word in p.allergies + p.diets + p.dislikes for food in RULED_OUT[word]
        }
        dishes = {key: cookbook.dishes[key] for key in (meal.recipe_key, meal.side_key) if key}
        assert [dish.course for dish in dishes.values()] in (["main"], ["main", "side"])
        for key, dish in dishes.items():
            assert not (banned and dish.foods & (banned | {UNKNOWN}))
            assert meal.leftovers_of or dish.minutes <= household.max_minutes.get(day, 999)
            assert not (dish.oven and household.missing_equipment)
            if household.budget:
                assert UNKNOWN not in dish.foods
                spent[week] += sum(person.portions for person in eaters) * portion_cost(
                    cookbook.catalog, key, dish
                )
        for subject, foods in COUNTED.items():
            counts[subject][week] += any(dish.foods & foods for dish in dishes.values())
    for week in range(max(days // 7, 1)):
        assert spent[week] <= (household.budget or 0) * min(days, 7) / 7 + 1e-6
        for rule in map(Rule.read, household.rules):
            times = counts[rule.subject][week]
            assert (times >= rule.times or days < 7) if rule.at_least else times <= rule.times
    assert [b for b in breaches(limits, filled.meals) if "Nobody" not in b.message] == []
    assert broken_quotas(limits, filled.meals) == []


def portion_cost(catalog, key, dish):
    """At least what a portion costs: peel and bones are left out, and an outsize serving may be halved."""
    row = catalog.foods[[key - 1]]
    cost = sum(
        catalog.table[int(food)].price * grams / 1000
        for food, grams in zip(row.indices, row.data, strict=True)
    )
    return cost / 2 if dish.course == "main" and catalog.per_serving[key - 1, 1] > 900 else cost


def test_a_clash_names_only_the_limits_that_clash_and_never_advises_dropping_an_allergy(cookbook):
    household = Settings(rules=("fish at least once", "pasta at most twice"), max_minutes={"monday": 30})

    with pytest.raises(ClashError) as clash:
        plan(cookbook, household, [Member("Ada", allergies=("fish", "peanuts"))])

    assert clash.value.limits == ("no fish for Ada", "fish at least once")
    assert str(clash.value).endswith("You could ease 'fish at least once', or add recipes that fit.")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"budget": 3}, "a budget of 3.00 a week. You could raise the budget"),
        ({"rules": ("pasta at least 9",)}, "keep to pasta at least 9 times"),
        ({"max_minutes": 5}, "at most 5 minutes. That leaves no recipe. You could allow more time"),
        ({"use_up": ("parsnips",)}, "using up the parsnips. You could leave out the parsnips"),
        ({"rules": ("fish at least 3", "fish at most 2")}, "fish at least 3 times; fish at most twice"),
    ],
)
def test_an_impossible_request_says_what_to_relax(cookbook, asked, message):
    with pytest.raises(ClashError, match=message):
        plan(cookbook, **asked)


def test_too_few_recipes_is_said_plainly(small_cookbook):
    with pytest.raises(ClashError, match=r"There are 14 meals to plan, and only 1[01] recipes"):
        plan(small_cookbook, days=14)


def test_each_food_to_use_up_is_used(cookbook):
    _, filled = plan(cookbook, days=2, use_up=("leek", "tofu", "spinach"))

    assert {"leeks", "tofu", "spinach"} <= {
        food for m in filled.meals for food in cookbook.dishes[m.recipe_key].foods
    }


def test_a_small_cookbook_repeats_only_what_was_eaten_longest_ago_and_says_so(small_cookbook):
    dinners = np.flatnonzero(
        Limits(small_cookbook.catalog, Settings(), (), PlanRequest()).dishes.dinners
    ).tolist()
    last_week = {position: days for days, position in enumerate(dinners[:7], 1)}

    _, filled = plan(small_cookbook, liking=Liking(np.full(11, 0.5), eaten=last_week))

    assert {meal.recipe_key - 1 for meal in filled.meals} == set(dinners[-7:])
    assert "Too few other recipes fit" in filled.notes[0]


def test_a_main_gets_a_side_only_for_what_it_lacks(cookbook):
    _, filled = plan(cookbook, days=28)

    for meal in filled.meals:
        foods = cookbook.dishes[meal.recipe_key].foods
        complete = len(foods) == 6 and "potatoes" not in foods
        assert not (complete and meal.side_key)
    assert any(meal.side_key for meal in filled.meals)
    assert not any(meal.side_key for meal in plan(cookbook, Settings(sides=False), days=28)[1].meals)


def test_the_slowest_dinner_goes_to_the_weekend(cookbook):
    taste = np.full(len(cookbook.catalog), 0.2)
    slow = next(
        key for key, dish in cookbook.dishes.items() if dish.minutes == 90 and UNKNOWN not in dish.foods
    )
    taste[[key - 1 for key, dish in cookbook.dishes.items() if dish.minutes <= 30]] = 0.7
    taste[slow - 1] = 1

    _, filled = plan(cookbook, Settings(weights={"taste": 5}), liking=Liking(taste))

    assert slow in [meal.recipe_key for meal in filled.meals[5:]]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Fish at least once a week", Rule("fish", 1, True)),
        ("red  meat<=2", Rule("red meat", 2, False)),
        ("vegetarian at least three times", Rule("vegetarian", 3, True)),
    ],
)
def test_rules_are_read_as_people_write_them(text, rule):
    assert Rule.read(text) == Rule.read(str(rule)) == rule


@pytest.mark.parametrize(
    "asked",
    [{"days": 29}, {"people": float("nan")}, {"effort": 1e9}, {"locks": {8: "a"}}, {"rules": ("fish",)}],
)
def test_a_request_out_of_range_is_refused(asked):
    with pytest.raises(PlatewiseError):
        PlanRequest(**asked)


def with_minutes(cookbook, minutes):
    """The cookbook with other times, and a taste for the longest dishes."""
    catalog = replace(cookbook.catalog, minutes=np.resize(np.float32(minutes), len(cookbook.catalog)))
    return cookbook._replace(catalog=catalog), Liking(np.where(catalog.minutes == max(minutes), 1, 0.2))


def minutes_of(cookbook, filled):
    return [cookbook.catalog.minutes[meal.recipe_key - 1] for meal in filled.meals]


def test_even_a_favourite_long_dish_waits_for_the_weekend(cookbook):
    cookbook, liking = with_minutes(cookbook, [30, 600])
    limits, filled = plan(cookbook, liking=liking)
    _, others = Planner(limits, liking).alternatives(filled.meals, filled.meals[1], 5)

    assert minutes_of(cookbook, filled) == [30] * 5 + [600] * 2 and not filled.notes
    assert cookbook.catalog.minutes[list(others)].tolist() == [30] * 5


@pytest.mark.parametrize("asked", [{"max_minutes": 600}, {"preset": "Eapp"}])
def test_a_time_limit_or_a_preset_lets_long_dishes_on_to_weekdays(cookbook, asked):
    cookbook, liking = with_minutes(cookbook, [30, 600])
    _, filled = plan(cookbook, liking=liking, **asked)

    assert minutes_of(cookbook, filled) == [600] * 7 and not filled.notes


def test_a_cookbook_of_long_dishes_still_gets_a_week_and_is_told_to_start_early(cookbook):
    cookbook, liking = with_minutes(cookbook, [600])
    _, filled = plan(cookbook, liking=liking)

    assert len({meal.recipe_key for meal in filled.meals}) == 7
    assert "start early on Monday 3 March" in filled.notes[0] and "Saturday" not in filled.notes[0]


def test_a_dish_that_takes_all_day_must_be_liked_more_than_one_of_two_hours(cookbook):
    cookbook, _ = with_minutes(cookbook, [120, 600])
    _, filled = plan(cookbook, liking=Liking(np.full(len(cookbook.catalog), 0.5)), max_minutes=600)

    assert minutes_of(cookbook, filled) == [120] * 7
