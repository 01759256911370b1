"""The score of a week. BOBO, the search and the report all go through `Objective._parts`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import TIERS
from platewise.health.pyramid import pyramid_score
from platewise.planning.dishes import Dishes
from platewise.planning.likeness import Likeness
from platewise.planning.needs import nutrient_score
from platewise.planning.rows import SparseRows
from platewise.planning.weights import Weights

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

#: The perishables part is 0 once a week leaves this many different packs open for each dinner.
_PACKS_A_DINNER = 3
#: The unlikeness part is 0 once two dinners of the week are this alike on average.
_MONOTONY = 0.6
#: Columns scored at a time, so that the work stays in the processor's cache.
_CHUNK = 8192


def _pyramid(grams: Floats, _size: int) -> Floats:
    return pyramid_score(grams.transpose(*range(1, grams.ndim), 0))


def _nutrients(excess: Floats, size: int) -> Floats:
    return nutrient_score(excess * (1 / size))


#: The parts that follow from a week's summed amounts, each with its rows of `Dishes.amounts`.
_POOLED = {"pyramid": (slice(len(TIERS)), _pyramid), "nutrients": (slice(len(TIERS), None), _nutrients)}


@dataclass(frozen=True)
class Scored:
    score: float
    terms: dict[str, float]


@dataclass(frozen=True, eq=False)
class Objective:
    """A weighted sum of parts, each a function of sums over the week's recipes.

        own parts    mean over the week of a figure that each recipe has by itself
        pyramid      `pyramid_score` of the week's grams
        nutrients    `nutrient_score` of the week's mean portion
        unlikeness   1 - the mean likeness of two dinners / 0.6;
                 in the thesis, the sum over ordered pairs of (1 - likeness) / n²
        perishables  1 - different packs left open / 3n

    Sums can be updated, so every replacement of every dinner is scored in one pass.
    """

    weights: Weights
    own: Mapping[str, NDArray[np.floating] | NDArray[np.bool_]]
    #: The weighted sum of each recipe's own parts.
    merit: Floats
    amounts: Floats
    likeness: Likeness
    open_packs: SparseRows | None

    @classmethod
    def of(
        cls,
        catalog: Catalog,
        weights: Weights,
        taste: NDArray[np.floating],
        counts: NDArray[np.number] | None = None,
        staleness: Mapping[int, float] | None = None,
        prices: NDArray[np.floating] | None = None,
    ) -> "Objective":
        """Take taste from 0 to 1 and rating counts by position, and how lately some recipes were eaten."""
        dishes, parts = Dishes.of(catalog), weights.of_parts()
        popularity = np.zeros(len(catalog)) if counts is None else dishes.popularity(counts, weights.thesis)
        merit = np.multiply(taste, parts.get("taste", 0), dtype=np.float64)
        merit += parts.get("popularity", 0) * popularity
        if weights.thesis:
            own = {"taste": taste, "popularity": popularity}
            return cls(weights, own, merit, dishes.amounts[: len(TIERS)], dishes.jaccard, None)

        prices = catalog.table.price if prices is None else prices
        freshness = np.ones(len(catalog), dtype=np.float64)
        lasting: dict[str, Floats] = {
            "freshness": freshness,
            "traffic_lights": dishes.traffic_lights,
            "cost": dishes.thrift(prices),
            "dinner_size": dishes.easy_size,
            "whole_plate": dishes.whole_plate,
            "quickness": dishes.quickness,
        }
        merit += dishes.remember(
            ("merit", *parts.items(), prices.tobytes()),
            lambda: sum(parts.get(name, 0) * column for name, column in lasting.items()),
        )
        for position, stale in (staleness or {}).items():
            freshness[position] -= stale
            merit[position] -= parts.get("freshness", 0) * stale
        every = {"taste": taste, "popularity": popularity, **lasting}
        return cls(weights, every, merit, dishes.amounts, dishes.likeness, dishes.open_packs)

    def take(self, rows: Rows) -> "Objective":
        """Return the same objective over some recipes only, numbered from 0."""
        return replace(
            self,
            own={name: column[rows] for name, column in self.own.items()},
            merit=self.merit[rows],
            amounts=self.amounts.take(rows, axis=1),
            likeness=self.likeness.take(rows),
            open_packs=None if self.open_packs is None else self.open_packs.take(rows),
        )

    def report(self, week: Sequence[int]) -> Scored:
        """Score a week afresh, with each of its terms."""
        return self.report_each(week[:-1], week[-1:])[0]

    def report_each(self, bundle: Sequence[int], candidates: Sequence[int]) -> list[Scored]:
        """Report on the bundle with each candidate added."""
        size = len(bundle)
        few = self.take(np.array([*bundle, *candidates], dtype=np.intp))
        pooled = few._parts(size + 1, *few._sums(np.arange(size), np.ones((1, size))), every=True)
        parts = {name: values[0] for name, values in pooled.items()}
        for name, column in few.own.items():
            values = column.astype(np.float64)
            parts[name] = (values[:size].sum() + values) / (size + 1)
        terms = {
            term: sum(share * parts[part][size:] for part, share in mix.items())
            for term, mix in self.weights.mixes.items()
        }
        each = [dict(zip(terms, row, strict=True)) for row in np.array(list(terms.values())).T.tolist()]
        return [Scored(sum(self.weights.terms[term] * row[term] for term in row), row) for row in each]

    def with_each(self, week: Rows, keep: Floats) -> Floats:
        """Score every recipe as an addition to each part of a week. Ask this of a `take` only.

        A row of `keep` has a 1 for each dinner that stays, and all rows keep as many. The result has the
        shape (rows of `keep`, recipes).
        """
        size = int(keep[0].sum()) + 1
        merit = (keep @ self.merit[week])[:, None] + self.merit
        return self._weigh(merit / size, self._parts(size, *self._sums(week, keep)))

    def ceilings(self, bundle: Sequence[int], candidates: Rows, floor: float) -> tuple[Rows, Floats]:
        """Return the candidates whose addition to a bundle might reach `floor`, and the most they might.

        At best, a candidate is like nothing in the bundle and opens no further pack.
        """
        size, few = len(bundle) + 1, self.take(np.array(bundle, dtype=np.intp))
        amounts = few.amounts.sum(axis=1)[:, None]
        pairs = sum(float(few.likeness.to(row)[:row].sum()) for row in range(size - 1))
        packs = 0 if few.open_packs is None else len(set(few.open_packs.columns.tolist()))
        parts = self._parts(size, amounts, np.array(pairs), np.array(packs))
        at_best = self._weigh(np.array(few.merit.sum() / size), parts | dict.fromkeys(_POOLED, np.array(1.0)))

        ceilings = self.merit.take(candidates) / size + at_best
        # Each pooled part is taken for perfect until it is worked out, for whichever candidates are left.
        for name, (span, score) in _POOLED.items():
            if name not in self._weight_of:
                continue
            hopeful = np.flatnonzero(ceilings >= floor)
            candidates, ceilings = candidates.take(hopeful), ceilings.take(hopeful)
            for start in range(0, len(candidates), _CHUNK):
                pooled = self.amounts[span].take(candidates[start : start + _CHUNK], axis=1)
                pooled += amounts[span]
                ceilings[start : start + _CHUNK] -= self._weight_of[name] * (1 - score(pooled, size))
        hopeful = np.flatnonzero(ceilings >= floor)
        return candidates.take(hopeful), ceilings.take(hopeful)

    @cached_property
    def _weight_of(self) -> dict[str, float]:
        return self.weights.of_parts()

    @cached_property
    def _packs_by_food(self) -> NDArray[np.float32]:
        """`open_packs`, dense and without the foods that none of these recipes has."""
        if self.open_packs is None:
            return np.zeros((0, len(self.merit)), dtype=np.float32)
        used = np.zeros(self.open_packs.width, dtype=np.intp)
        used[self.open_packs.columns] = 1
        packs = np.zeros((used.sum(), len(self.merit)), dtype=np.float32)
        packs[used.cumsum()[self.open_packs.columns] - 1, self.open_packs.owners()] = 1
        return packs

    @cached_property
    def _pack_counts(self) -> Floats:
        return np.zeros(1) if self.open_packs is None else self.open_packs.lengths().astype(np.float64)

    def _sums(self, week: Rows, keep: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the amounts, likeness over pairs and open packs of the kept dinners with each recipe."""
        amounts = (self.amounts.take(week, axis=1) @ keep.T)[:, :, None] + self.amounts[:, None, :]
        alike = np.array([self.likeness.to(row) for row in week.tolist()]).reshape(len(week), len(self.merit))
        pairs = keep @ alike
        within = pairs.take(week, axis=1) - alike.take(week, axis=1).diagonal()
        pairs += (within * keep).sum(axis=1, keepdims=True) / 2
        # Only the packs that the week has open can be shared.
        in_week = self._packs_by_food.take(week, axis=1)
        foods = np.flatnonzero(in_week.any(axis=1))
        opened = np.minimum(keep @ in_week[foods].T, 1)
        packs = opened.sum(axis=1, keepdims=True) + self._pack_counts - opened @ self._packs_by_food[foods]
        return amounts, pairs, packs

    def _parts(
        self, size: int, amounts: Floats, pairs: Floats, packs: Floats, every: bool = False
    ) -> dict[str, Floats]:
        """Return the pooled parts that have a weight, or `every` one."""
        thesis = self.weights.thesis
        parts = {
            name: score(amounts[span], size)
            for name, (span, score) in _POOLED.items()
            if name in self._weight_of or (every and len(amounts[span]))
        }
        ordered_pairs = size * (size - 1)
        if thesis:
            parts["unlikeness"] = (ordered_pairs - 2 * pairs) / size**2
            return parts
        parts["unlikeness"] = np.maximum(1 - pairs * (2 / _MONOTONY / max(ordered_pairs, 1)), 0)
        parts["perishables"] = np.maximum(1 - packs * (1 / (_PACKS_A_DINNER * size)), 0)
        return parts

    def _weigh(self, own: Floats, parts: Mapping[str, Floats]) -> Floats:
        for name, values in parts.items():
            if name in self._weight_of:
                own = own + self._weight_of[name] * values
        return own
