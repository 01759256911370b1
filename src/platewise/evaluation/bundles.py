"""The precision, recall, diversity and health of BOBO's bundles under each preset (Nielsen et al. 2018)."""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.evaluation import papers
from platewise.evaluation.intervals import Estimate, mean, share
from platewise.evaluation.metrics import rated_precision, recall
from platewise.evaluation.results import BASELINE, NIELSEN, Finding, Metric, Plot, Result, Row, Series, Table
from platewise.evaluation.splits import Case, Split, cases_of, people_of, relevant
from platewise.evaluation.study import FEWEST_PEOPLE, Sample, Study, require_people, some_recipes
from platewise.planning.bobo import bundles
from platewise.planning.dishes import Dishes
from platewise.planning.objective import Objective
from platewise.planning.problem import Problem, top
from platewise.planning.weights import PRESETS, Weights
from platewise.taste.history import Floats
from platewise.taste.popular import Popular
from platewise.taste.svd import Svd

SIZE = 7
COUNTS = (5, 10, 15)
#: The paper's test had this many people, and its candidates were the recipes that they had rated.
PANEL = 65
_CASES_IN_A_TASK = 10

BASELINES = "random", "most rated"
PLANNERS = (*PRESETS, *BASELINES)
PRECISION, RECALL, DIVERSITY, HEALTH, RECIPES, LIFT = METRICS = (
    Metric("precision", "Precision", ".1%"),
    Metric("recall", "Recall", ".1%"),
    Metric("diversity", "Diversity", ".1%"),
    Metric("health", "Health", ".1%"),
    Metric("recipes", "Recipes", ".1f"),
    Metric("recall_lift", "Recall lift", "+.1%"),
)

#: Cases by `PLANNERS` by `COUNTS` by `METRICS`.
Scores = NDArray[np.float64]


class Panel(NamedTuple):
    fold: int
    cases: list[Case]
    #: The dinners that these people rated.
    catalog: Catalog


def evaluate(study: Study) -> Result:
    panels, available = _panels(study)
    svd, popular = study.trained([Svd, Popular], study.folds)
    calls = []
    for fold, cases, catalog in panels:
        model, rows = Svd(study.catalog, svd[fold]), study.catalog.positions(catalog.keys)
        counts = Popular(catalog, popular[fold]).by_position("keys", "counts")
        tastes = [(case, model.predict(case.known, rows)) for case in cases]
        for start in range(0, len(cases), _CASES_IN_A_TASK):
            calls.append((catalog, counts, tastes[start : start + _CASES_IN_A_TASK], study.seed))
    scores = np.concatenate(study.run("Building bundles", _score_cases, calls))

    sample = Sample([panel.cases for panel in panels], available)
    candidates = np.mean([len(panel.catalog) for panel in panels])
    method = [
        f"BOBO builds k bundles of {SIZE} dinners from svd's predictions, for people who have rated at least "
        f"{SIZE} dinners. As in the paper, a panel of up to {PANEL} people is served from the dinners that "
        "they rated between them. A fifth of each person's ratings is held back, and the rest of their "
        "recipes cannot be picked. Precision is the liked share of the held-back recipes that were picked; "
        "recall is the picked share of the liked ones. BOBO's bundles overlap, and the baselines' do not: "
        "Recipes counts the different ones, and the lift is recall less that of as many random picks.",
        f"{sample.describe()} They form {len(panels)} panels, with {candidates:,.0f} candidates on average. "
        "The intervals of diversity and health come from the spread between panels.",
    ]
    if relevant(study.ratings)[study.ratings.tried].all():
        method.append("Nobody in this data dislikes anything, so precision is always 100% and tells nothing.")
    panel_of = np.repeat(np.arange(len(panels)), [len(panel.cases) for panel in panels])
    return _result(scores, people_of(sample.folds), panel_of, method)


def _panels(study: Study) -> tuple[list[Panel], int]:
    """Return the panels, and how many cases they were drawn from."""
    dinners = study.catalog.keys[Dishes.of(study.catalog).dinners]
    splits = [Split(*(r.take(r.tried & np.isin(r.keys, dinners)) for r in split)) for split in study.folds]
    each = max(FEWEST_PEOPLE, ceil(PANEL * study.effort))
    random, panels, available = study.random("panels"), [], 0
    for fold, split in enumerate(splits):
        cases = cases_of(split, lambda case: len(case.known) + len(case.held) >= SIZE)
        available += len(cases)
        drawn = [cases[n] for n in random.permutation(len(cases))]
        # Taste comes from all that the person rated in training, dinner or not.
        known = study.folds[fold].train.histories()
        for start in range(0, min(each, len(drawn)), PANEL):
            # Every panel is full, whatever the effort, so that the number of candidates stays the same.
            panel = (drawn[start:] + drawn[:start])[:PANEL]
            keys = np.unique(np.concatenate([part.keys for c in panel for part in (c.known, c.held)]))
            tested = drawn[start : min(start + PANEL, each)]
            served = [c._replace(known=known[c.rater]) for c in tested if len(keys) - len(c.known) >= SIZE]
            if served:
                panels.append(Panel(fold, served, some_recipes(study.catalog, study.catalog.positions(keys))))
    needs = f"who have each rated {SIZE} dinners, and left {SIZE} of the others' unrated"
    require_people(len({case.rater for panel in panels for case in panel.cases}), needs)
    return panels, available


