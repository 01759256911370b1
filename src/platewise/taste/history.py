"""What people think of recipes, in the one form that every model reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Keys = NDArray[np.int64]
Rows = NDArray[np.intp]

#: The papers rate from 1 to 4, and their learning rates assume it.
PAPER_SCALE = (1.0, 4.0)


def to_unit(stars: ArrayLike, low: ArrayLike, high: ArrayLike) -> Floats:
    """Rescale ratings so that the worst is 0 and the best is 1."""
    return (np.subtract(stars, low) / np.subtract(high, low)).astype(np.float32)


def to_scale(values: Floats, scale: tuple[float, float]) -> Floats:
    low, high = scale
    return low + values * np.float32(high - low)


def affinity_of(values: Floats) -> Floats:
    """Return how hard ratings pull lookalikes up or push them down. A middling one still shows interest."""
    return np.interp(values, [0, 0.25, 0.5, 0.75, 1], [-1, -0.6, 0.4, 0.9, 1]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Opinions:
    """Parallel arrays, with one entry for each recipe of each person."""

    #: The store's keys of the recipes.
    keys: Keys = field(default_factory=lambda: np.empty(0, np.int64))
    #: Ratings from 0 to 1. NaN where there are only likes or events.
    values: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    #: About 1 for a liked recipe, near 0 for a glance, down to -1 for a hated one.
    affinity: Floats = field(default_factory=lambda: np.empty(0, np.float32))

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def stated(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.values)

    @property
    def tried(self) -> NDArray[np.bool_]:
        """Rated, liked or cooked, and so no discovery. A recipe that was only viewed still is one."""
        return self.stated | (self.affinity >= 0.5)

    @property
    def appreciation(self) -> Floats:
        """The rating, or what the events suggest where there is none."""
        return np.where(self.stated, self.values, np.clip(0.5 + self.affinity / 2, 0, 1))


@dataclass(frozen=True, eq=False)
class History(Opinions):
    """One person's opinions."""

    #: Who this is in `Ratings.raters`, if anybody: the papers' models treat newcomers apart.
    rater: int | None = None

    @classmethod
    def of(
        cls, stars: Mapping[int, float], scale: tuple[float, float] = (1, 5), rater: int | None = None
    ) -> Self:
        """Build a history from ratings by recipe key."""
        values = to_unit(list(stars.values()), *scale)
        return cls(np.array(list(stars), dtype=np.int64), values, affinity_of(values), rater)

    def take(self, chosen: NDArray[np.bool_] | Rows) -> Self:
        return type(self)(self.keys[chosen], self.values[chosen], self.affinity[chosen], self.rater)


@dataclass(frozen=True, eq=False)
class Ratings(Opinions):
    """Many people's opinions."""

    raters: Keys = field(default_factory=lambda: np.empty(0, np.int64))

    @classmethod
    def of(
        cls, raters: ArrayLike, keys: ArrayLike, stars: ArrayLike, scale: tuple[float, float] = (1, 5)
    ) -> Self:
        """Build ratings from columns. A row whose stars are NaN is a like."""
        values = to_unit(stars, *scale)
        affinity = affinity_of(np.nan_to_num(values, nan=1))
        return cls(np.asarray(keys, dtype=np.int64), values, affinity, np.asarray(raters, dtype=np.int64))

    @classmethod
    def joined(cls, histories: Sequence[History]) -> Self:
        """Each history's place among these, of which there is at least one, is its rater."""
        keys, values, affinity = zip(
            *[(one.keys, one.values, one.affinity) for one in histories], strict=True
        )
        raters = np.repeat(np.arange(len(keys)), list(map(len, keys)))
        return cls(np.concatenate(keys), np.concatenate(values), np.concatenate(affinity), raters)

    def take(self, chosen: NDArray[np.bool_] | Rows) -> Self:
        return type(self)(self.keys[chosen], self.values[chosen], self.affinity[chosen], self.raters[chosen])

    def histories(self) -> dict[int, History]:
        ordered = self.take(np.argsort(self.raters, kind="stable"))
        raters, starts = np.unique(ordered.raters, return_index=True)
        bounds = [*starts.tolist(), len(self)]
        return {
            rater: History(ordered.keys[a:b], ordered.values[a:b], ordered.affinity[a:b], rater)
            for rater, a, b in zip(raters.tolist(), bounds, bounds[1:], strict=False)
        }

    @property
    def mean(self) -> float:
        """The mean appreciation, or the middle of the scale where nothing is rated."""
        return float(self.appreciation.mean(dtype=np.float64)) if len(self) else 0.5
