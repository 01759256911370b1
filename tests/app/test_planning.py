import datetime as dt
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from platewise.app import planning
from platewise.app.cookbook import add_recipe
from platewise.app.household import change_settings, save_member
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plan, meals_between
from platewise.app.planning_changes import lock, mark
from platewise.app.planning_coverage import fix_recipes, held_back, plannable
from platewise.app.ratings import rate
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import Recipe

MONDAY = dt.date(2131, 3, 5)
WEEK = PlanRequest(MONDAY)


def day(number):
    return MONDAY + dt.timedelta(number)


def ids(plan):
    return [meal.recipe_id for meal in plan.days]


def test_with_no_ratings_the_week_is_varied_and_dinner_sized(starter_kitchen):
    catalog, plan = starter_kitchen.catalog(), make_plan(starter_kitchen, WEEK)

    assert len(set(catalog.protein[catalog.positions([meal.recipe_key for meal in plan.days])])) >= 5
    assert all(400 <= meal.kcal <= 900 and meal.why and meal.servings == 2 for meal in plan.days)
    assert plan.balance.pyramid_score > 0.8
    assert planning.past_plans(starter_kitchen) == []


def test_four_weeks_in_a_row_repeat_no_dinner(starter_kitchen):
    weeks = [make_plan(starter_kitchen, PlanRequest(day(7 * week)), save=True) for week in range(4)]

    assert len({recipe for week in weeks for recipe in ids(week)}) == 28
    assert [plan.id for plan in planning.past_plans(starter_kitchen)] == [week.id for week in weeks[::-1]]
    assert planning.current_plan(starter_kitchen, day(9)).id == weeks[1].id


def test_a_disliked_dinner_leaves_and_a_sent_history_stores_nothing(starter_kitchen):
    first = make_plan(starter_kitchen, WEEK)
    hated = ids(first)[0]

    assert hated not in ids(make_plan(starter_kitchen, WEEK, history={hated: 1}))
    assert ids(make_plan(starter_kitchen, WEEK)) == ids(first)
    rate(starter_kitchen, hated, 1)
    assert hated not in ids(make_plan(starter_kitchen, WEEK))


def test_servings_follow_who_eats_on_each_day(starter_kitchen):
    save_member(starter_kitchen, Member("Ada", kcal_a_day=3000, away=("tue", "wed")))
    save_member(starter_kitchen, Member("Bo", age=3, away=("Wednesday",)))

    monday, tuesday, wednesday = make_plan(starter_kitchen, replace(WEEK, days=3)).days

    assert (monday.servings, monday.eaters) == (2, ["Ada", "Bo"])
    assert (tuesday.servings, tuesday.eaters) == (0.5, ["Bo"])
    assert (wednesday.state, wednesday.recipe_id, wednesday.servings) == ("out", None, 0)


def test_lunches_are_other_dishes(starter_kitchen):
    plan = make_plan(starter_kitchen, replace(WEEK, lunches=True), save=True)

    assert len({meal.recipe_id for meal in plan.meals}) == 14
    assert [meal.meal for meal in meals_between(starter_kitchen, MONDAY, MONDAY)] == ["lunch", "dinner"]


def test_a_lock_that_breaks_an_allergy_is_refused_by_name(starter_kitchen):
    add_recipe(
        starter_kitchen, Recipe("Pizza", ("500 g flour", "250 g mozzarella"), identifier="pizza", servings=4)
    )
    save_member(starter_kitchen, Member("Ada", allergies=("dairy",), away=("friday",)))
    save_member(starter_kitchen, Member("Bo"))

    assert ids(make_plan(starter_kitchen, replace(WEEK, locks={5: "pizza"})))[4] == "pizza"
    with pytest.raises(PlatewiseError, match="Not for Ada: Pizza contains milk"):
        make_plan(starter_kitchen, replace(WEEK, locks={4: "pizza"}))


def test_planning_over_a_saved_week_keeps_what_is_locked_or_cooked(starter_kitchen):
    old = make_plan(starter_kitchen, WEEK, save=True)
    late = make_plan(starter_kitchen, PlanRequest(day(2), diets=("vegan",)))
    lock(starter_kitchen, day(3))
    mark(starter_kitchen, day(2), "cooked")

    with pytest.raises(ConflictError):
        planning.save_plan(starter_kitchen, late)
    new = make_plan(starter_kitchen, PlanRequest(day(2), seed=1), save=True)

    assert ids(new)[:2] == ids(old)[2:4]
    assert (new.days[0].state, new.days[1].locked) == ("cooked", True)
    assert [meal.plan_id for meal in meals_between(starter_kitchen, day(0), day(20))] == [old.id] * 2 + [
        new.id
    ] * 7


