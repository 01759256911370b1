"""How alike recipes are on paper. It needs no training, so it serves a household with no crowd."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from platewise.catalog.catalog import WORD_COLUMNS, Catalog
from platewise.recipes.kinds import COURSES, CUISINES
from platewise.taste.history import Floats, Rows
from platewise.taste.linalg import Sparse, scale_rows

#: The shares of the title, the ingredients, and course, cuisine and protein in the cosine of two recipes.
SHARES = (0.35, 0.58, 0.07)
#: In a larger catalogue, a question about a few recipes makes only their vectors.
MOST_KEPT = 100_000
#: So it does in any catalogue, until such questions have cost about as much as making every vector.
_RECIPES_A_QUESTION = 1000
_SAMPLE = 5000


def terms_of(catalog: Catalog, rows: Rows | None = None) -> tuple[Sparse, Sparse, Sparse]:
    """Return the recipes' title words, ingredient words and kinds."""
    some = slice(None) if rows is None else rows
    starts = np.cumsum([0, len(COURSES), len(CUISINES)], dtype=np.int32)
    kinds = np.column_stack([catalog.course[some], catalog.cuisine[some], catalog.protein[some]]) + starts
    indptr = np.arange(0, kinds.size + 1, 3, dtype=np.int32)
    marks = csr_array((np.ones(kinds.size, np.float32), kinds.ravel(), indptr), (len(kinds), WORD_COLUMNS))
    if rows is None:
        return catalog.title_words, catalog.ingredient_words, marks
    return catalog.title_words[rows], catalog.ingredient_words[rows], marks


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The terms in use, each weighed by its rarity."""

    terms: NDArray[np.intp]
    rarity: Floats

    @classmethod
    def of(cls, matrix: Sparse, least: int = 1) -> "Vocabulary":
        uses = np.bincount(matrix.indices, minlength=1)
        # Term 0 always has a column, so that an empty vocabulary still makes a matrix.
        terms = np.union1d([0], np.flatnonzero(uses >= least))
        return cls(terms, np.log((matrix.shape[0] + 2) / (uses[terms] + 1)).astype(np.float32))

    @cached_property
    def _lookup(self) -> tuple[NDArray[np.int32], Floats]:
        columns, weights = np.zeros(WORD_COLUMNS, np.int32), np.zeros(WORD_COLUMNS, np.float32)
        columns[self.terms], weights[self.terms] = np.arange(len(self.terms)), self.rarity
        return columns, weights

    def vectors(self, matrix: Sparse, share: float = 1) -> Sparse:
        """Return rows whose squared length is `share`. Unknown terms count for nothing."""
        columns, weights = self._lookup
        layout, shape = (columns[matrix.indices], matrix.indptr), (matrix.shape[0], len(self.terms))
        data = weights[matrix.indices]
        squares = csr_array((data * data, *layout), shape) @ np.ones(shape[1], np.float32)
        return scale_rows(csr_array((data, *layout), shape), np.sqrt(share / np.maximum(squares, 1e-9)))


def joined(vocabularies: list[Vocabulary], terms: tuple[Sparse, ...]) -> Sparse:
    blocks = [words.vectors(*block) for words, *block in zip(vocabularies, terms, SHARES, strict=True)]  # type: ignore[arg-type]
    return csr_array(hstack(blocks, format="csr"))


class Content:
    """TF-IDF vectors of one catalogue's recipes, made when they are first needed."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._questions = 0

    def vectors(self, rows: Rows | None = None) -> Sparse:
        if rows is None:
            return self._vectors
        self._questions += 1
        worth_keeping = len(self._catalog) <= min(MOST_KEPT, self._questions * _RECIPES_A_QUESTION)
        if worth_keeping or "_vectors" in vars(self):
            return self._vectors[rows]
        return joined(self._vocabularies, terms_of(self._catalog, rows))

    def titles(self, rows: Rows) -> Sparse:
        return self._title_vocabulary.vectors(self._catalog.title_words[rows])

    def profile(self, rows: Rows, weights: Floats) -> Floats:
        """Return the weighted sum of some recipes' vectors."""
        return np.asarray(weights @ self.vectors(rows), dtype=np.float32)

    def likeness(self, row: int) -> Floats:
        """Return the cosine of one recipe with each."""
        profile = self.profile(np.array([row]), np.ones(1, np.float32))
        return np.asarray(self.vectors() @ profile, dtype=np.float32)

    @cached_property
    def commonness(self) -> Floats:
        """The share of recipes that hold each food."""
        sample = self._catalog.food_sets[:: len(self._catalog) // _SAMPLE + 1]
        return np.asarray((sample.sum(axis=0) + 1) / (sample.shape[0] + 2))

    @cached_property
    def _vectors(self) -> Sparse:
        return joined(self._vocabularies, terms_of(self._catalog))

    @cached_property
    def _title_vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self._catalog.title_words)

    @cached_property
    def _vocabularies(self) -> list[Vocabulary]:
        return [self._title_vocabulary, *map(Vocabulary.of, terms_of(self._catalog)[1:])]
