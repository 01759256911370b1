import datetime as dt
from dataclasses import replace

import pytest

from platewise.app import planning_changes as changes
from platewise.app import planning_choices
from platewise.app.cookbook import add_recipe, delete_recipe, edit_recipe
from platewise.app.household import change_settings, save_member
from platewise.app.planning import get_plan, make_plan, meals_between, upcoming_warnings
from platewise.app.ratings import opinions
from platewise.errors import ConflictError, PlatewiseError
from platewise.planning.household import Member, PlanRequest
from platewise.recipes.recipe import Recipe

MONDAY = dt.date(2131, 3, 5)
BOWL = Recipe(
    "Bean bowl", ("200 g rice", "400 g chickpeas", "400 g carrots"), identifier="bowl", servings=3, minutes=50
)
SLAW = Recipe("Slaw", ("400 g cabbage", "40 g peanuts"), identifier="slaw", servings=4, category="side")


def day(number):
    return MONDAY + dt.timedelta(number)


def ids(plan):
    return [meal.recipe_id for meal in plan.days]


@pytest.fixture
def kitchen(starter_kitchen):
    for recipe in BOWL, SLAW:
        add_recipe(starter_kitchen, recipe)
    return starter_kitchen


@pytest.fixture
def week(kitchen):
    return make_plan(kitchen, PlanRequest(MONDAY, avoid=("fish",), max_minutes=45), save=True)


def test_alternatives_are_ranked_keep_the_limits_and_say_what_they_do(kitchen, week):
    found = planning_choices.alternatives(kitchen, day(2), count=8)

    assert [choice.score for choice in found] == sorted((choice.score for choice in found), reverse=True)
    assert len({choice.recipe_id for choice in found} - set(ids(week))) == 8
    assert all(choice.minutes <= 45 and choice.effect for choice in found)
    swapped = changes.swap(kitchen, day(2), found[3].recipe_id)
    assert swapped.score - week.score == pytest.approx(found[3].score_change)
    assert swapped.terms["health"] - week.terms["health"] == pytest.approx(found[3].term_changes["health"])
    assert ids(swapped) == [*ids(week)[:2], found[3].recipe_id, *ids(week)[3:]]


def test_swapping_again_does_not_go_back(kitchen, week):
    assert len({ids(week)[0], *(ids(changes.swap(kitchen, MONDAY))[0] for _ in range(3))}) == 4


def test_each_roll_is_a_different_week_around_the_lock(kitchen, week):
    changes.lock(kitchen, day(4))

    rolls = [ids(week), ids(changes.roll(kitchen, week.id)), ids(changes.roll(kitchen, week.id))]

    assert {roll[4] for roll in rolls} == {ids(week)[4]}
    assert len({recipe for roll in rolls for recipe in roll}) == 1 + 3 * 6


def test_a_dish_chosen_by_hand_may_run_over_time_but_never_silently(kitchen, week):
    changes.swap(kitchen, day(4), "bowl", lock=True)

    friday = changes.rebalance(kitchen, week.id, use_up=["spinach"]).days[4]

    assert (friday.recipe_id, [w.message for w in friday.warnings]) == (
        "bowl",
        ["Bean bowl is not ready in 45 minutes"],
    )
    assert "Uses up the spinach" in [meal.why for meal in get_plan(kitchen, week.id).days]


def test_leftovers_are_cooked_once_and_follow_their_dinner(kitchen, week):
    changes.cook_twice(kitchen, day(1), day(3))
    changes.swap(kitchen, day(1), "bowl")
    plan = changes.move(kitchen, day(1), day(0))

    assert [(m.recipe_id, m.servings, m.leftovers_of) for m in (plan.days[0], plan.days[3])] == [
        ("bowl", 4, None),
        ("bowl", 0, MONDAY),
    ]
    skipped = changes.mark(kitchen, MONDAY, "skipped")
    assert (skipped.days[0].servings, skipped.days[3].servings, skipped.days[3].leftovers_of) == (0, 2, None)
    with pytest.raises(PlatewiseError, match="Leftovers keep for 3 days"):
        changes.cook_twice(kitchen, day(1), day(6))


def test_a_meal_moves_to_another_plan_or_to_an_empty_day(kitchen, week):
    later = make_plan(kitchen, PlanRequest(day(7), days=2, avoid=("fish",)), save=True)

    changes.move(kitchen, day(0), day(8))
    changes.move(kitchen, day(1), day(10))

    meals = {meal.date: meal.recipe_id for meal in meals_between(kitchen, day(0), day(10))}
    assert [meals[day(n)] for n in (0, 8, 1, 10)] == [ids(later)[1], ids(week)[0], None, ids(week)[1]]


def test_cooked_and_skipped_feed_taste_and_can_be_undone(kitchen, week):
    key = week.days[0].recipe_key

    changes.mark(kitchen, MONDAY, "cooked")
    assert opinions(kitchen)[key].cooked_on == [MONDAY]
    with pytest.raises(PlatewiseError, match="already cooked"):
        changes.swap(kitchen, MONDAY)
    out = changes.mark(kitchen, MONDAY, "out", note="At Gran's").days[0]

    assert (opinions(kitchen), out.recipe_id, out.note) == ({}, None, "At Gran's")
    assert ids(changes.mark(kitchen, MONDAY, "planned")) == ids(week)


def test_guests_change_one_meal_only(kitchen, week):
    assert [meal.servings for meal in changes.set_people(kitchen, day(5), 6).days[4:]] == [2, 6, 2]


def test_a_change_to_a_stale_page_is_refused(kitchen, week):
    assert changes.rate_plan(kitchen, week.id, 4, version=week.version).rating == 4

    with pytest.raises(ConflictError):
        changes.swap(kitchen, MONDAY, "bowl", version=week.version)
    assert ids(get_plan(kitchen, week.id)) == ids(week)


