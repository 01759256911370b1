"""Matrix factorisation of ingredient ratings (Nielsen et al. 2018)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, Ratings
from platewise.taste.knn import Knn
from platewise.taste.model import Arrays
from platewise.taste.triples import Triples, triple_arrays, triples_of


@dataclass(frozen=True)
class SvdConfig:
    factors: int = 100
    epochs: int = 20
    rate: float = 0.005
    penalty: float = 0.02
    biased: bool = True


PAPER = SvdConfig()


@dataclass(frozen=True, eq=False)
class Factors:
    """r(u, i) = mean + b_u + b_i + q_i . p_u, learned by stochastic gradient descent."""

    mean: float
    people: Floats
    foods: Floats
    person_bias: Floats
    food_bias: Floats

    @classmethod
    def fit(cls, triples: Triples, config: SvdConfig = PAPER, seed: int = 0) -> Self:
        random = np.random.default_rng(seed)
        people, foods = (0.1 * random.standard_normal((n, config.factors), np.float32) for n in triples.shape)
        # A food that nobody rated would otherwise keep its random start.
        foods[np.bincount(triples.indices, minlength=len(foods)) == 0] = 0
        mean = float(triples.data.mean(dtype=np.float64)) if config.biased and triples.nnz else 0
        factors = cls(
            mean, people, foods, np.zeros(len(people), np.float32), np.zeros(len(foods), np.float32)
        )
        factors.descend(triples, config)
        return factors

    def descend(self, triples: Triples, config: SvdConfig) -> None:
        """Run `config.epochs` more epochs, in place."""
        from platewise.taste.sgd import run_epoch

        entries = triples.indptr.astype(np.int64), triples.indices.astype(np.int64), triples.data
        learned = self.people, self.foods, self.person_bias, self.food_bias
        numbers = np.array([self.mean, config.rate, config.rate * config.biased, config.penalty], np.float32)
        for _ in range(config.epochs):
            run_epoch(*entries, *learned, *numbers)

    def estimate(self, person: int) -> Floats:
        biases = self.mean + self.person_bias[person] + self.food_bias
        return np.asarray(biases + self.foods @ self.people[person], dtype=np.float32)


class Svd(Knn):
    """Factors for the people it was trained on; KNN serves anybody else until the next training.

    A person's own factors are not kept. They are solved from the history, so a new rating counts at once.
    """

    name = "svd"

    @classmethod
    def learn(cls, catalog: Catalog, ratings: Ratings, seed: int) -> Arrays:
        raters, triples = triples_of(catalog, ratings)
        factors = Factors.fit(triples, seed=seed)
        return {
            **triple_arrays(catalog, raters, triples),
            "factors": factors.foods,
            "bias": factors.food_bias,
        }

    def estimate(self, profile: Floats, rater: int | None) -> Floats:
        if self.row_of(rater) is None:
            return super().estimate(profile, rater)
        factors, baseline = self.arrays["factors"], self.arrays["bias"] + np.float32(self.arrays["mean"])
        rated = np.flatnonzero(profile)
        known = np.column_stack([factors[rated], np.ones(len(rated), np.float32)])
        # Stopping descent after a few epochs shrinks the factors about as much as the second term does.
        ridge = PAPER.penalty * len(rated) + 1 / (PAPER.rate * PAPER.epochs)
        gram = known.T @ known + ridge * np.eye(known.shape[1], dtype=np.float32)
        own = np.linalg.solve(gram, known.T @ (profile - baseline)[rated])
        return np.asarray(baseline + factors @ own[:-1] + own[-1], dtype=np.float32)
