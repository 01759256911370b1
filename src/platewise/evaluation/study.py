"""The data, samples and trained models that the evaluations of one run share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.catalog.texts import Texts
from platewise.evaluation.results import TooLittleDataError
from platewise.evaluation.splits import Case, Split, cases_of, five_folds, people_of
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.history import Ratings, Rows
from platewise.taste.model import Arrays, TasteModel

T = TypeVar("T")

#: With fewer, an interval says nothing.
FEWEST_PEOPLE = 5
#: Of more ratings than this, at an effort of 1, a sample of people stands for all.
MOST_RATINGS = 250_000
#: A history of this length doubles the work of a case.
_LONG_HISTORY = 50


class Runner(Protocol):
    def __call__(self, doing: str, function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> list[T]:
        """Call a function with each tuple of arguments, anywhere, and return the results in order."""


class Sample(NamedTuple):
    #: The cases of each split.
    folds: list[list[Case]]
    out_of: int

    @property
    def cases(self) -> list[Case]:
        return [case for cases in self.folds for case in cases]

    def describe(self) -> str:
        people = people_of(self.folds)
        drawn = "all" if len(people) == self.out_of else f"a random sample of {len(people):,} of the"
        return (
            f"Tested on {drawn} {self.out_of:,} cases, from {len(np.unique(people)):,} people. "
            "A case is one person in one split."
        )


@dataclass(frozen=True, eq=False)
class Study:
    whole_catalog: Catalog
    whole_ratings: Ratings
    run: Runner
    seed: int = 0
    #: Multiplies the size of every sample.
    effort: float = 1
    #: Recommend from recipes that nobody has rated too.
    all_recipes: bool = False
    #: The split at a moment, and that moment in words, if the ratings have times.
    by_time: tuple[Split, str] | None = None
    _trained: dict[tuple[type[TasteModel], Ratings], Arrays] = field(default_factory=dict)

    @cached_property
    def ratings(self) -> Ratings:
        every = self.whole_ratings.take(self.whole_catalog.positions(self.whole_ratings.keys) >= 0)
        raters, counts = np.unique(every.raters, return_counts=True)
        order = self.random("people").permutation(len(raters))
        before = counts[order].cumsum() - counts[order]
        return every.take(np.isin(every.raters, raters[order[before < MOST_RATINGS * max(self.effort, 1)]]))

    @cached_property
    def catalog(self) -> Catalog:
        if self.all_recipes:
            return self.whole_catalog
        return some_recipes(self.whole_catalog, self.whole_catalog.positions(np.unique(self.ratings.keys)))

    @cached_property
    def folds(self) -> list[Split]:
        return five_folds(self.ratings, self.seed)

    def narrowed(self, ratings: Ratings) -> Ratings:
        """Keep what the study's people say of the study's recipes."""
        ours = np.isin(ratings.raters, self.ratings.raters)
        return ratings.take(ours & (self.catalog.positions(ratings.keys) >= 0))

    def describe(self) -> str:
        def sizes(ratings: Ratings) -> str:
            people, recipes = len(np.unique(ratings.raters)), len(np.unique(ratings.keys))
            return f"{len(ratings):,} ratings or likes of {recipes:,} recipes by {people:,} people"

        text = f"The data has {len(self.whole_catalog):,} recipes, and {sizes(self.whole_ratings)}."
        if len(self.ratings) < len(self.whole_ratings):
            text += f" A sample stands for them: {sizes(self.ratings)}."
        return text

    def random(self, purpose: str) -> np.random.Generator:
        """Each purpose has its own stream, so an evaluation gives the same alone as among others."""
        return np.random.default_rng([self.seed, *purpose.encode()])

    def sample(
        self, splits: Sequence[Split], usable: Callable[[Case], bool], size: int, needs: str
    ) -> Sample:
        """Draw about `size` cases, or fewer where histories are long."""
        cases = [(n, case) for n, split in enumerate(splits) for case in cases_of(split, usable)]
        require_people(len({case.rater for _, case in cases}), needs)
        order = self.random("cases").permutation(len(cases))
        work = np.cumsum([1 + len(cases[n][1].known) // _LONG_HISTORY for n in order])
        count = max(int(np.count_nonzero(work <= ceil(size * self.effort))), FEWEST_PEOPLE * len(splits))
        folds: list[list[Case]] = [[] for _ in splits]
        for fold, case in (cases[n] for n in np.sort(order[:count])):
            folds[fold].append(case)
        return Sample(folds, len(cases))

    def trained(self, kinds: Sequence[type[TasteModel]], splits: Sequence[Split]) -> list[list[Arrays]]:
        """Return what each model learns from each split's training ratings."""
        # Doc2Vec's lists owe nothing to other people's ratings, so one training serves every split.
        wanted = [[(kind, _NO_RATINGS if kind is Doc2Vec else s.train) for s in splits] for kind in kinds]
        missing = list(dict.fromkeys(key for keys in wanted for key in keys if key not in self._trained))
        calls = [(kind, self.catalog, ratings, self.seed) for kind, ratings in missing]
        self._trained.update(zip(missing, self.run("Training models", _learn, calls), strict=True))
        return [[self._trained[key] for key in keys] for keys in wanted]


_NO_RATINGS = Ratings()


def require_people(count: int, needs: str) -> None:
    if count < FEWEST_PEOPLE:
        raise TooLittleDataError(
            f"It needs at least {FEWEST_PEOPLE} people {needs}, and the data has {count or 'none'}. "
            "Add ratings with `platewise import-ratings`."
        )


def some_recipes(catalog: Catalog, rows: Rows) -> Catalog:
    """Return a catalogue of these ascending positions, which is less to score and to send to a worker."""
    columns = {part.name: getattr(catalog, part.name) for part in fields(catalog) if part.name != "table"}
    chosen: dict[str, Any] = {
        name: Texts.of(column[row] for row in rows) if isinstance(column, Texts) else column[rows]
        for name, column in columns.items()
    }
    return replace(catalog, **chosen)


def _learn(kind: type[TasteModel], catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
    return kind.fit(catalog, ratings, seed).arrays
