"""The default model: popularity, collaborative filtering and content in one score."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.content import Content
from platewise.taste.crowd import Crowd, learn_crowd
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.linalg import Sparse
from platewise.taste.model import Arrays, Mask, Ranked, TasteModel, pick
from platewise.taste.reasons import Explainer
from platewise.taste.stars import Stars, learn_stars
from platewise.taste.traits import POPULARITY

#: A larger catalogue is planned from this many recipes, and all the rated ones.
POOL = 70_000
#: With no crowd, what a cosine of 1 with the person's profile is worth beside log(1 + likes).
LIKENESS_WORTH = 12
#: 2⁶⁴ over the golden ratio, whose multiples spread most evenly.
_GOLDEN_STEP = np.uint64(0x9E3779B97F4A7C15)
_BATCH_PEOPLE = 5000
_MOST_AT_ONCE = 100_000


class Hybrid(TasteModel):
    """Scores are log odds that the person picks the recipe.

    With a crowd, they blend the signals of `blend.py`. Without one, they are a recipe's likeness to what
    the person liked, less its likeness to what they disliked, and the few likes that it has.
    """

    name = "hybrid"
    fsa_price = 0.3

    def __init__(self, catalog: Catalog, arrays: Arrays) -> None:
        super().__init__(catalog, arrays)
        self.content = Content(catalog)
        self.crowd = Crowd(catalog, self.content, arrays, self.pool) if "crowd_keys" in arrays else None

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        keys, recipe = np.unique(ratings.keys, return_inverse=True)
        return {
            "keys": keys,
            "counts": np.bincount(recipe, ratings.tried),
            "likes": np.bincount(recipe, ratings.affinity),
            **learn_stars(catalog, ratings, seed),
            **learn_crowd(catalog, ratings, seed),
        }

    @cached_property
    def counts(self) -> Floats:
        """How many people had rated each recipe at the last training."""
        return self.by_position("keys", "counts")

    @property
    def explainer(self) -> Explainer:
        # Keeping it would make a cycle, which holds an outdated catalogue until the next full collection.
        return Explainer(self)

    @cached_property
    def pool(self) -> Rows:
        """Every recipe, or of very many the newest and an even sample of the others."""
        size = len(self.catalog)
        if size <= POOL:
            return np.arange(size)
        # Lots go by key, so that one recipe more or less leaves the others' chances as they were.
        lots = self.catalog.keys[: size - POOL // 4].astype(np.uint64) * _GOLDEN_STEP
        older = np.sort(np.argpartition(lots, POOL - POOL // 4)[: POOL - POOL // 4])
        return np.concatenate([older, np.arange(size - POOL // 4, size)])

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        known, rated = self.located(history)
        # Likes and events stand in for stars only where there are no stars at all.
        used = known.stated if known.stated.any() else known.tried
        return self._stars.predict(rated[used], known.appreciation[used], rows)

    def score(self, history: History, rows: Rows | None = None) -> Floats:
        if self.crowd is None:
            vectors = self.content.vectors(rows)
            return np.asarray(vectors @ self._profile(history) + pick(self._liking, rows), dtype=np.float32)
        queries = self.crowd.queries([history])
        if rows is None and len(self.catalog) <= POOL:
            scores = np.empty(len(self.catalog), np.float32)
            for shelf in self.crowd.front, self.crowd.back:
                scores[shelf.rows] = shelf.scores(queries)[0]
            return scores
        rows = np.arange(len(self.catalog)) if rows is None else rows
        parts = np.array_split(rows, len(rows) // _MOST_AT_ONCE + 1)
        return np.concatenate([self.crowd.shelf(part).scores(queries)[0] for part in parts])

    def top(self, history: History, k: int, *, allowed: Mask | None = None, health: float = 0) -> Ranked:
        return self.top_many([history], k, allowed=allowed, health=health)[0]

    def top_many(
        self, histories: Sequence[History], k: int, *, allowed: Mask | None = None, health: float = 0
    ) -> list[Ranked]:
        if self.crowd is None:
            return [super(Hybrid, self).top(one, k, allowed=allowed, health=health) for one in histories]
        lists, costs = [], self.health_cost(self.crowd.front.rows, health)
        for start in range(0, len(histories), _BATCH_PEOPLE):
            batch = histories[start : start + _BATCH_PEOPLE]
            for history, ranked in zip(
                batch, self.crowd.best_in_front(batch, k, allowed, costs), strict=True
            ):
                lists.append(ranked or super().top(history, k, allowed=allowed, health=health))
        return lists

    def leanings(self, history: History) -> tuple[Rows, Floats, Floats]:
        """Return the positions that are planned from, their scores' personal part, and their popularity."""
        if self.crowd is None:
            rows, vectors = self._pool_vectors
            return rows, vectors @ self._profile(history), self._liking[rows]
        queries, shelves = (
            self.crowd.queries([history], personal_only=True),
            (self.crowd.front, self.crowd.back),
        )
        personal = np.concatenate([shelf.scores(queries)[0] for shelf in shelves])
        rows, popularity = self._shelved
        return rows, personal, popularity

    def contributions(self, history: History, targets: Rows) -> tuple[Rows, Floats]:
        """Return the history's positions, and what each adds (rows) to each target's score (columns)."""
        known, rows = self.located(history)
        if self.crowd:
            return rows, self.crowd.contributions(rows, known.affinity, targets)
        likeness = (self.content.vectors(rows) @ self.content.vectors(targets).T).toarray()
        return rows, likeness * _pulls(known.affinity)[:, None]

    def _profile(self, history: History) -> Floats:
        known, rows = self.located(history)
        return self.content.profile(rows, _pulls(known.affinity))

    @cached_property
    def _liking(self) -> Floats:
        likes = self.by_position("keys", "likes")
        return np.copysign(np.log1p(abs(likes)), likes)

    @cached_property
    def _pool_vectors(self) -> tuple[Rows, Sparse]:
        if len(self.pool) == len(self.catalog):
            return self.pool, self.content.vectors()
        rows = np.union1d(self.pool, np.flatnonzero(self.counts)[-POOL // 2 :])
        return rows, self.content.vectors(rows)

    @cached_property
    def _shelved(self) -> tuple[Rows, Floats]:
        assert self.crowd
        front, back = self.crowd.front, self.crowd.back
        return np.append(front.rows, back.rows), np.pad(front.traits[:, POPULARITY], (0, len(back.rows)))

    @cached_property
    def _stars(self) -> Stars:
        bias, counts = (self.by_position("star_keys", column) for column in ("bias", "star_counts"))
        return Stars(self.content, bias, counts, np.float32(self.arrays["mean"]), self.arrays["star_weights"])


def _pulls(affinity: Floats) -> Floats:
    return np.asarray(LIKENESS_WORTH * affinity / (abs(affinity).sum() + 2), dtype=np.float32)
