"""User-user nearest neighbours on ingredient ratings (Nielsen et al. 2018)."""

from collections.abc import Sequence

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, Ratings
from platewise.taste.model import Arrays
from platewise.taste.triples import TripleModel, Triples, triple_arrays, triples_of

NEIGHBOURS = 10


def similarities(triples: Triples, profile: Floats) -> Floats:
    """Return the cosine of whole vectors, in which an unrated food is 0."""
    lengths = np.sqrt(triples.power(2).sum(axis=1)) * np.linalg.norm(profile)
    return np.asarray(triples @ profile / np.maximum(lengths, 1e-9), dtype=np.float32)


def neighbour_ratings(
    triples: Triples, profile: Floats, k: int = NEIGHBOURS, own_row: int | None = None
) -> Floats:
    """Return each food's weighted mean among the k most similar people who rated it, or NaN."""
    similarity = similarities(triples, profile)
    if own_row is not None:
        similarity[own_row] = 0
    return np.asarray(nearest_means(triples, similarity, [k])[0])


def nearest_means(triples: Triples, similarity: Floats, ks: Sequence[int]) -> Floats:
    """Return a row of such means for each number of neighbours, given each person's similarity."""
    nearest = np.argsort(-similarity, kind="stable")[: np.count_nonzero(similarity > 0)]
    # Each food's column then lists its raters from the most similar down.
    columns = triples[nearest].tocsc()
    means = np.empty((len(ks), triples.shape[1]), np.float32)
    for row, k in enumerate(ks):
        places = columns.indptr[:-1, None] + np.arange(k)
        foods, ranks = np.nonzero(places < columns.indptr[1:, None])
        entries = places[foods, ranks]
        weights = similarity[nearest[columns.indices[entries]]]
        total = np.bincount(foods, weights * columns.data[entries], triples.shape[1])
        weight = np.bincount(foods, weights, triples.shape[1])
        means[row] = total / np.where(weight > 0, weight, np.nan)
    return means


class Knn(TripleModel):
    name = "knn"

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        return triple_arrays(catalog, *triples_of(catalog, ratings))

    def estimate(self, profile: Floats, rater: int | None) -> Floats:
        return neighbour_ratings(self.triples, profile, own_row=self.row_of(rater))
