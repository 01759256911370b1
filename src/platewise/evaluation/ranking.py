"""How well each model finds the recipes that people go on to like: nDCG, recall and coverage."""

from contextlib import suppress

from platewise.evaluation.intervals import Estimate, coverage, mean, share
from platewise.evaluation.lists import Chance, Lister, Lists, describe_candidates
from platewise.evaluation.metrics import ndcg, recall
from platewise.evaluation.results import (
    BASELINE,
    Finding,
    Metric,
    Plot,
    Result,
    Row,
    Series,
    Table,
    TooLittleDataError,
)
from platewise.evaluation.splits import Split
from platewise.evaluation.study import Study
from platewise.taste.hybrid import Hybrid
from platewise.taste.model import TasteModel
from platewise.taste.popular import Popular
from platewise.taste.registry import MODELS
from platewise.taste.svd import Svd

K = 20
NDCG, RECALL, COVERAGE, LEAD = METRICS = (
    Metric("ndcg", f"nDCG@{K}"),
    Metric("recall", f"Recall@{K}"),
    Metric("coverage", "Coverage", ".1%"),
    Metric("ndcg_lead", "Lead over popular", "+.4f"),
)
BASELINES = Lister(Popular), Lister(Chance)
LISTERS = [*(Lister(kind) for kind in reversed(MODELS.values()) if kind is not Popular), *BASELINES]


def evaluate(study: Study) -> Result:
    lists, split = _lists(study)
    gains = {lister.kind: lists.scores(lister, ndcg, K) for lister in LISTERS}

    def estimates(lister: Lister) -> dict[str, Estimate]:
        found = {
            NDCG.name: share(gains[lister.kind], lists.people),
            RECALL.name: share(lists.scores(lister, recall, K), lists.people),
            COVERAGE.name: coverage(lists.made[lister], len(study.catalog)),
        }
        if lister.kind is not Popular:
            found[LEAD.name] = mean(gains[lister.kind] - gains[Popular], lists.people)
        return found

    rows = [Row((lister.kind.name,), estimates(lister), baseline=lister in BASELINES) for lister in LISTERS]
    claims: dict[str, tuple[type[TasteModel], type[TasteModel]]] = {
        "The hybrid beats the most-rated list": (Hybrid, Popular),
        "svd beats the most-rated list": (Svd, Popular),
        "svd beats random lists": (Svd, Chance),
    }
    gap = LEAD._replace(title=f"Difference in {NDCG.title}")
    findings = [
        Finding.above_zero(BASELINE, claim, gap, mean(gains[first] - gains[second], lists.people))
        for claim, (first, second) in claims.items()
    ]
    plots = [
        Plot(m.title, m, [Series("this data", [(str(row.labels[0]), row.estimates[m.name]) for row in rows])])
        for m in (NDCG, COVERAGE)
    ]
    method = [
        f"{split} {describe_candidates(study)} Coverage is the share of them that is in any list.",
        lists.sample.describe(),
    ]
    table = Table(f"Lists of {K}", ("model",), METRICS, rows)
    return Result("ranking", "Ranking", method, table, plots, findings)


def _lists(study: Study) -> tuple[Lists, str]:
    """Return the lists, and how the ratings were split for them."""
    why = "The ratings have no times to split by"
    if study.by_time:
        split, moment = study.by_time
        with suppress(TooLittleDataError):
            lists = Lists.make(study, [Split(*map(study.narrowed, split))], LISTERS, K)
            return (
                lists,
                f"The split is by time: models learn from before {moment}, and are tested on the rest.",
            )
        why = f"Too few people rated both before and after {moment} for a split by time"
    return Lists.make(
        study, study.folds, LISTERS, K
    ), f"{why}, so each person's recipes are dealt into five folds."
