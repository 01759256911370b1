"""Whether the food pyramid, FSA and WHO scores agree about recipes (Nielsen et al. 2018)."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.evaluation import papers
from platewise.evaluation.intervals import correlation, mean, share
from platewise.evaluation.results import (
    NIELSEN,
    Finding,
    Metric,
    Plot,
    Result,
    Row,
    Series,
    Table,
    TooLittleDataError,
)
from platewise.evaluation.study import Study
from platewise.health.pyramid import DINNER, ORIGINAL, pyramid_score
from platewise.planning.dishes import Dishes

FEWEST_RECIPES = 10
#: A correlation nearer to 0 than this counts as none.
NEGLIGIBLE = 0.1

PEARSON, SPEARMAN, GAP = METRICS = (
    Metric("pearson", "Pearson", "+.3f"),
    Metric("spearman", "Spearman", "+.3f"),
    Metric("difference", "First less second", "+.3f"),
)
MEAN = Metric("mean", "Mean score", ".3f")

Scores = dict[str, NDArray[np.float64]]


def evaluate(study: Study) -> Result:
    catalog = study.whole_catalog
    scores = scores_of(catalog)
    scored = ~np.isnan(list(scores.values())).any(axis=0)
    if (count := int(scored.sum())) < FEWEST_RECIPES:
        raise TooLittleDataError(
            f"It needs at least {FEWEST_RECIPES} recipes whose nutrients are known, and the data has "
            f"{count or 'none'}. Add recipes with `platewise import`."
        )
    dinners = scored & Dishes.of(catalog).dinners
    groups = {"all": scored} | ({"dinners": dinners} if dinners.sum() >= FEWEST_RECIPES else {})
    rows = [
        row
        for group, chosen in groups.items()
        for row in _rows(
            group, {name: values[chosen] for name, values in scores.items()}, study.random(group)
        )
    ]
    table = Table("Agreement across recipes", ("recipes", "first", "second"), METRICS, rows)
    method = [
        "Each score is put on a scale from 0 to 1 (best), which turns the FSA score round. The dinner "
        "pyramid has the paper's recalculated targets, and the week pyramid its original ones. A difference "
        "whose interval leaves out 0 passes a paired t-test at p < 0.05. A shuffled score shows chance.",
        f"Measured on the {count:,} recipes that have all four scores, {dinners.sum():,} of them dinners.",
    ]
    pairs = [
        Series(
            group, [(" and ".join(p), table.row(group, *p).estimates[PEARSON.name]) for p in papers.AGREEMENT]
        )
        for group in groups
    ]
    by_fsa = [
        Series(
            name, [(float(fsa), share(scores[name][scored & (catalog.fsa == fsa)])) for fsa in range(4, 13)]
        )
        for name in scores
        if name != "FSA"
    ]
    plots = [
        Plot("Correlation of each pair", PEARSON, pairs),
        Plot("The other scores by FSA score", MEAN, by_fsa, "FSA score (4 is best)"),
    ]
    return Result("health", "Health scores", method, table, plots, _findings(table, list(groups)))


def scores_of(catalog: Catalog) -> Scores:
    """Return each score from 0 to 1 (best), with NaN where it is unknown."""
    grams = np.where(catalog.coverage[:, None] > 0, catalog.pyramid_g, np.nan)
    return {
        "WHO": catalog.who.astype(np.float64) / 7,
        "FSA": (12 - catalog.fsa.astype(np.float64)) / 8,
        "dinner pyramid": pyramid_score(grams, DINNER),
        "week pyramid": pyramid_score(grams, ORIGINAL),
    }


def _rows(group: str, scores: Scores, random: np.random.Generator) -> list[Row]:
    scores = scores | {"shuffled FSA": random.permutation(scores["FSA"])}
    rows = []
    for pair in (*papers.AGREEMENT, ("WHO", "shuffled FSA")):
        first, second = (scores[name] for name in pair)
        estimates = {
            PEARSON.name: correlation(first, second),
            SPEARMAN.name: correlation(first, second, ranked=True),
        }
        if pair in papers.AGREEMENT:
            rows.append(
                Row((group, *pair), estimates | {GAP.name: mean(first - second)}, papers.AGREEMENT[pair])
            )
        else:
            rows.append(Row((group, *pair), estimates, baseline=True))
    return rows


def _findings(table: Table, groups: list[str]) -> list[Finding]:
    of = {pair: table.row("all", *pair).estimates for pair in papers.AGREEMENT}
    pyramids = of["dinner pyramid", "week pyramid"]
    findings = [
        Finding.above_zero(NIELSEN, "The WHO and FSA scores agree", PEARSON, of["WHO", "FSA"][PEARSON.name]),
        Finding.above_zero(NIELSEN, "The two pyramid scores agree", PEARSON, pyramids[PEARSON.name]),
        Finding.above_zero(
            NIELSEN, "The dinner pyramid runs higher than the week's", GAP, pyramids[GAP.name]
        ),
    ]
    for group, name in product(groups, ("FSA", "WHO")):
        among = "Among dinners, the" if group == "dinners" else "The"
        claim = f"{among} dinner pyramid is uncorrelated with the {name} score (within ±{NEGLIGIBLE})"
        found = table.row(group, name, "dinner pyramid").estimates[PEARSON.name]
        within = found.low > -NEGLIGIBLE and found.high < NEGLIGIBLE
        beyond = found.low > NEGLIGIBLE or found.high < -NEGLIGIBLE
        findings.append(Finding.judged(NIELSEN, claim, PEARSON, found, holds=within, fails=beyond))
    return findings
