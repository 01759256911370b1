"""What every taste model can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, History, Ratings, Rows

#: All that a model has learned. It names recipes by key and foods by name, so it outlives a catalogue.
Arrays = Mapping[str, NDArray[Any]]
Mask = NDArray[np.bool_]

WORST_FSA = 12


class Ranked(NamedTuple):
    """Catalogue positions, best first, and the model's own scores for them."""

    positions: Rows
    scores: Floats


class TasteModel(ABC):
    """Learned arrays, bound to one catalogue, which may have changed since they were learned.

    Models score from a history, so a newcomer and a rating made a second ago need no retraining.
    """

    name: ClassVar[str]
    #: The score that one FSA point is worth at a health setting of 0.5.
    fsa_price: float

    def __init__(self, catalog: Catalog, arrays: Arrays) -> None:
        self.catalog = catalog
        self.arrays = arrays

    @classmethod
    @abstractmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        """Learn from ratings of recipes that are all in the catalogue. There may be none."""

    @classmethod
    def fit(cls, catalog: Catalog, ratings: Ratings, seed: int = 0) -> Self:
        return cls(catalog, cls.learn(catalog, ratings.take(catalog.positions(ratings.keys) >= 0), seed))

    @abstractmethod
    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        """Return the expected rating, from 0 to 1, of the recipes at these positions, or of all."""

    def score(self, history: History, rows: Rows | None = None) -> Floats:
        """Return one finite score for each recipe, even with no history. Higher is better."""
        return self.predict(history, rows)

    def top(self, history: History, k: int, *, allowed: Mask | None = None, health: float = 0) -> Ranked:
        """Return the k best allowed recipes that the person has not tried.

        They are ordered by (1 - health) * score - health * fsa_price * FSA, then by position.
        """
        rows = self.untried([history], allowed)
        return self.best(rows, self.score(history)[rows], k, health)

    def top_many(
        self, histories: Sequence[History], k: int, *, allowed: Mask | None = None, health: float = 0
    ) -> list[Ranked]:
        return [self.top(history, k, allowed=allowed, health=health) for history in histories]

    def located(self, history: History) -> tuple[History, Rows]:
        """Return the part of a history that the catalogue holds, and its positions."""
        rows = self.catalog.positions(history.keys)
        return history.take(rows >= 0), rows[rows >= 0]

    def untried(self, histories: Sequence[History], allowed: Mask | None) -> Rows:
        open_ = np.ones(len(self.catalog), np.bool_) if allowed is None else allowed.copy()
        for known, rows in map(self.located, histories):
            open_[rows[known.tried]] = False
        return np.flatnonzero(open_)

    def best(self, rows: Rows, scores: Floats, k: int, health: float) -> Ranked:
        worth = scores - self.health_cost(rows, health)
        close = np.arange(len(rows))
        if k < len(rows):
            close = np.flatnonzero(worth >= np.partition(worth, -k)[-k])
        order = close[np.lexsort((rows[close], -scores[close], -worth[close]))[:k]]
        return Ranked(rows[order], scores[order])

    def health_cost(self, rows: Rows, health: float) -> Floats:
        # Just short of a health of 1, so that taste still orders recipes with the same FSA score.
        return self._fsa[rows] * np.float32(self.fsa_price * health / max(1 - health, 1e-3))

    @cached_property
    def _fsa(self) -> Floats:
        return np.nan_to_num(self.catalog.fsa, nan=WORST_FSA)

    def by_position(self, keys: str, values: str) -> Floats:
        """Lay a learned column out over the catalogue, with 0 for recipes that it lacks."""
        rows = self.catalog.positions(self.arrays[keys])
        column = np.zeros(len(self.catalog), np.float32)
        column[rows[rows >= 0]] = self.arrays[values][rows >= 0]
        return column


def pick(column: Floats, rows: Rows | None) -> Floats:
    return column if rows is None else column[rows]
