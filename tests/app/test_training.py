from concurrent.futures import ThreadPoolExecutor

import pytest

from platewise.app import ratings, training
from platewise.app.accounts_data import dissolve_household
from platewise.app.cookbook import add_recipe
from platewise.app.household import remove_member, save_member
from platewise.app.importing import import_records
from platewise.app.installation import Installation
from platewise.app.jobs import run_waiting_jobs
from platewise.app.kitchen import Kitchen
from platewise.app.people import household, imported_users, visitor
from platewise.app.rating_imports import import_rating_rows
from platewise.app.taste import Taste
from platewise.errors import NotFoundError
from platewise.formats.ratings import RatingRow
from platewise.planning.household import Member
from platewise.recipes.recipe import ImportedRecipe, Recipe
from platewise.taste.hybrid import Hybrid

DISHES = {"dal": "red lentils", "soup": "red lentils", "stew": "beef", "steak": "beef"}


@pytest.fixture(autouse=True)
def dishes(kitchen):
    records = [ImportedRecipe(Recipe(n, (f"200 g {food}",), identifier=n)) for n, food in DISHES.items()]
    import_records(kitchen, "dishes", records, shared=True)


def like(kitchen, recipe, users, **options):
    rows = [RatingRow(str(user), recipe, 5, None, None, None, 1) for user in users]
    import_rating_rows(kitchen, "rows", rows, **options)


def counts(kitchen):
    return Taste(kitchen).counts.tolist()


def files(kitchen):
    return sorted(kitchen.installation.derived.glob("taste-*.columns"))


def best(kitchen, people):
    return Taste(kitchen).recommend(people, 1)[0].id


def test_a_rating_counts_at_once_with_nothing_trained(kitchen):
    ratings.rate(kitchen, "stew", 5)

    assert best(kitchen, household(kitchen)) == "steak"
    assert best(kitchen, [visitor(kitchen, {"dal": 5})]) == "soup"
    assert counts(kitchen) == [0, 0, 1, 0]
    assert not files(kitchen)


@pytest.mark.parametrize("damage", [b"", b"not a model", None])
def test_a_missing_or_damaged_model_is_trained_again(kitchen, damage):
    like(kitchen, "dal", range(3))
    training.train(kitchen)
    kitchen.installation.memory.clear()
    (path,) = files(kitchen)
    path.unlink()
    if damage is not None:
        path.write_bytes(damage)

    assert counts(kitchen) == [3, 0, 0, 0]


def test_a_server_answers_at_once_and_leaves_training_to_its_queue(kitchen):
    kitchen.installation.has_worker = True
    like(kitchen, "dal", range(3))

    assert counts(kitchen) == [0, 0, 0, 0]
    assert len(Taste(kitchen).predicted(household(kitchen))) == 4
    with pytest.raises(training.NotTrainedError):
        Taste(kitchen).recommend(household(kitchen), model="svd")
    assert run_waiting_jobs(kitchen.installation) == 2
    assert counts(kitchen) == [3, 0, 0, 0]


def test_a_stale_model_serves_until_the_queue_replaces_it_for_every_process(kitchen):
    other = Kitchen.default(Installation())
    like(kitchen, "dal", range(3))
    assert counts(other) == [3, 0, 0, 0]

    like(kitchen, "soup", range(2))
    assert counts(kitchen) == [3, 0, 0, 0] and run_waiting_jobs(kitchen.installation) == 0

    like(kitchen, "stew", range(60))
    assert counts(kitchen) == [3, 0, 0, 0] and run_waiting_jobs(kitchen.installation) == 1
    assert counts(other) == [3, 2, 60, 0]
    other.installation.close()


def test_the_shared_model_learns_nothing_of_the_household_that_trains_it(kitchen, neighbour):
    like(kitchen, "dal", range(3), shared=True)
    add_recipe(kitchen, Recipe("Secret", ("1 onion",)))
    ratings.rate(kitchen, "stew", 5)

    done = training.train(kitchen)

    assert (done.recipes, done.ratings) == (4, 3)
    assert counts(neighbour) == [3, 0, 0, 0] and len(files(kitchen)) == 1


def test_a_households_own_ratings_reach_only_its_own_model(kitchen, neighbour):
    like(kitchen, "dal", range(3), shared=True)
    like(kitchen, "stew", range(2))

    assert (counts(kitchen), counts(neighbour)) == ([3, 0, 2, 0], [3, 0, 0, 0])