def test_saved_locks_sides_and_leftovers_are_checked_again_by_name(kitchen):
    ada = save_member(kitchen, Member("Ada", away=("monday",)))
    save_member(kitchen, Member("Bo"))
    plan = changes.swap(kitchen, MONDAY, "bowl", lock=True)
    changes.set_side(kitchen, MONDAY, "slaw")
    changes.cook_twice(kitchen, MONDAY, day(1))

    def warnings():
        return [(w.date, w.member, w.message) for w in upcoming_warnings(kitchen)]

    ada = save_member(kitchen, replace(ada, allergies=("nuts",)))
    assert warnings() == [(day(1), "Ada", "Not for Ada: Slaw contains peanut")]
    changes.set_side(kitchen, MONDAY, None)
    edit_recipe(kitchen, "bowl", replace(BOWL, ingredients=(*BOWL.ingredients, "1 tbsp zzyzx")))
    save_member(kitchen, replace(ada, away=()))
    assert [(date, message[:25]) for date, _, message in warnings()] == [
        (date, "Cannot be checked for Ada") for date in (MONDAY, day(1))
    ]
    with pytest.raises(PlatewiseError, match="for Ada"):
        make_plan(kitchen, PlanRequest(MONDAY))
    delete_recipe(kitchen, "bowl")
    monday = get_plan(kitchen, plan.id).days[0]
    assert (monday.title, "deleted" in monday.warnings[0].message) == ("Bean bowl", True)


def test_no_change_serves_an_allergen_to_somebody_who_was_away(kitchen):
    add_recipe(
        kitchen,
        replace(BOWL, identifier="satay", title="Satay", ingredients=(*BOWL.ingredients, "50 g peanuts")),
    )
    save_member(kitchen, Member("Ada", allergies=("peanut",), away=("monday",)))
    save_member(kitchen, Member("Bo"))
    plan = make_plan(kitchen, PlanRequest(MONDAY, locks={1: "satay"}), save=True)

    for change in (
        lambda: changes.move(kitchen, MONDAY, day(1)),
        lambda: changes.cook_twice(kitchen, MONDAY, day(1)),
        lambda: changes.swap(kitchen, day(1), "satay"),
        lambda: changes.set_side(kitchen, day(1), "slaw"),
    ):
        with pytest.raises(PlatewiseError, match="Not for Ada"):
            change()
    assert get_plan(kitchen, plan.id).version == plan.version


def test_a_rule_added_later_shows_as_a_warning_until_the_week_is_rebalanced(kitchen, week):
    change_settings(kitchen, rules=("lamb at least twice",))

    assert get_plan(kitchen, week.id).warnings == ["The plan does not keep to lamb at least twice"]
    assert changes.rebalance(kitchen, week.id).warnings == []


def test_a_change_in_who_is_home_is_warned_of_and_mended_by_rebalancing(kitchen):
    ada = save_member(kitchen, Member("Ada", away=("monday",)))
    plan = make_plan(kitchen, PlanRequest(MONDAY, days=3), save=True)
    changes.mark(kitchen, day(2), "planned", note="Gran comes")

    save_member(kitchen, replace(ada, away=("tuesday",)))

    assert [w.message for w in upcoming_warnings(kitchen)] == [
        "Nothing is planned for Ada",
        "Nobody is home to eat it",
    ]
    mended = changes.rebalance(kitchen, plan.id)
    assert [(meal.servings, meal.note) for meal in mended.days] == [
        (1, ""),
        (0, "Nobody is home"),
        (1, "Gran comes"),
    ]
    assert upcoming_warnings(kitchen) == []


def test_changes_are_undone_one_by_one_back_to_the_plan_as_it_was_made(kitchen, week):
    plans = [
        week,
        changes.swap(kitchen, day(0), "bowl", lock=True),
        changes.cook_twice(kitchen, day(0), day(1), again_kind="lunch"),
        changes.roll(kitchen, week.id),
        changes.move(kitchen, day(3), day(9)),
        changes.rebalance(kitchen, week.id, use_up=["spinach"]),
    ]
    changes.rate_plan(kitchen, week.id, 4)

    for before in plans[-2::-1]:
        undone = changes.undo(kitchen, week.id)
        assert (undone.meals, undone.request, undone.rating) == (before.meals, before.request, 4)
    assert not undone.can_undo
    with pytest.raises(PlatewiseError, match="no change to undo"):
        changes.undo(kitchen, week.id)


def test_undoing_cooked_takes_back_what_taste_learned(kitchen, week):
    changes.mark(kitchen, day(0), "cooked")

    assert changes.undo(kitchen, week.id).days[0].state == "planned"
    assert not any(said.cooked_on for said in opinions(kitchen).values())


def test_undo_never_brings_back_a_dish_that_somebody_must_not_eat(kitchen, week):
    changes.swap(kitchen, day(0), "slaw")
    changes.swap(kitchen, day(0), "bowl")
    save_member(kitchen, Member("Ada", allergies=("peanut",)))

    with pytest.raises(PlatewiseError, match="Not for Ada"):
        changes.undo(kitchen, week.id)
    assert ids(get_plan(kitchen, week.id))[0] == "bowl"


def test_undo_never_reaches_into_another_plan(kitchen, week):
    changes.roll(kitchen, week.id)
    later = make_plan(kitchen, PlanRequest(day(5)), save=True)
    assert not get_plan(kitchen, week.id).can_undo

    changes.roll(kitchen, later.id)
    changes.move(kitchen, day(0), day(6))
    assert [get_plan(kitchen, plan.id).can_undo for plan in (week, later)] == [False, False]