def _score_cases(
    catalog: Catalog, counts: Floats, tastes: Sequence[tuple[Case, Floats]], seed: int
) -> Scores:
    return np.array([_score_case(catalog, counts, case, taste, seed) for case, taste in tastes])


def _score_case(catalog: Catalog, counts: Floats, case: Case, taste: Floats, seed: int) -> Scores:
    eligible = ~np.isin(catalog.keys, case.known.keys[case.known.tried])
    objectives = [Objective.of(catalog, Weights.preset(name), taste, counts) for name in PRESETS]
    picked = [
        [list(bundle.values()) for bundle in islice(bundles(Problem(objective, SIZE, eligible)), COUNTS[-1])]
        for objective in objectives
    ]
    shuffled = np.random.default_rng([seed, case.rater, *case.held.keys]).permutation(
        np.flatnonzero(eligible)
    )
    most = min(len(shuffled) // SIZE, COUNTS[-1]) * SIZE
    for rows in shuffled[:most], shuffled[top(counts[shuffled].astype(np.float64), most)]:
        picked.append(rows.reshape(-1, SIZE).tolist())

    rated = catalog.positions(case.held.keys)
    liked = rated[relevant(case.held)]
    scores: list[list[float]] = []
    for weeks in picked:
        terms = [objectives[0].report(week).terms for week in weeks]
        for k in COUNTS:
            listed = np.unique(weeks[:k])
            means = [fmean(of[term] for of in terms[:k]) for term in ("diversity", "health")]
            found, by_chance = recall(listed, liked), len(listed) / len(shuffled)
            scores.append(
                [rated_precision(listed, liked, rated), found, *means, len(listed), found - by_chance]
            )
    return np.array(scores).reshape(len(PLANNERS), len(COUNTS), len(METRICS))


def _result(scores: Scores, people: NDArray[np.int64], panels: NDArray[np.intp], method: list[str]) -> Result:
    def column(metric: Metric, planner: str, k: int = 10) -> Scores:
        return scores[:, PLANNERS.index(planner), COUNTS.index(k), METRICS.index(metric)]

    def groups(metric: Metric) -> NDArray[np.integer]:
        return people if metric in (PRECISION, RECALL, LIFT) else panels

    def estimate(metric: Metric, planner: str, k: int = 10) -> Estimate:
        return (mean if metric in (RECIPES, LIFT) else share)(column(metric, planner, k), groups(metric))

    def finding(source: str, claim: str, metric: Metric, higher: str, lower: str) -> Finding:
        gap = Metric(metric.name, f"{metric.title} of {higher} less {lower}", "+.2%")
        return Finding.above_zero(
            source, claim, gap, mean(column(metric, higher) - column(metric, lower), groups(metric))
        )

    def rival(metric: Metric, preset: str, sign: int) -> str:
        others = (other for other in PRESETS if other != preset)
        return max(others, key=lambda other: sign * estimate(metric, other).value)

    def plot(metric: Metric) -> Plot:
        ours = Series("this data", [(planner, estimate(metric, planner)) for planner in PLANNERS])
        theirs = [(preset, Estimate(papers.BUNDLES[10, preset][metric.name])) for preset in PRESETS]
        return Plot(f"{metric.title} of ten bundles", metric, [ours, Series("the paper", theirs, True)])

    rows = [
        Row(
            (k, planner),
            {metric.name: estimate(metric, planner, k) for metric in METRICS},
            papers.BUNDLES.get((k, planner), {}),
            planner in BASELINES,
        )
        for k in COUNTS
        for planner in PLANNERS
    ]
    findings = [
        finding(NIELSEN, "Health gives the healthiest bundles", HEALTH, "Health", rival(HEALTH, "Health", 1)),
        finding(NIELSEN, "Pop gives the least healthy bundles", HEALTH, rival(HEALTH, "Pop", -1), "Pop"),
        finding(NIELSEN, "Div gives the most diverse bundles", DIVERSITY, "Div", rival(DIVERSITY, "Div", 1)),
        finding(NIELSEN, "Health costs some diversity", DIVERSITY, "Equal", "Health"),
        *(
            Finding.above_zero(
                BASELINE, f"{name} picks liked dinners more often than chance", LIFT, estimate(LIFT, name)
            )
            for name in ("Eapp", "Equal")
        ),
    ]
    table = Table("Bundles by preset", ("k", "preset"), METRICS, rows)
    return Result("bundles", "Bundles", method, table, [plot(metric) for metric in METRICS[:4]], findings)
