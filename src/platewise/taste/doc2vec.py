"""Nearest recipes by Doc2Vec vectors of their ingredients (Nezis et al. 2018)."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, History, Ratings, Rows
from platewise.taste.linalg import unit_rows
from platewise.taste.model import Arrays, Mask, Ranked, TasteModel

DIMENSIONS = 50
EPOCHS = 40
NEIGHBOURS = 2


class Doc2Vec(TasteModel):
    """PV-DBOW over the words of the ingredients' names.

    `top` pools the two nearest recipes of each liked one, as the paper does, so it may return fewer than k.
    A health of 0 gives the paper's similarity order, and a health of 1 its FSA order.
    """

    name = "doc2vec"
    fsa_price = 0.03
    #: Set it to 0 to start from every rated recipe, as the paper does, and not only from liked ones.
    liked_from = 0.5

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        vectors = _train(catalog.ingredient_words, seed)
        # A recipe added later is placed by its words, each at the centre of the recipes that use it.
        words = np.unique(catalog.ingredient_words.indices)
        centres = unit_rows(
            catalog.ingredient_words[:, words].T @ (vectors - vectors.sum(axis=0) / max(len(vectors), 1))
        )
        return {
            "keys": np.asarray(catalog.keys),
            "vectors": vectors,
            "words": words,
            "centres": centres,
            "mean": np.array(ratings.mean),
        }

    @cached_property
    def vectors(self) -> Floats:
        rows = self.catalog.positions(self.arrays["keys"])
        vectors = np.zeros((len(self.catalog), DIMENSIONS), np.float32)
        vectors[rows[rows >= 0]] = self.arrays["vectors"][rows >= 0]
        new = np.setdiff1d(np.arange(len(vectors)), rows)
        words = self.catalog.ingredient_words[new][:, self.arrays["words"]]
        vectors[new] = unit_rows(words @ self.arrays["centres"])
        return vectors

    def score(self, history: History, rows: Rows | None = None) -> Floats:
        """Return the cosine with the nearest liked recipe."""
        vectors = self.vectors if rows is None else self.vectors[rows]
        scores = np.full(len(vectors), -1, np.float32)
        for liked in self._liked(history):
            np.maximum(scores, vectors @ liked, out=scores)
        return scores

    def predict(self, history: History, rows: Rows | None = None) -> Floats:
        """The paper predicts no ratings: this is the mean of the person's own, weighted by similarity."""
        known, rated = self.located(history)
        vectors = self.vectors if rows is None else self.vectors[rows]
        weight = np.full(len(vectors), 0.1, np.float32)
        total = weight * np.float32(self.arrays["mean"])
        for vector, value in zip(self.vectors[rated], known.appreciation, strict=True):
            similarity = np.maximum(vectors @ vector, 0)
            total += similarity * value
            weight += similarity
        return (total / weight).clip(0, 1)

    def top(self, history: History, k: int, *, allowed: Mask | None = None, health: float = 0) -> Ranked:
        rows = self.untried([history], allowed)
        pooled = np.full(len(rows), -np.inf, np.float32)
        for liked in self._liked(history):
            similarity = (self.vectors @ liked)[rows]
            nearest = np.argpartition(-similarity, min(NEIGHBOURS, len(rows)) - 1)[:NEIGHBOURS]
            pooled[nearest] = np.maximum(pooled[nearest], similarity[nearest])
        pool = np.isfinite(pooled)
        return self.best(rows[pool], pooled[pool], k, health)

    def _liked(self, history: History) -> Floats:
        known, rows = self.located(history)
        return self.vectors[rows[known.appreciation >= self.liked_from]]


def _train(words: csr_array[np.float32], seed: int) -> Floats:
    from gensim.models import doc2vec

    if not words.nnz or np.bincount(words.indices, words.data).max() < 2:
        return np.zeros((words.shape[0], DIMENSIONS), np.float32)
    names = {column: str(column) for column in np.unique(words.indices).tolist()}
    documents = []
    for row, (start, end) in enumerate(zip(words.indptr, words.indptr[1:], strict=False)):
        columns = np.repeat(words.indices[start:end], words.data[start:end].astype(np.intp))
        documents.append(doc2vec.TaggedDocument([names[column] for column in columns.tolist()], [row]))
    # One worker, because several make the result depend on their timing.
    model = doc2vec.Doc2Vec(
        documents, dm=0, vector_size=DIMENSIONS, epochs=EPOCHS, negative=5, min_count=2, seed=seed, workers=1
    )
    return unit_rows(model.dv.vectors)
