"""The numbers that describe a recipe to the hybrid: some from its text, some from who cooks it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from platewise.catalog.catalog import Catalog
from platewise.taste.content import Vocabulary, joined, terms_of
from platewise.taste.history import Floats, Rows
from platewise.taste.linalg import Sparse, leading_directions, scale_columns, scale_rows, unit_rows
from platewise.taste.model import Arrays

#: Latent topics of the recipe's words.
TOPICS = slice(0, 48)
#: Minutes, lines, steps, servings and FSA score.
STYLE = slice(TOPICS.stop, TOPICS.stop + 5)
#: The traits above are the recipe's *looks*, which every recipe has. Those below are 0 until it is rated.
LOOKS = slice(0, STYLE.stop)
#: How early or late it was published, from -0.5 to 0.5. People keep to the years in which they were active.
VINTAGE = LOOKS.stop
#: The topics and the vintage of what else its raters liked.
AUDIENCE = slice(VINTAGE + 1, VINTAGE + 1 + TOPICS.stop)
AUDIENCE_VINTAGE = AUDIENCE.stop
#: Singular vectors of who liked what, strongest first.
CIRCLES = slice(AUDIENCE_VINTAGE + 1, AUDIENCE_VINTAGE + 41)
#: log(1 + raters); how much its raters rate; how well they rate it.
POPULARITY, KEENNESS, ESTEEM = range(CIRCLES.stop, CIRCLES.stop + 3)
WIDTH = ESTEEM + 1

#: A recipe's audience counts for half at this many raters.
_FEW = 5


def _style(catalog: Catalog, rows: Rows) -> Floats:
    sizes = catalog.minutes, catalog.line_count, catalog.step_count, catalog.servings
    logs = [np.log1p(column[rows].astype(np.float32)) for column in sizes]
    return np.column_stack([*logs, catalog.fsa[rows]])


@dataclass(frozen=True, eq=False)
class Looks:
    """Places any recipe, however new, among the rated ones."""

    vocabularies: list[Vocabulary]
    projection: Floats
    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, catalog: Catalog, rows: Rows, counts: Floats, seed: int) -> Self:
        terms = terms_of(catalog, rows)
        vocabularies = [Vocabulary.of(block, least=2) for block in terms]
        vectors = joined(vocabularies, terms)
        projection = leading_directions(vectors, TOPICS.stop, seed)
        style = np.ma.masked_invalid(_style(catalog, rows))
        centre = np.append(counts @ vectors @ projection / counts.sum(), style.mean(axis=0).filled(0))
        spread = np.maximum(style.std(axis=0).filled(1), 0.1)
        return cls(vocabularies, projection, centre.astype(np.float32), spread.astype(np.float32))

    def of(self, catalog: Catalog, rows: Rows) -> Floats:
        topics = joined(self.vocabularies, terms_of(catalog, rows)) @ self.projection
        style = np.nan_to_num((_style(catalog, rows) - self.centre[STYLE]) / self.spread).clip(-3, 3)
        return np.hstack([unit_rows(topics - self.centre[TOPICS]), style])

    def arrays(self) -> Arrays:
        arrays = {"projection": self.projection, "looks_centre": self.centre, "spread": self.spread}
        for n, words in enumerate(self.vocabularies):
            arrays |= {f"terms{n}": words.terms, f"rarity{n}": words.rarity}  # type: ignore[dict-item]
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        vocabularies = [Vocabulary(arrays[f"terms{n}"], arrays[f"rarity{n}"]) for n in range(3)]
        return cls(vocabularies, arrays["projection"], arrays["looks_centre"], arrays["spread"])


def vintages(ids: Sequence[str]) -> Floats:
    """Sites number their recipes as they publish them. Other ids stay in the order in which they came."""
    keys = [(0, len(name), name) if name.isdecimal() else (1, 0, "") for name in ids]
    ranks = np.argsort(sorted(range(len(ids)), key=keys.__getitem__))
    return np.asarray(ranks / len(ids) - 0.5, dtype=np.float32)


def interest(affinity: Sparse) -> Sparse:
    """Return how strongly opinions foretell what people cook next.

    Whoever chose a dish and found it middling goes on to cook, and like, its kind almost as much as its
    fans do. Only a dislike counts against lookalikes, and less than it does for enjoying them.
    """
    data = np.interp(affinity.data, [-1, -0.6, 0, 0.15, 0.4, 1, 1.5], [-0.4, -0.15, 0, 0.15, 0.9, 1, 1.5])
    return csr_array((data.astype(np.float32), affinity.indices, affinity.indptr), affinity.shape)


def crowd_traits(affinity: Sparse, given: Floats, seed: int) -> tuple[Floats, Floats]:
    """Return every trait of the recipes in a matrix of people by recipes, and the traits' means.

    `given` holds those that no rating changes: the looks and the vintage.
    """
    liked = csr_array((interest(affinity).data.clip(0, 1), affinity.indices, affinity.indptr), affinity.shape)
    met = csr_array(
        (np.minimum(2 * abs(affinity.data), 1), affinity.indices, affinity.indptr), affinity.shape
    )
    per_person, per_recipe = liked.sum(axis=1), liked.sum(axis=0)
    raters: Floats = met.sum(axis=0)
    traits = np.zeros((len(given), WIDTH), np.float32)
    traits[:, : VINTAGE + 1] = given

    heard, shares = given[:, np.r_[TOPICS, VINTAGE]], scale_rows(liked, 1 / (per_person + 2))
    others = liked.T @ (shares @ heard) - liked.multiply(shares).sum(axis=0)[:, None] * heard
    traits[:, np.r_[AUDIENCE, AUDIENCE_VINTAGE]] = others / (per_recipe + _FEW)[:, None]

    damping = (per_recipe + 2 * _FEW) ** -0.5
    graph = scale_columns(scale_rows(liked, (per_person + 1) ** -0.5), damping)
    # The first singular vector only says how popular a recipe is.
    circles = leading_directions(graph, CIRCLES.stop - CIRCLES.start + 1, seed)[:, 1:]
    traits[:, CIRCLES] = circles * (damping * np.sqrt(per_recipe.sum()))[:, None]

    keenness = np.log1p(per_person)
    keenness -= keenness @ per_person / max(per_person.sum(), 1)
    traits[:, POPULARITY] = np.log1p(raters)
    traits[:, KEENNESS] = liked.T @ keenness / (per_recipe + _FEW)
    traits[:, ESTEEM] = (affinity.sum(axis=0) - raters * affinity.sum() / raters.sum()) / (raters + _FEW)
    return traits, raters @ traits / raters.sum()
