"""What putting healthier recipes first costs in accuracy: MAP@k and FSA@k (Nezis et al. 2018)."""

import numpy as np

from platewise.evaluation import papers
from platewise.evaluation.intervals import mean, share
from platewise.evaluation.lists import Chance, Lister, Lists, describe_candidates
from platewise.evaluation.metrics import average_precision, mean_at
from platewise.evaluation.results import BASELINE, NEZIS, Finding, Metric, Plot, Result, Row, Series, Table
from platewise.evaluation.study import Study
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.hybrid import Hybrid
from platewise.taste.popular import Popular

LENGTHS = (5, 10, 15)
MAP, FSA, LISTED = Metric("map", "MAP@k"), Metric("fsa", "FSA@k", ".2f"), Metric("listed", "Listed", ".1f")

RANDOM, POPULAR = Lister(Chance), Lister(Popular)
BY_SIMILARITY, BY_FSA = (Lister(Doc2Vec, health, any_rating=True) for health in (0, 1))
DIAL = [Lister(Hybrid, health) for health in (0, 0.25, 0.5, 0.75, 1)]
#: Each with its model and order.
LISTERS = {
    BY_SIMILARITY: ("doc2vec, any rating", "similarity"),
    BY_FSA: ("doc2vec, any rating", "FSA"),
    Lister(Doc2Vec): ("doc2vec", "similarity"),
    Lister(Doc2Vec, 1): ("doc2vec", "FSA"),
    **{lister: ("hybrid", f"health {lister.health:g}") for lister in DIAL},
    POPULAR: ("popular", None),
    RANDOM: ("random", None),
}


def evaluate(study: Study) -> Result:
    lists, fsa = Lists.make(study, study.folds, list(LISTERS), LENGTHS[-1]), study.catalog.fsa
    scores = {
        (lister, k): {
            MAP: lists.scores(lister, average_precision, k),
            FSA: np.array([mean_at(listed, fsa, k) for listed in made]),
            LISTED: np.array([min(len(listed), k) for listed in made], dtype=np.float64),
        }
        for k in LENGTHS
        for lister, made in lists.made.items()
    }
    rows = {
        (lister, k): Row(
            (k, *LISTERS[lister]),
            {m.name: (share if m is MAP else mean)(values, lists.people) for m, values in by_metric.items()},
            papers.RERANKING[k, str(LISTERS[lister][1])] if lister.any_rating else {},
            lister in (RANDOM, POPULAR),
        )
        for (lister, k), by_metric in scores.items()
    }

    def finding(source: str, claim: str, metric: Metric, higher: Lister, lower: Lister) -> Finding:
        gap = mean(scores[higher, 10][metric] - scores[lower, 10][metric], lists.people)
        title = f"Difference in {metric.title.replace('@k', '@10')}"
        return Finding.above_zero(source, claim, Metric(metric.name, title, f"+{metric.style}"), gap)

    def curve(name: str, *listers: Lister) -> Series:
        each = [rows[lister, 10].estimates for lister in listers]
        return Series(name, [(of[FSA.name].value, of[MAP.name]) for of in each], len(listers) == 1)

    def by_length(name: str, lister: Lister) -> Series:
        return Series(name, [(k, rows[lister, k].estimates[FSA.name]) for k in LENGTHS], lister is RANDOM)

    findings = [
        finding(NEZIS, "FSA order makes the top ten healthier", FSA, BY_SIMILARITY, BY_FSA),
        finding(NEZIS, "FSA order costs some accuracy", MAP, BY_SIMILARITY, BY_FSA),
        finding(BASELINE, "doc2vec beats random lists", MAP, BY_SIMILARITY, RANDOM),
        finding(BASELINE, "doc2vec beats the most-rated list", MAP, BY_SIMILARITY, POPULAR),
        finding(
            BASELINE, "The hybrid at health 0.5 is healthier than doc2vec in FSA order", FSA, BY_FSA, DIAL[2]
        ),
        finding(
            BASELINE, "The hybrid at health 0.5 is more accurate than doc2vec", MAP, DIAL[2], BY_SIMILARITY
        ),
    ]
    curves = [curve("hybrid, health 0 to 1", *DIAL), curve("doc2vec, both orders", BY_SIMILARITY, BY_FSA)]
    lines = {
        "doc2vec, similarity": BY_SIMILARITY,
        "doc2vec, FSA": BY_FSA,
        "hybrid, health 0.5": DIAL[2],
        "random": RANDOM,
    }
    plots = [
        Plot(
            "Accuracy against health, for ten recipes",
            MAP._replace(title="MAP@10"),
            [*curves, curve("popular", POPULAR), curve("random", RANDOM)],
            "FSA@10 (4 is best)",
        ),
        Plot("FSA score by the length of the list", FSA, [by_length(*line) for line in lines.items()], "k"),
    ]
    method = [
        "Each person's recipes are dealt into five folds. doc2vec pools the two nearest recipes of each one "
        "that the person liked or, as in the paper, gave any rating, and sorts the pool by similarity or by "
        "FSA score, from 4 (best) to 12. A short history gives a pool of fewer than k, which no order can "
        f"make healthier: Listed is the mean length. {describe_candidates(study)}",
        lists.sample.describe(),
    ]
    table = Table("Accuracy and health", ("k", "model", "order"), (MAP, FSA, LISTED), [*rows.values()])
    return Result("reranking", "Re-ranking for health", method, table, plots, findings)
