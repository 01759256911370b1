"""Top-k lists for held-out cases, which the ranking and re-ranking evaluations both score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.evaluation.splits import Split, people_of, relevant
from platewise.evaluation.study import Sample, Study
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.model import Arrays, TasteModel, pick

CASES = 8000
_CASES_IN_A_TASK = 1000


class Chance(TasteModel):
    """Random lists. Each depends on the seed and the history alone, and not on where it is made."""

    name = "random"
    fsa_price = 0

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        return {"seed": np.array(str(seed))}

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        random = np.random.default_rng([int(self.arrays["seed"].item()), history.rater or 0, *history.keys])
        return pick(random.random(len(self.catalog), np.float32), rows)


class Lister(NamedTuple):
    kind: type[TasteModel]
    health: float = 0
    #: Doc2Vec starts from every rated recipe, as in its paper, and not only from liked ones.
    any_rating: bool = False


class Lists(NamedTuple):
    """Each has one entry for each case of the sample."""

    sample: Sample
    people: NDArray[np.int64]
    wanted: list[Rows]
    made: dict[Lister, list[Rows]]

    @classmethod
    def make(cls, study: Study, splits: Sequence[Split], listers: Sequence[Lister], k: int) -> "Lists":
        needs = "who have rated two recipes or more, and liked one"
        sample = study.sample(splits, lambda case: bool(relevant(case.held).any()), CASES, needs)
        trained = study.trained([lister.kind for lister in listers], splits)
        calls = [
            (lister, study.catalog, arrays, [case.known for case in cases[at : at + _CASES_IN_A_TASK]], k)
            for lister, by_split in zip(listers, trained, strict=True)
            for arrays, cases in zip(by_split, sample.folds, strict=True)
            for at in range(0, len(cases), _CASES_IN_A_TASK)
        ]
        made: dict[Lister, list[Rows]] = {lister: [] for lister in listers}
        for call, lists in zip(calls, study.run("Recommending", _recommend, calls), strict=True):
            made[call[0]] += lists
        wanted = [study.catalog.positions(case.held.keys[relevant(case.held)]) for case in sample.cases]
        return cls(sample, people_of(sample.folds), wanted, made)

    def scores(
        self, lister: Lister, metric: Callable[[Rows, Rows, int], float], k: int
    ) -> NDArray[np.float64]:
        return np.array([metric(*pair, k) for pair in zip(self.made[lister], self.wanted, strict=True)])


def describe_candidates(study: Study) -> str:
    which = "whether rated or not" if study.all_recipes else "those that somebody rated"
    return (
        f"Lists are drawn from {len(study.catalog):,} recipes, {which}. A hit is a held-back recipe that the "
        "person liked, cooked, or rated at least 3 of 4 stars (4 of 5)."
    )


def _recommend(
    lister: Lister, catalog: Catalog, arrays: Arrays, known: Sequence[History], k: int
) -> list[Rows]:
    model = lister.kind(catalog, arrays)
    if lister.any_rating and isinstance(model, Doc2Vec):
        model.liked_from = 0
    return [ranked.positions for ranked in model.top_many(known, k, health=lister.health)]
