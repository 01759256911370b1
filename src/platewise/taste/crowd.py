"""The part of the hybrid that learns from many people."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_array

from platewise.catalog.carried import Carried
from platewise.catalog.catalog import Catalog
from platewise.taste import blend
from platewise.taste.content import Content
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.linalg import Sparse
from platewise.taste.model import Arrays, Mask, Ranked
from platewise.taste.shelves import Queries, Shelf, search
from platewise.taste.traits import LOOKS, POPULARITY, TOPICS, WIDTH, Looks, crowd_traits, interest, vintages

#: Fewer people or recipes than this show no pattern that the recipes' own text does not show better.
FEWEST = 50
#: Recipes beyond the most rated this many are scored by their looks, like unrated ones.
MOST_RECIPES = 40_000
#: A recipe that nobody has had the chance to rate competes as if it stood here among the most rated.
NEWCOMER_RANK = 100
LENDERS = 5
MOST_BORROWERS = 500
#: A lender whose cosine is 0.1 higher lends e times as much.
_CHOOSINESS = 10


def learn_crowd(catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
    """Return nothing where the ratings are too few to be a crowd."""
    ratings = ratings.take(ratings.affinity != 0)
    keys, counts = np.unique(ratings.keys, return_counts=True)
    most = np.sort(np.argsort(-counts, kind="stable")[:MOST_RECIPES])
    keys, counts = keys[most], counts[most]
    ratings = ratings.take(np.isin(ratings.keys, keys))
    raters, person, sizes = np.unique(ratings.raters, return_inverse=True, return_counts=True)
    if min(np.count_nonzero(sizes > 1), np.count_nonzero(counts > 1)) < FEWEST:
        return {}
    at = person.astype(np.int32), np.searchsorted(keys, ratings.keys).astype(np.int32)
    affinity = csr_array((ratings.affinity, at), (len(raters), len(keys)))
    rows = catalog.positions(keys)
    placer = Looks.fit(catalog, rows, counts.astype(np.float32), seed)
    given = np.column_stack([placer.of(catalog, rows), vintages([catalog.ids[row] for row in rows])])
    usual_size = float(np.median(blend.evidence(interest(affinity))))
    traits, centre = crowd_traits(affinity, given, seed)
    return {
        **placer.arrays(),
        "crowd_keys": keys,
        "crowd_traits": traits[:, LOOKS.stop :],
        "centre": centre,
        "usual_size": np.array(usual_size),
        "weights": blend.learn_weights(affinity, given, Content(catalog).titles(rows), usual_size, seed),
        # What came after the last recipe that people rated has not been passed over: it is new.
        "seen_keys": catalog.keys[catalog.keys <= keys[counts > 1].max()],
    }


class Crowd:
    def __init__(self, catalog: Catalog, content: Content, arrays: Arrays, pool: Rows) -> None:
        self._catalog, self._content, self._arrays, self._pool = catalog, content, arrays, pool
        self._looks = Looks.from_arrays(arrays)

    @cached_property
    def front(self) -> Shelf:
        """The rated and the new recipes. The rest, which the crowd saw and passed over, rank behind them."""
        catalog, learned = self._catalog, self._arrays["crowd_traits"]
        rated = catalog.positions(self._arrays["crowd_keys"])
        new = np.flatnonzero(~np.isin(catalog.keys, self._arrays["seen_keys"], assume_unique=True))
        new = np.setdiff1d(new, rated[rated >= 0], assume_unique=True)[-MOST_RECIPES:]
        rows = np.union1d(rated[rated >= 0], new)
        traits = np.zeros((len(rows), WIDTH), np.float32)
        traits[:, LOOKS] = self._carried_looks("front", rows)
        traits[np.searchsorted(rows, rated[rated >= 0]), LOOKS.stop :] = learned[rated >= 0]
        popularity = np.sort(learned[:, POPULARITY - LOOKS.stop])[::-1]
        rank = min(max(len(new), min(NEWCOMER_RANK, len(popularity) // 10)), len(popularity) - 1)
        traits[np.searchsorted(rows, new), POPULARITY] = popularity[rank]
        _lend(traits, np.searchsorted(rows, rated[rated >= 0]), np.searchsorted(rows, new[-MOST_BORROWERS:]))
        return self._shelve(rows, traits)

    @cached_property
    def back(self) -> Shelf:
        rows = np.setdiff1d(self._pool, self.front.rows, assume_unique=True)
        return self._shelve(rows, self._carried_looks("back", rows))

    @cached_property
    def slots(self) -> Rows:
        """Each recipe's place on the front shelf, or -1."""
        slots = np.full(len(self._catalog), -1)
        slots[self.front.rows] = np.arange(len(self.front.rows))
        return slots

    def shelf(self, rows: Rows) -> Shelf:
        return self._shelve(rows, self._traits(rows))

    def queries(self, histories: Sequence[History], *, personal_only: bool = False) -> Queries:
        """Ask what people will pick, or with `personal_only` what they will enjoy more than others do."""
        opinions, rows = self._gathered(histories)
        return self._queries_of(opinions, rows, len(histories), personal_only)

    def best_in_front(
        self, histories: Sequence[History], k: int, allowed: Mask | None, costs: Floats
    ) -> list[Ranked | None]:
        """Rank the front shelf by score less cost. `None` stands for a list that it cannot fill."""
        opinions, rows = self._gathered(histories)
        queries = self._queries_of(opinions, rows, len(histories), personal_only=False)
        slots = self.slots[rows]
        seen = opinions.tried & (slots >= 0)
        marks = np.ones(seen.sum(), np.float32), (opinions.raters[seen], slots[seen])
        tried = csr_array(marks, (len(histories), len(costs)))
        order = np.argsort(costs - self._appeal, kind="stable") if costs.any() else self._by_appeal
        order = order if allowed is None else order[allowed[self.front.rows[order]]]
        return search(self.front, order, costs, queries, tried, k)

    def contributions(self, rows: Rows, affinity: Floats, targets: Rows) -> Floats:
        """Split the personal part of each target's score among the recipes of one history."""
        apart = csr_array((affinity, np.arange(len(rows)), np.arange(len(rows) + 1)), (len(rows), len(rows)))
        sizes = np.full(len(rows), abs(affinity).sum(), np.float32)
        return self.shelf(targets).scores(self._queries(apart, sizes, rows, personal_only=True))

    @cached_property
    def _appeal(self) -> Floats:
        """The front shelf's scores for somebody of whom nothing is known."""
        return np.asarray(self.front.scores(self.queries([History()]))[0])

    @cached_property
    def _by_appeal(self) -> Rows:
        return np.argsort(-self._appeal, kind="stable")

    def _gathered(self, histories: Sequence[History]) -> tuple[Ratings, Rows]:
        """Return all their opinions of recipes in the catalogue, and those recipes' positions."""
        opinions = Ratings.joined(histories)
        rows = self._catalog.positions(opinions.keys)
        return opinions.take(rows >= 0), rows[rows >= 0]

    def _queries_of(self, opinions: Ratings, rows: Rows, people: int, personal_only: bool) -> Queries:
        known, column = np.unique(rows, return_inverse=True)
        at = opinions.raters.astype(np.int32), column.astype(np.int32)
        affinity = csr_array((opinions.affinity, at), (people, len(known)))
        affinity = affinity if personal_only else interest(affinity)
        return self._queries(affinity, blend.evidence(affinity), known, personal_only)

    def _queries(self, affinity: Sparse, sizes: Floats, rows: Rows, personal_only: bool) -> Queries:
        centred, titles = self._traits(rows) - self._arrays["centre"], self._content.titles(rows)
        people = blend.profiles(affinity, sizes, centred, titles, float(self._arrays["usual_size"]))
        return blend.queries(people, self._arrays["weights"], personal_only=personal_only)

    def _traits(self, rows: Rows) -> Floats:
        slots = self.slots[rows]
        traits = np.zeros((len(rows), WIDTH), np.float32)
        traits[slots >= 0] = self.front.traits[slots[slots >= 0]]
        if (slots < 0).any():
            traits[slots < 0, LOOKS] = self._looks.of(self._catalog, rows[slots < 0])
        return traits

    def _carried_looks(self, shelf: str, rows: Rows) -> Floats:
        learned = [array.tobytes() for array in self._looks.arrays().values()]
        return Carried.of(self._catalog).column(shelf, learned, partial(self._looks.of, self._catalog), rows)

    def _shelve(self, rows: Rows, traits: Floats) -> Shelf:
        return Shelf(rows, traits, self._content.titles(rows))


def _lend(traits: Floats, lenders: Rows, borrowers: Rows) -> None:
    """Until a recipe has raters of its own, it borrows those of the rated recipes that it is most like."""
    if not len(borrowers) or len(lenders) <= LENDERS:
        return
    likeness = traits[borrowers, TOPICS] @ traits[lenders, TOPICS].T
    nearest = np.argpartition(-likeness, LENDERS, axis=1)[:, :LENDERS]
    shares = np.exp(_CHOOSINESS * np.take_along_axis(likeness, nearest, axis=1))
    shares /= shares.sum(axis=1, keepdims=True)
    lent = slice(LOOKS.stop, POPULARITY)
    traits[borrowers, lent] = np.einsum("bl,bld->bd", shares, traits[lenders[nearest], lent])
