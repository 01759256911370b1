"""Each protocol finds what was planted in the ratings, and nothing in noise."""

from dataclasses import replace

import numpy as np
import pytest

from platewise.evaluation import accuracy, agreement, bundles, ranking, reranking
from platewise.evaluation.intervals import Estimate
from platewise.evaluation.results import Finding, Metric, TooLittleDataError
from platewise.evaluation.splits import Split
from platewise.planning.weights import PRESETS
from platewise.taste.history import Ratings
from platewise.taste.knn import Knn


@pytest.fixture(scope="module")
def study(study_of, crowd):
    return study_of(crowd)


def value(result, metric, *labels):
    return result.table.row(*labels).estimates[metric].value


def verdicts(result):
    return {finding.claim: finding.verdict for finding in result.findings}


@pytest.mark.parametrize(
    ("bounds", "verdict"),
    [((0.1, 0.3), "holds"), ((-0.3, -0.1), "does not hold"), ((-0.1, 0.3), "undecided"), ((), "undecided")],
)
def test_a_claim_is_decided_only_when_its_interval_leaves_out_zero(bounds, verdict):
    assert Finding.above_zero("", "", Metric("m", "M"), Estimate(0.2, *bounds)).verdict == verdict


def test_the_baselines_and_knn_match_a_plain_reckoning_over_all_five_folds(study_of, crowd):
    study = study_of(crowd.take(crowd.raters < 8), effort=0.02)
    errors = {"global mean": [], "user mean": [], "knn": []}
    for train, test in study.folds:
        knn, known = Knn.fit(study.catalog, train), train.histories()
        for who, held in test.histories().items():
            errors["global mean"] += [*(held.values - train.values.mean())]
            errors["user mean"] += [*(held.values - known[who].values.mean())]
            errors["knn"] += [*(held.values - knn.predict(known[who], study.catalog.positions(held.keys)))]

    result = accuracy.evaluate(study)

    for labels in ("global mean", None, None), ("user mean", None, None), ("knn", 10, "kept"):
        assert value(result, "mae", *labels) == pytest.approx(3 * np.abs(errors[labels[0]]).mean(), abs=1e-4)
    assert "Tested on all 40 cases, from 8 people" in result.method[1]


def test_tastes_for_foods_are_learned_unless_the_overlap_is_removed(study):
    result = accuracy.evaluate(study)

    kept, removed = (value(result, "mae", "svd", 40, overlap) for overlap in ("kept", "removed"))
    assert kept < removed and kept < value(result, "mae", "svd", 5, "kept")
    assert verdicts(result)["The hybrid beats each person's own mean"] == "holds"
    assert result.table.row("svd", 20, "removed").paper == {"mae": 0.7238}
    assert "a random sample of 150 of the 400 cases" in result.method[1]


def test_no_model_predicts_random_stars_so_no_test_rating_reaches_training(study_of, crowd):
    stars = np.random.default_rng(1).choice([1, 5], len(crowd))

    result = accuracy.evaluate(study_of(Ratings.of(crowd.raters, crowd.keys, stars)))

    # Guessing between 1 and 4 is out by 1.5 on average, whatever the guess.
    assert min(row.estimates["mae"].value for row in result.table.rows) > 1.35


def test_each_preset_is_best_at_its_own_term(study):
    result = bundles.evaluate(study)

    def best(metric):
        return max(PRESETS, key=lambda preset: value(result, metric, 10, preset))

    assert [row.labels for row in result.table.rows if not row.baseline] == [
        (k, p) for k in (5, 10, 15) for p in PRESETS
    ]
    assert (best("diversity"), best("health")[:6]) == ("Div", "Health")
    assert value(result, "health", 10, "Health") > value(result, "health", 10, "random") + 0.2
    assert value(result, "recall_lift", 10, "Eapp") > 0.1
    assert all(value(result, "recall", 5, p) <= value(result, "recall", 15, p) for p in bundles.PLANNERS)
    # Later bundles differ in their pivot alone when every recipe has a worth of its own.
    assert (value(result, "recipes", 10, "Eapp"), value(result, "recipes", 10, "random")) == (16, 70)


def test_scores_that_rank_recipes_alike_agree_fully_and_unknown_ones_are_left_out(study_of, catalog):
    who = (12 - catalog.fsa) * 7 / 8
    who[:20] = np.nan

    result = agreement.evaluate(study_of(Ratings(), replace(catalog, who=who)))

    found = result.table.row("all", "WHO", "FSA").estimates
    assert (found["pearson"].value, found["spearman"].value, found["difference"].value) == pytest.approx(
        (1, 1, 0)
    )
    assert found["pearson"].n == len(catalog) - 20
    assert abs(value(result, "pearson", "all", "WHO", "shuffled FSA")) < 0.3


def test_the_health_dial_and_fsa_order_lower_the_fsa_score(study):
    result = reranking.evaluate(study)

    dial = [value(result, "fsa", 10, "hybrid", f"health {health}") for health in (0, 0.25, 0.5, 0.75, 1)]
    assert dial == sorted(dial, reverse=True) and dial[0] > dial[-1] + 1
    assert verdicts(result)["FSA order makes the top ten healthier"] == "holds"
    assert value(result, "listed", 15, "doc2vec, any rating", "FSA") > value(
        result, "listed", 15, "doc2vec", "FSA"
    )


def test_the_hybrid_finds_planted_tastes_and_random_lists_find_their_share(study):
    result = ranking.evaluate(study)

    chance = result.table.row("random").estimates["recall"]
    assert chance.low < 20 / (len(study.catalog) - 12) < chance.high
    assert verdicts(result)["The hybrid beats the most-rated list"] == "holds"
    assert value(result, "coverage", "popular") < value(result, "coverage", "hybrid") <= 1
    assert "no times" in result.method[0]


def test_a_split_by_time_with_nobody_on_both_sides_gives_way_to_folds(study, crowd):
    apart = Split(crowd.take(crowd.raters < 60), crowd.take(crowd.raters >= 60))

    result = ranking.evaluate(replace(study, by_time=(apart, "noon")))

    assert result.method[0].startswith("Too few people rated both before and after noon")


@pytest.mark.parametrize("protocol", [accuracy, bundles, reranking, ranking])
@pytest.mark.parametrize(("people", "said"), [(0, "none"), (4, "4")])
def test_too_few_people_are_refused_with_their_number(study_of, crowd, protocol, people, said):
    with pytest.raises(TooLittleDataError, match=f"at least 5 people .* the data has {said}"):
        protocol.evaluate(study_of(crowd.take(crowd.raters < people)))


def test_likes_have_no_stars_to_predict(study_of, crowd):
    with pytest.raises(TooLittleDataError, match="given stars"):
        accuracy.evaluate(study_of(Ratings.of(crowd.raters, crowd.keys, np.full(len(crowd), np.nan))))