def test_an_erased_user_leaves_the_store_the_saved_models_and_the_memory(kitchen, neighbour):
    like(kitchen, "dal", range(3), shared=True)
    like(neighbour, "stew", ["own"])
    training.train(kitchen, "knn")
    assert (counts(kitchen)[0], counts(neighbour)[0]) == (3, 3)
    with pytest.raises(NotFoundError, match="--shared"):
        training.erase_user(kitchen, "1")

    training.erase_user(kitchen, "1", shared=True)

    assert not files(kitchen) and not imported_users(kitchen, ["1"])[0].history
    assert (counts(kitchen)[0], counts(neighbour)[0]) == (2, 2)


def test_a_user_erased_during_training_is_not_in_the_model(kitchen, monkeypatch):
    like(kitchen, "dal", range(3))
    learn, waiting = Hybrid.learn, ["1"]

    def learn_and_erase(*arguments):
        if waiting:
            training.erase_user(kitchen, waiting.pop())
        return learn(*arguments)

    monkeypatch.setattr(Hybrid, "learn", learn_and_erase)

    assert training.train(kitchen).raters == 2


def test_a_household_deleted_during_training_leaves_no_model_of_its_ratings(kitchen, monkeypatch):
    ratings.rate(kitchen, "dal", 5)
    learn, waiting = Hybrid.learn, [kitchen.household_id]

    def learn_and_delete(*arguments):
        with kitchen.write() as db:
            dissolve_household(db, waiting.pop())
        return learn(*arguments)

    monkeypatch.setattr(Hybrid, "learn", learn_and_delete)

    with pytest.raises(NotFoundError):
        training.train(kitchen)
    assert not files(kitchen)


def test_removing_a_member_deletes_the_models_that_learned_from_them(kitchen):
    ada = save_member(kitchen, Member("Ada"))
    ratings.rate(kitchen, "dal", 5, member=ada.id)
    training.train(kitchen)

    remove_member(kitchen, ada.id)

    assert not files(kitchen) and counts(kitchen) == [0, 0, 0, 0]


def test_an_executor_gives_the_same_lists(kitchen):
    like(kitchen, "dal", "a")
    like(kitchen, "stew", "b")
    taste, people = Taste(kitchen), imported_users(kitchen, ["b", "nobody", "a"])

    with ThreadPoolExecutor() as pool:
        assert list(taste.recommend_each(people, executor=pool)) == list(taste.recommend_each(people))


def test_everybodys_limits_hold_for_the_household_and_not_for_a_sites_users(kitchen):
    eater = save_member(kitchen, Member("Eater"))
    save_member(kitchen, Member("Has rated nothing", diets=("vegetarian",)))
    ratings.rate(kitchen, "stew", 5, member=eater.id)

    def offered(people):
        taste = Taste(kitchen)
        listed = {one.id for one in taste.recommend(people)}
        assert listed == {card.id for card in taste.first_ratings(people[0])}
        return listed

    assert offered(household(kitchen)) == offered(household(kitchen, ())) == {"dal", "soup"}
    assert offered(household(kitchen, [eater.id])) == {"dal", "soup", "steak"}
    assert offered(imported_users(kitchen, ["visitor"])) == set(DISHES)


def test_a_households_stars_never_show_in_anothers_lists_or_reasons(kitchen, neighbour):
    like(kitchen, "dal", range(6), shared=True)

    def seen_next_door():
        training.train(neighbour)
        people = household(neighbour), imported_users(neighbour, ["1"]), imported_users(neighbour, ["own"])
        return [Taste(neighbour).recommend(some) for some in people]

    before = seen_next_door()
    ratings.rate(kitchen, "stew", 5)
    like(kitchen, "steak", ["1", "own", *"abcdef"])
    training.train(kitchen)

    assert seen_next_door() == before
    assert "stew" in Taste(kitchen).reasons(household(kitchen), [3])[0]


def test_a_server_trains_its_first_model_before_anybody_asks(kitchen):
    kitchen.installation.has_worker = True
    like(kitchen, "dal", range(3))

    training.queue_due_training(kitchen)

    assert run_waiting_jobs(kitchen.installation) == 1 and counts(kitchen) == [3, 0, 0, 0]
