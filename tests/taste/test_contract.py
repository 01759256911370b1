"""What holds for every model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platewise.catalog.build import build_catalog
from platewise.catalog.files import read_columns, write_columns
from platewise.recipes.recipe import Recipe
from platewise.recipes.starter import starter_recipes
from platewise.taste.history import History, Ratings
from platewise.taste.registry import MODELS


@pytest.fixture(scope="module", params=MODELS)
def model(request, catalog, crowd):
    return MODELS[request.param].fit(catalog, crowd)


@pytest.fixture(scope="module")
def history(crowd):
    return crowd.histories()[0]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    stars=st.dictionaries(st.integers(-5, 400), st.integers(1, 5), max_size=40),
    rater=st.sampled_from([None, 1]),
)
def test_any_history_gives_finite_scores_ratings_on_the_scale_and_untried_recipes(model, stars, rater):
    history = History.of(stars, rater=rater)
    scores, predicted = model.score(history), model.predict(history)
    listed = model.catalog.keys[model.top(history, 10).positions].tolist()

    assert scores.shape == predicted.shape == (len(model.catalog),)
    assert np.isfinite(scores).all()
    assert ((predicted >= 0) & (predicted <= 1)).all()
    assert len(set(listed)) == len(listed) and not set(listed) & set(stars)


@pytest.mark.parametrize("rows", [[7, 3, 7, 100], []])
def test_some_recipes_score_as_they_do_among_all(model, history, rows):
    rows = np.array(rows, dtype=np.intp)

    assert model.score(history, rows) == pytest.approx(model.score(history)[rows], abs=1e-4)
    assert model.predict(history, rows) == pytest.approx(model.predict(history)[rows], abs=1e-4)


def test_lists_descend_and_a_batch_gives_the_same_lists(model, crowd):
    histories = list(crowd.histories().values())[:5]

    for history, ranked in zip(histories, model.top_many(histories, 8), strict=True):
        assert ranked.scores == pytest.approx(model.top(history, 8).scores, abs=1e-4)
        assert (np.diff(ranked.scores) <= 0).all()


@pytest.mark.parametrize("count", [0, 1, 30])
def test_only_allowed_recipes_are_listed(model, history, count):
    allowed = np.arange(len(model.catalog)) < count

    assert allowed[model.top(history, 500, allowed=allowed).positions].all()
    assert allowed[model.top(history, 5, allowed=allowed).positions].all()


def test_more_health_never_gives_a_worse_fsa_score(model, history):
    lists = [model.top(history, 5, health=health).positions for health in (0, 0.3, 0.6, 1)]
    fsa = [np.nan_to_num(model.catalog.fsa[rows], nan=12).mean() for rows in lists]

    assert fsa == sorted(fsa, reverse=True)


def test_the_same_seed_gives_the_same_model_and_so_does_its_file(model, crowd, history, tmp_path):
    write_columns(tmp_path / "model", dict(type(model).fit(model.catalog, crowd).arrays), {})
    loaded = type(model)(model.catalog, read_columns(tmp_path / "model")[0])

    assert loaded.score(history) == pytest.approx(model.score(history), abs=1e-5)


def test_a_model_outlives_deleted_and_added_recipes(model, history):
    changed = build_catalog([*starter_recipes()[1:], Recipe("Cod stew", ("400 g cod", "2 tomatoes"))])
    moved = type(model)(replace(changed, keys=changed.keys + 1), model.arrays)
    history = history.take(history.keys != 1)

    assert np.isfinite(moved.score(history)).all()
    assert moved.score(history)[:-1] == pytest.approx(model.score(history)[1:], abs=0.02)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("recipes", [[], [Recipe("Surprise")], [Recipe("Toast", ("1 slice bread",))] * 2])
@pytest.mark.parametrize("ratings", [Ratings(), Ratings.of([1], [1], [4])])
def test_next_to_no_recipes_or_ratings_still_work(name, recipes, ratings):
    model = MODELS[name].fit(build_catalog(recipes), ratings)

    for history in History(), History.of({1: 5}, rater=1):
        assert (
            np.isfinite(model.score(history)).sum()
            == np.isfinite(model.predict(history)).sum()
            == len(recipes)
        )
        assert len(model.top(history, 3).positions) <= len(recipes)
