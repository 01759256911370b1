from dataclasses import replace

import numpy as np
import pytest

from platewise.catalog.build import build_catalog
from platewise.catalog.filters import RecipeFilter
from platewise.recipes.recipe import Recipe
from platewise.recipes.starter import starter_recipes
from platewise.taste import content, first_ratings, hybrid, shelves
from platewise.taste.appetite import appetite, best_for_all, fair_blend
from platewise.taste.events import faded, with_events
from platewise.taste.first_ratings import most_telling
from platewise.taste.history import History, Ratings
from platewise.taste.hybrid import Hybrid
from platewise.taste.traits import vintages


@pytest.fixture(scope="module", params=["with a crowd", "alone"])
def model(request, catalog, crowd):
    model = Hybrid.fit(catalog, crowd if request.param == "with a crowd" else Ratings())
    assert (model.crowd is None) == (request.param == "alone")
    return model


@pytest.fixture
def rating(keys_of):
    """`rating(fish=5)` gives five stars to four fish dishes."""
    return lambda **stars: History.of({key: n for name, n in stars.items() for key in keys_of(name)[:4]})


@pytest.mark.parametrize("protein", ["fish", "pulse", "poultry"])
def test_a_newcomers_ratings_count_with_no_training(model, rating, keys_of, protein):
    listed = model.catalog.keys[model.top(rating(**{protein: 5}), 5).positions]

    assert np.isin(listed, keys_of(protein)).sum() >= 3


def test_dislikes_push_lookalikes_down(model, rating, keys_of):
    other_fish = model.catalog.positions(keys_of("fish")[4:])

    for ask in model.score, model.predict, lambda history: appetite(model, [history]):
        assert ask(rating(pulse=5, fish=1))[other_fish].mean() < ask(rating(pulse=5))[other_fish].mean()


def test_a_recipe_added_after_training_can_be_recommended_at_once(model, rating, keys_of):
    recipes = list(starter_recipes())
    twin = replace(recipes[keys_of("fish")[0] - 1], identifier="new")
    grown = Hybrid(build_catalog([*recipes, twin]), model.arrays)

    assert len(recipes) in grown.top(rating(fish=5), len(keys_of("fish")) - 4).positions


def test_the_parts_of_an_explanation_add_up_to_the_personal_score(model, rating):
    history = rating(fish=5, beef=2)
    rows, personal, _ = model.leanings(history)

    assert model.contributions(history, rows)[1].sum(axis=0) == pytest.approx(personal, abs=1e-3)


def test_a_reason_names_liked_recipes_and_a_food_that_they_really_share():
    dishes = {
        "Dal": ("200 g red lentils", "1 onion", "salt"),
        "Soup": ("100 g red lentils", "2 carrots", "salt"),
        "Bake": ("300 g red lentils", "1 leek", "salt"),
        "Steak": ("400 g sirloin steak", "salt"),
        "Cake": ("200 g flour", "100 g sugar"),
    }
    explainer = Hybrid.fit(build_catalog(Recipe(*dish) for dish in dishes.items()), Ratings()).explainer
    again, bake, steak = explainer.reasons([("You", History.of({1: 5, 2: 5, 4: 1}))], np.array([0, 2, 3]))

    assert again == "You rated it highly"
    assert bake in {f"You liked {pair}; both have red lentil" for pair in ("Dal and Soup", "Soup and Dal")}
    assert steak is None


def test_a_shared_seasoning_is_no_reason():
    dishes = {
        "Dal": ("200 g red lentils", "2 carrots", "100 g spinach", "1 leek", "1 clove garlic"),
        "Grilled mackerel": ("2 mackerel fillets", "200 g broccoli", "100 g peas", "1 clove garlic"),
    }
    model = Hybrid.fit(build_catalog(Recipe(*dish) for dish in dishes.items()), Ratings())

    assert model.explainer.reasons([("You", History.of({1: 5}))], np.array([1])) == [None]


@pytest.mark.parametrize("health", [0, 0.5])
def test_a_search_that_starts_shallow_finds_a_niche_taste(catalog, crowd, rating, monkeypatch, health):
    model, people = Hybrid.fit(catalog, crowd), [rating(fish=5), History(), rating(beef=5, pulse=1)]
    exhaustive = model.top_many(people, 3, health=health)
    monkeypatch.setattr(shelves, "FIRST_DEPTH", 1)

    for found, wanted in zip(model.top_many(people, 3, health=health), exhaustive, strict=True):
        assert found.positions.tolist() == wanted.positions.tolist()


def test_numbered_recipes_are_older_the_lower_their_number():
    assert vintages(["10", "stew", "9", "dal"]).argsort().tolist() == [2, 0, 1, 3]


