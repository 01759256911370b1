"""Finding many people's best recipes without scoring every recipe for each of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from platewise.taste.history import Floats, Rows
from platewise.taste.linalg import Sparse
from platewise.taste.model import Mask, Ranked

#: Everybody's search covers at least this many recipes, and this many for each place on their list.
FIRST_DEPTH, DEPTH_PER_PLACE = 1000, 20
#: Scores are made in blocks that fit the processor's cache.
_BLOCK_CELLS = 500_000


class Queries(NamedTuple):
    """A row for each person. Its products with a recipe's traits and title add up to the recipe's score."""

    traits: Floats
    titles: Sparse

    def take(self, people: Rows) -> "Queries":
        return Queries(self.traits[people], self.titles[people])


@dataclass(frozen=True, eq=False)
class Shelf:
    """Recipes laid out for scoring. A recipe's place here is its *slot*."""

    rows: Rows
    #: All the traits, or only the looks of recipes that have no others.
    traits: Floats
    titles: Sparse

    def take(self, slots: Rows) -> "Shelf":
        return Shelf(self.rows[slots], self.traits[slots], self.titles[slots])

    def scores(self, queries: Queries) -> Floats:
        scores: Floats = queries.traits[:, : self.traits.shape[1]] @ self.traits.T
        words, titles = self._own_words
        scores += (titles @ queries.titles[:, words].T.toarray(order="C")).T
        return scores

    @cached_property
    def _own_words(self) -> tuple[Rows, Sparse]:
        """The words in these titles, and the titles over those words alone."""
        words = np.flatnonzero(np.bincount(self.titles.indices))
        return words, self.titles[:, words]


def search(
    shelf: Shelf, order: Rows, costs: Floats, queries: Queries, tried: Sparse, k: int
) -> list[Ranked | None]:
    """Return each person's k best by score less cost, or `None` where the slots of `order` are too few.

    `order` runs from what suits most people to what suits fewest. The search goes three times as deep
    for as long as the later half of what it has covered still puts a recipe on the person's list.
    """
    lists: list[Ranked | None] = [None] * len(queries.traits)
    waiting = np.arange(len(lists) if k < len(order) else 0)
    depth = max(FIRST_DEPTH, DEPTH_PER_PLACE * k)
    while len(waiting):
        slots, is_last = order[:depth], depth >= len(order)
        part, cost, known, deeper = shelf.take(slots), costs[slots], tried[:, slots], []
        for people in np.array_split(waiting, min(len(waiting), len(waiting) * depth // _BLOCK_CELLS + 1)):
            best, scores, full = _best(part.scores(queries.take(people)), cost, known[people], k)
            settled = full & (is_last | (best.max(axis=1) < depth // 2))
            found = map(Ranked, part.rows[best[settled]], scores[settled])
            for person, ranked in zip(people[settled].tolist(), found, strict=True):
                lists[person] = ranked
            deeper.append(people[~settled])
        waiting, depth = waiting[:0] if is_last else np.concatenate(deeper), 3 * depth
    return lists


def _best(scores: Floats, costs: Floats, tried: Sparse, k: int) -> tuple[Rows, Floats, Mask]:
    """Return each row's best columns in order, their scores, and whether there were k untried ones."""
    losses = costs - scores
    losses[tried.nonzero()] = np.inf
    people = np.arange(len(scores))[:, None]
    best = np.sort(np.argpartition(losses, k - 1, axis=1)[:, :k], axis=1)
    best = best[people, np.lexsort((-scores[people, best], losses[people, best]))]
    return best, scores[people, best], np.isfinite(losses[people[:, 0], best[:, -1]])
