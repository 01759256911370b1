"""Worked examples of the models of Nielsen et al. (2018) and Nezis et al. (2018)."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from platewise.catalog.build import build_catalog
from platewise.recipes.recipe import Recipe
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.history import PAPER_SCALE, History, Ratings, to_scale
from platewise.taste.item_jaccard import ItemJaccard
from platewise.taste.knn import Knn, neighbour_ratings, similarities
from platewise.taste.popular import Popular
from platewise.taste.svd import Factors, Svd, SvdConfig
from platewise.taste.triples import recipe_ratings, triples_of

FOUR_PEOPLE = np.array([[4, 2, 0, 3], [0, 0, 1, 2], [3, 3, 2, 3], [2, 4, 4, 0]], np.float32)


def near(expected):
    return pytest.approx(expected, abs=1e-4)


def catalog_of(*recipes):
    return build_catalog(
        Recipe("Dish", tuple(f"100 g {food}" for food in foods.split())) for foods in recipes
    )


def test_an_ingredient_inherits_the_mean_rating_of_its_recipes():
    catalog = catalog_of("beef onion", "onion rice", "beef", "onion", "rice")
    _, triples = triples_of(catalog, Ratings.of([1, 1], [1, 2], [4, 2], PAPER_SCALE))

    assert triples.toarray()[0, catalog.foods[2:].indices] == near([4, 3, 2])


@pytest.mark.parametrize(("foods", "recipe"), [([3.5, 3, 2], 2.8333), ([9, np.nan, -1], 2.5)])
def test_a_recipe_is_the_mean_of_its_clipped_ingredients_with_the_global_mean_for_gaps(foods, recipe):
    catalog = catalog_of("beef onion rice")
    by_food = np.zeros(len(catalog.table), np.float32)
    by_food[catalog.foods.indices] = foods

    assert recipe_ratings(catalog, by_food, mean=2.5) == near([recipe])


@pytest.mark.parametrize(
    ("config", "mean", "error", "bias", "factor"),
    [
        (SvdConfig(3, 1, rate=0.1, penalty=0, biased=False), 0, 2.97, 0, 0.1297),
        (SvdConfig(3, 1), 2.5, 0.47, 0.00235, 0.100225),
    ],
)
def test_one_step_of_svd(config, mean, error, bias, factor):
    factors = Factors(mean, *np.full((2, 1, 3), 0.1, np.float32), *np.zeros((2, 1), np.float32))
    assert 3 - factors.estimate(0) == near([error])

    factors.descend(csr_array(np.array([[3]], np.float32)), config)

    assert [*factors.person_bias, *factors.food_bias] == pytest.approx([bias] * 2, abs=1e-6)
    assert [*factors.people[0], *factors.foods[0]] == pytest.approx([factor] * 6, abs=1e-6)


def test_svd_takes_the_same_steps_as_surprise():
    surprise = pytest.importorskip("surprise")
    triples = csr_array(FOUR_PEOPLE)
    rated = {u: [(i, float(r)) for i, r in enumerate(row) if r] for u, row in enumerate(FOUR_PEOPLE)}
    same = {n: n for n in range(4)}
    trainset = surprise.Trainset(rated, {}, 4, 4, triples.nnz, PAPER_SCALE, same, same)
    start, end = (surprise.SVD(n_epochs=epochs, random_state=0).fit(trainset) for epochs in (0, 20))
    arrays = (np.array(array, np.float32) for array in (start.pu, start.qi, start.bu, start.bi))
    ours = Factors(trainset.global_mean, *arrays)

    ours.descend(triples, SvdConfig())

    assert ours.people == near(end.pu) and ours.foods == near(end.qi)
    assert ours.person_bias == near(end.bu) and ours.food_bias == near(end.bi)


def test_knn_takes_the_cosine_of_whole_vectors():
    triples = csr_array(FOUR_PEOPLE)

    assert similarities(triples, FOUR_PEOPLE[0])[1:] == near([0.4983, 0.9005, 0.4952])
    assert neighbour_ratings(triples, FOUR_PEOPLE[0], k=2, own_row=0)[2] == near(1.6438)


def test_svd_serves_a_newcomer_by_knn_and_folds_in_a_known_users_new_rating(catalog, crowd, keys_of):
    svd, knn, known = Svd.fit(catalog, crowd), Knn.fit(catalog, crowd), crowd.histories()[0]
    newcomer, lamb = replace(known, rater=None), keys_of("lamb")[0]
    loves, hates = (
        svd.predict(History.of({lamb: stars}, rater=0), catalog.positions([lamb])) for stars in (5, 1)
    )

    assert svd.predict(newcomer) == near(knn.predict(newcomer))
    assert svd.predict(known) != near(knn.predict(known))
    assert loves > hates + 0.2


def test_item_jaccard_weighs_ratings_by_shared_ingredients():
    catalog = catalog_of("beef onion tomato pasta", "beef onion tomato rice", "lentils onion carrot")
    predicted = ItemJaccard.fit(catalog, Ratings()).predict(History.of({1: 4, 3: 2}, PAPER_SCALE))

    assert to_scale(predicted, PAPER_SCALE)[1] == near(3.5652)


def test_popular_lists_the_most_rated_first():
    model = Popular.fit(catalog_of("beef", "rice", "onion"), Ratings.of([1, 2, 2], [3, 3, 2], [1, 1, 5]))

    assert model.top(History(), 3).positions.tolist() == [2, 1, 0]


@pytest.fixture
def doc2vec():
    """Recipes 1 and 2 are rated. W and X lie nearest the first, Y and Z the second, and V neither."""
    catalog = replace(catalog_of(*["rice"] * 7), fsa=np.array([4, 4, 11, 6, 6, 4, 4], np.float32))
    vectors = np.zeros((7, 50), np.float32)
    vectors[[0, 2, 3, 6], 0], vectors[[1, 4, 5], 1] = [1, 0.95, 0.9, 0.85], [1, 0.8, 0.7]
    return Doc2Vec(catalog, {**Doc2Vec.learn(catalog, Ratings(), 0), "vectors": vectors})


@pytest.mark.parametrize(("health", "order", "fsa_at_2"), [(0, "WXYZ", 8.5), (1, "ZXYW", 5)])
def test_doc2vec_pools_two_neighbours_each_in_similarity_or_fsa_order(doc2vec, health, order, fsa_at_2):
    listed = doc2vec.top(History.of({1: 5, 2: 4}), 10, health=health).positions

    assert "".join("12WXYZV"[row] for row in listed) == order
    assert doc2vec.catalog.fsa[listed[:2]].mean() == fsa_at_2


def test_doc2vec_starts_from_a_disliked_recipe_only_if_asked(doc2vec):
    history = History.of({1: 5, 2: 1})
    assert len(doc2vec.top(history, 10).positions) == 2

    doc2vec.liked_from = 0
    assert len(doc2vec.top(history, 10).positions) == 4
