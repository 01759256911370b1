from datetime import date

import pytest

from platewise.app import ratings
from platewise.app.cookbook import add_recipe
from platewise.app.household import member_called, save_member
from platewise.app.importing import import_records
from platewise.app.people import household, imported_users, visitor
from platewise.app.rating_imports import import_ratings, parse_scale
from platewise.errors import NotFoundError, PlatewiseError
from platewise.planning.household import Member
from platewise.recipes.recipe import ImportedRecipe, Recipe


@pytest.fixture(autouse=True)
def dishes(kitchen):
    records = [ImportedRecipe(Recipe(name, ("1 onion",), identifier=name)) for name in "abc"]
    import_records(kitchen, "dishes", records, shared=True)


@pytest.fixture
def bring(kitchen, tmp_path):
    def bring(text, **options):
        (tmp_path / "ratings.csv").write_text(text.replace(" ", "\n"))
        summary = import_ratings(kitchen, tmp_path / "ratings.csv", **options)
        return summary.added, summary.updated, summary.unchanged, summary.skipped

    return bring


def history_of(kitchen, user):
    return imported_users(kitchen, [user])[0].history


def test_importing_again_changes_nothing_even_with_repeated_rows(kitchen, bring):
    text = "user_id,recipe_id,rating 1,a,2 1,a,5 1,b,3 2,nothing,4 2,a,9"

    assert bring(text) == (2, 0, 1, 2)
    assert bring(text) == (0, 0, 3, 2)
    assert history_of(kitchen, "1").values.tolist() == [1, 0.5]


def test_the_later_rating_stands_in_any_order_and_a_like_never_replaces_stars(kitchen, bring):
    bring("user_id,recipe_id,rating,date 1,a,5,2026-05-01 1,a,2,2025-01-01")

    assert bring("user_id,recipe_id,rating,date 1,a,1,2024-01-01") == (0, 0, 1, 0)
    assert bring("user_id,recipe_id 1,a") == (0, 0, 1, 0)
    assert bring("user_id,recipe_id,rating,date 1,a,3,2026-06-01") == (0, 1, 0, 0)
    assert history_of(kitchen, "1").values.tolist() == [0.5]


def test_each_rating_keeps_its_own_scale(kitchen, bring):
    bring("user_id,recipe_id,rating 1,a,4", scale=(1, 4))
    bring("user_id,recipe_id,rating 1,b,4", scale=(0, 10))

    assert history_of(kitchen, "1").values == pytest.approx([1, 0.4])


def test_a_file_on_another_scale_is_refused_whole(kitchen, bring):
    with pytest.raises(PlatewiseError, match=r"from 3 to 10.*--scale"):
        bring("user_id,recipe_id,rating 1,a,3 1,b,8 1,c,10")

    assert not history_of(kitchen, "1")


def test_a_file_with_no_usable_row_is_no_success(bring):
    with pytest.raises(PlatewiseError, match="no recipe with the id 'x'"):
        bring("user_id,recipe_id 1,x")


@pytest.mark.parametrize("text", ["5", "5-1", "3-3", "one-five", "1-inf"])
def test_a_bad_scale_is_refused(text):
    with pytest.raises(PlatewiseError, match="not a scale"):
        parse_scale(text)


def test_a_log_is_added_in_overlapping_batches(kitchen, bring):
    head = "user_id,recipe_id,event,time "

    assert bring(head + "1,a,view,2026-01-01 1,b,cooked,2026-01-01 1,c,juggled,2026-01-01") == (2, 0, 0, 1)
    assert bring(head + "1,b,cooked,2026-01-01 1,b,saved,2026-01-01") == (1, 0, 1, 0)
    assert bring("user_id,recipe_id,event,weight 1,c,juggled,-0.5") == (1, 0, 0, 0)
    assert history_of(kitchen, "1").affinity == pytest.approx([0.15, 1.5, -0.5])


def test_another_household_sees_shared_ratings_and_no_others(kitchen, neighbour, bring):
    bring("user_id,recipe_id private,a")
    bring("user_id,recipe_id public,a", shared=True)
    ratings.rate(kitchen, "a", 5)

    assert [len(person.history) for person in imported_users(neighbour, ["private", "public"])] == [0, 1]
    assert not household(neighbour)[0].history and not ratings.opinions(neighbour)


def test_shared_ratings_cannot_name_a_households_own_recipe(kitchen, bring):
    add_recipe(kitchen, Recipe("Secret", ("1 onion",), identifier="secret"))

    assert bring("user_id,recipe_id 1,a 1,secret", shared=True) == (1, 0, 0, 1)


def test_a_members_own_stars_overrule_the_households(kitchen):
    ana, ben = (save_member(kitchen, Member(name)).id for name in ("Ana", "Ben"))
    ratings.rate(kitchen, "a", 5)
    ratings.rate(kitchen, "b", 3)
    ratings.rate(kitchen, "a", 1, member=ana)

    assert [person.history.values.tolist() for person in household(kitchen)] == [[0, 0.5], [1, 0.5]]
    assert household(kitchen, [ben])[0].history.values.tolist() == [1, 0.5]
    assert member_called(kitchen, "ana").id == ana


def test_nobody_rates_or_asks_as_another_households_member(kitchen, neighbour):
    member = save_member(kitchen, Member("Ana")).id

    with pytest.raises(NotFoundError):
        ratings.rate(neighbour, "a", 5, member=member)
    with pytest.raises(NotFoundError):
        household(neighbour, [member])


@pytest.mark.parametrize("stars", [0, 5.5, float("nan")])
def test_stars_off_the_scale_are_refused(kitchen, stars):
    with pytest.raises(PlatewiseError, match="from 1 to 5"):
        ratings.rate(kitchen, "a", stars)
    with pytest.raises(PlatewiseError, match="from 1 to 5"):
        visitor(kitchen, {"a": stars})


def test_ratings_and_events_can_be_repeated_and_taken_back(kitchen):
    day = date(2027, 1, 4)
    for _ in range(2):
        key = ratings.rate(kitchen, "a", 4).key
        ratings.record_event(kitchen, "a", "cooked", day=day)
        ratings.record_event(kitchen, "a", "favourite")
    assert ratings.opinions(kitchen) == {key: ratings.Opinion(4, True, [day])}

    ratings.rate(kitchen, "a", None)
    ratings.record_event(kitchen, "a", "cooked", day=day, undo=True)
    ratings.record_event(kitchen, "a", "favourite", undo=True)
    assert not ratings.opinions(kitchen)


def test_opinions_that_come_with_a_recipe_never_replace_stars_given_here(kitchen):
    stored, day = ratings.rate(kitchen, "a", 2), date(2026, 3, 1)
    record = ImportedRecipe(stored.recipe, rating=5, favourite=True, cooked_on=(day, day))
    for _ in range(2):
        with kitchen.write() as db:
            ratings.keep_own_opinions(db, kitchen.household_id, {stored.key: record})

    assert ratings.opinions(kitchen) == {stored.key: ratings.Opinion(2, True, [day])}
