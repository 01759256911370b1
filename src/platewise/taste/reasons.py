"""What the hybrid can tell people about its scores and about their own taste."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.taste.history import Floats, History, Rows
from platewise.taste.model import Mask, Ranked

if TYPE_CHECKING:
    from platewise.taste.hybrid import Hybrid

#: A liked recipe is named only if it adds this share of what the strongest one adds.
_WORTH_NAMING = 0.4
#: Fewer raters than this do not make a recipe popular.
_POPULAR = 5
_SAMPLE = 5000


@dataclass(frozen=True)
class FoodOpinion:
    food: str
    #: From -1 to 1.
    strength: float
    #: How many of the person's recipes hold it.
    recipes: int


class Explainer:
    def __init__(self, model: "Hybrid") -> None:
        self._model, self._catalog = model, model.catalog
        sample = self._catalog.food_sets[:: len(self._catalog) // _SAMPLE + 1]
        self._commonness = (sample.sum(axis=0) + 1) / (sample.shape[0] + 2)
        self._telling = ~self._catalog.table.staple

    def reasons(self, people: Sequence[tuple[str, History]], targets: Rows) -> list[str | None]:
        """Say why each recipe suits some named people, from what adds most to its score."""
        best = [(0.0, self._popularity(target)) for target in targets]
        for who, history in people:
            known, _ = self._model.located(history)
            rated, parts = self._model.contributions(history, targets)
            liked = known.tried & (known.appreciation > 0.5)
            for n, (target, added) in enumerate(zip(targets.tolist(), parts.T, strict=True)):
                # Likes are no reason where dislikes outweigh them.
                total, added = float(added.sum()), np.where(liked, added, 0)
                if (liked & (rated == target)).any():
                    best[n] = math.inf, f"{who} liked this before"
                elif total > best[n][0] and added.max() > 0:
                    strongest = np.argsort(-added)[:2]
                    strongest = strongest[added[strongest] > _WORTH_NAMING * added.max()]
                    best[n] = total, self._because(who, rated[strongest], target)
        return [reason for _, reason in best]

    def food_opinions(self, history: History) -> list[FoodOpinion]:
        """Return foods from the best liked to the least.

        A food is liked if it turns up in liked recipes more than in recipes at large, and disliked if
        the recipes that hold it are disliked on balance.
        """
        known, rows = self._model.located(history)
        sets = self._catalog.food_sets[rows]
        counts: Floats = sets.sum(axis=0)
        net = known.affinity @ sets
        expected = known.affinity.clip(0).sum() * self._commonness
        excess = np.where(net < 0, net, np.maximum(net - expected, 0))
        strength = np.where(self._telling, np.tanh(excess / np.sqrt(expected + 1) / 2), 0)
        order = np.argsort(-strength, kind="stable")
        foods = self._catalog.table
        return [
            FoodOpinion(foods[food].name, round(float(strength[food]), 3), int(counts[food]))
            for food in order[abs(strength[order]) >= 0.1]
        ]

    def similar(self, row: int, k: int, allowed: Mask | None = None) -> Ranked:
        others = np.ones(len(self._catalog), np.bool_) if allowed is None else allowed.copy()
        others[row] = False
        likeness = self._model.content.likeness(row)
        rows = np.flatnonzero(others & (likeness > 0))
        return self._model.best(rows, likeness[rows], k, health=0)

    def _because(self, who: str, liked: Rows, target: int) -> str:
        titles = [self._catalog.titles[row] for row in liked]
        if len(liked) == 2 and (food := self._shared_food(target, *liked)):
            return f"{who} liked {titles[0]} and {titles[1]}; both have {food}"
        if food := self._shared_food(target, liked[0]):
            return f"{who} liked {titles[0]}, which also has {food}"
        return f"{who} liked {titles[0]}"

    def _shared_food(self, *rows: int) -> str | None:
        """Return the food in all these recipes that says most: a rare one, used in quantity in the first."""
        foods, grams = _foods_of(self._catalog, rows[0])
        worth = -np.log(self._commonness[foods]) * np.log(grams + 2) * self._telling[foods]
        for row in rows[1:]:
            worth *= np.isin(foods, _foods_of(self._catalog, row)[0])
        return self._catalog.table[foods[worth.argmax()]].name.split(",")[0] if worth.any() else None

    def _popularity(self, target: int) -> str | None:
        count = int(self._model.counts[target])
        return f"Popular: {count:,} people have tried it" if count >= _POPULAR else None


def _foods_of(catalog: Catalog, row: int) -> tuple[Rows, Floats]:
    entries = slice(*catalog.foods.indptr[row : row + 2])
    return catalog.foods.indices[entries].astype(np.intp), catalog.foods.data[entries]