def test_a_date_stays_put_whatever_the_clock_says(starter_kitchen, monkeypatch):
    date = dt.date(2027, 3, 10)
    make_plan(starter_kitchen, PlanRequest(date, days=1), save=True)
    with monkeypatch.context() as clock:
        for zone in "America/Los_Angeles", "Pacific/Auckland", "America/Los_Angeles":
            clock.setenv("TZ", zone)
            time.tzset()
            saved = lock(starter_kitchen, date)
    time.tzset()

    assert [meal.to_json()["date"] for meal in planning.get_plan(starter_kitchen, saved.id).days] == [
        "2027-03-10"
    ]


def test_a_clock_change_neither_repeats_nor_drops_a_day(starter_kitchen):
    change_settings(starter_kitchen, timezone="Europe/Berlin")

    plan = make_plan(starter_kitchen, PlanRequest(dt.date(2027, 10, 28)), save=True)

    assert [meal.date.day for meal in plan.days] == [28, 29, 30, 31, 1, 2, 3]


def test_a_week_from_thursday_has_only_its_own_meals(starter_kitchen):
    for first in 7, 14:
        make_plan(starter_kitchen, PlanRequest(dt.date(2027, 4, first), days=2), save=True)

    meals = meals_between(starter_kitchen, dt.date(2027, 4, 8), dt.date(2027, 4, 14))

    assert [meal.date.day for meal in meals] == [8, 14]


def test_another_household_sees_no_plan_of_ours(starter_kitchen):
    from sqlalchemy import insert

    from platewise.store.tables.households import households

    with starter_kitchen.write() as db:
        other = db.scalar(insert(households).values(name="Next door").returning(households.c.id))
    neighbour, ours = (
        Kitchen(starter_kitchen.installation, other),
        make_plan(starter_kitchen, WEEK, save=True),
    )

    assert meals_between(neighbour, day(0), day(6)) == planning.past_plans(neighbour) == []
    for attempt in planning.get_plan, planning.delete_plan:
        with pytest.raises(NotFoundError):
            attempt(neighbour, ours.id)
    make_plan(neighbour, WEEK, save=True)
    assert planning.get_plan(starter_kitchen, ours.id).to_json() == ours.to_json() | {
        "score": pytest.approx(ours.score),
        "terms": pytest.approx(ours.terms),
    }


def test_an_executor_gives_the_same_plans_in_the_same_order(starter_kitchen):
    users, request = ["b", "a", "c"], replace(WEEK, days=2)

    with ThreadPoolExecutor(2) as executor:
        spread = list(planning.plan_for_users(starter_kitchen, users, request, executor=executor))

    assert [plan.user for plan in spread] == users
    assert spread == list(planning.plan_for_users(starter_kitchen, users, request))


def test_the_cookbook_says_why_recipes_cannot_be_planned_and_mends_them_together(kitchen):
    stew = ("800 g beef mince", "400 g rice", "600 g carrots")
    for name, recipe in {
        "fine": Recipe("Beef stew", stew, servings=6),
        "huge": Recipe("Beef stew", stew, servings=1),
        "vast": Recipe("Beef stew", stew, servings=2),
        "filed": Recipe("Beef stew", stew, servings=6, category="Dessert"),
        "milky": Recipe("Beef stew", (*stew, "50 g butter"), servings=6),
        "odd": Recipe("Beef stew", (*stew, "1 tsp salt", "1 tsp zzyzx"), servings=6),
    }.items():
        add_recipe(kitchen, replace(recipe, identifier=name))
    save_member(kitchen, Member("Ada", allergies=("milk",)))

    found = plannable(kitchen)

    assert (found.recipes, found.plannable) == (6, 1)
    assert {o.code: o.count for o in found.obstacles} == {
        "course": 1,
        "serving": 2,
        "limit-1": 1,
        "inexact": 1,
    }
    assert fix_recipes(kitchen, [card.id for card in held_back(kitchen, "serving")], resize=True) == 2
    with pytest.raises(NotFoundError):
        fix_recipes(kitchen, ["filed", "missing"], course="main")
    assert plannable(kitchen).plannable == 3
    fix_recipes(kitchen, ["filed"], course="main")
    assert plannable(kitchen).plannable == 4


@pytest.mark.parametrize(
    "limit", [{"diets": ("vegan",)}, {"avoid": ("gluten",)}, {"avoid": ("milk",)}, {"max_minutes": 20}]
)
def test_the_starter_cookbook_gives_a_restricted_household_28_different_dinners(starter_kitchen, limit):
    assert len(set(ids(make_plan(starter_kitchen, PlanRequest(MONDAY, days=28, effort=0, **limit))))) == 28