def test_any_number_of_first_ratings_can_be_asked_for(model, monkeypatch):
    monkeypatch.setattr(first_ratings, "CANDIDATES", 20)

    assert len(set(most_telling(model, np.arange(5, 100), 50, answered=np.arange(3)))) == 50


def test_liked_and_disliked_foods_follow_the_ratings(model, catalog):
    def holding(word):
        return catalog.keys[
            ~RecipeFilter.of(catalog.table, avoid=[word]).mask(catalog) & catalog.exact
        ].tolist()

    history = History.of(dict.fromkeys(holding("chickpea"), 5) | dict.fromkeys(holding("salmon"), 1))
    foods = [opinion.food for opinion in model.explainer.food_opinions(history)]

    assert "chickpea" in foods[0] and "salmon" in " ".join(foods[-2:]) and "salt" not in foods


def test_similar_recipes_are_alike_and_never_the_recipe_itself(model, catalog, keys_of):
    fish = catalog.positions(keys_of("fish"))
    found = np.array([model.explainer.similar(row, 3).positions for row in fish])

    assert (found != fish[:, None]).all()
    assert np.isin(found, fish).mean() > 3 * len(fish) / len(catalog)


def test_first_ratings_are_varied_and_stay_among_the_given_recipes(model, catalog):
    rows = np.arange(10, len(catalog))
    chosen = most_telling(model, rows, 10, answered=np.arange(3))

    assert len(set(chosen)) == 10 and chosen.min() >= 10
    assert len(set(catalog.protein[chosen])) >= 4
    assert len(most_telling(model, rows[:2], 10, answered=np.arange(0))) == 2


def test_a_blend_prefers_what_both_like_fairly_well_to_what_one_hates():
    blended = fair_blend([np.array([1, 0.55], np.float32), np.array([0.2, 0.55], np.float32)])

    assert blended[1] == pytest.approx(0.55) and blended[0] < 0.25


def test_a_dish_that_one_member_hates_stays_off_the_table(model, rating, keys_of):
    people = [rating(fish=5), rating(fish=5), rating(fish=1, pulse=5)]
    taste = appetite(model, people)
    listed = model.catalog.keys[best_for_all(model, people, 7, None, 0).positions]

    assert ((taste >= 0) & (taste <= 1)).all()
    assert taste[model.catalog.positions(keys_of("fish")[:4])].max() < 0.05
    assert not np.isin(listed, np.concatenate([person.keys for person in people])).any()


def test_a_member_with_no_ratings_has_no_say(model, rating):
    assert appetite(model, [rating(fish=5), History()]) == pytest.approx(appetite(model, [rating(fish=5)]))


def test_with_nothing_known_all_recipes_appeal_alike(catalog):
    assert appetite(Hybrid.fit(catalog, Ratings()), []) == pytest.approx(np.full(len(catalog), 0.5))


def test_a_catalogue_larger_than_the_pool_scores_alike_and_keeps_rated_recipes(model, rating, monkeypatch):
    history = rating(fish=5)
    scores = model.score(history)
    monkeypatch.setattr(hybrid, "POOL", 40)
    monkeypatch.setattr(content, "MOST_KEPT", 40)
    large = Hybrid(model.catalog, model.arrays)

    assert len(large.pool) == 40
    assert large.score(history) == pytest.approx(scores, abs=1e-4)
    assert large.predict(history, np.arange(9)) == pytest.approx(model.predict(history)[:9], abs=1e-4)
    assert appetite(large, [history])[model.catalog.positions(history.keys)].min() > 0.8


def test_held_back_stars_are_predicted_better_than_by_the_mean(catalog, crowd):
    held = np.random.default_rng(1).random(len(crowd)) < 0.15
    model, known = Hybrid.fit(catalog, crowd.take(~held)), crowd.take(~held).histories()
    errors = [
        model.predict(known[rater], catalog.positions(later.keys)) - later.values
        for rater, later in crowd.take(held).histories().items()
    ]

    assert np.sqrt(np.mean(np.concatenate(errors) ** 2)) < 0.8 * crowd.values.std()


def test_events_add_up_but_never_overrule_stars():
    people, keys = np.ones(5, np.int64), np.array([1, 1, 2, 2, 3])
    merged = with_events(Ratings.of([1], [1], [1]), people, keys, np.array([1, 1, 0.15, 0.15, 1], np.float32))

    assert merged.affinity == pytest.approx([-1, 0.3, 1])
    assert merged.tried.tolist() == [True, False, True]


def test_events_fade_beside_the_same_persons_latest():
    days = np.array([1000, 635, 5, np.nan])

    assert faded(np.array([1, 1, 2, 1]), np.ones(4), days) == pytest.approx([1, 0.75, 1, 1])
