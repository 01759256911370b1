"""What the hybrid can tell people about its scores and about their own taste."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from platewise.foods.food import Food
from platewise.ingredients.traits.leading_foods import key_ingredients
from platewise.taste.history import Floats, History, Rows
from platewise.taste.model import Mask, Ranked

if TYPE_CHECKING:
    from platewise.taste.hybrid import Hybrid

#: A liked recipe is named only if it adds this share of what the strongest one adds.
_WORTH_NAMING = 0.4
_MOST_WEIGHED = 4
_KEY_FOODS = 3
#: A food in this share of all recipes is common.
_COMMON = 0.15
#: Two recipes are in the same style from this cosine up.
_ALIKE = 0.25
_BESIDE_THE_DISH = frozenset({"rice", "bread", "flour", "potato"})
#: Fewer raters than this do not make a recipe popular.
_POPULAR = 5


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
        self._commonness = model.content.commonness
        self._telling = ~self._catalog.table.staple

    def reasons(self, people: Sequence[tuple[str, History]], targets: Rows) -> list[str | None]:
        """Say why each recipe suits some named people, from what adds most to its score."""
        best = [(0.0, self._popularity(target)) for target in targets]
        for who, history in people:
            known, _ = self._model.located(history)
            rated, parts = self._model.contributions(history, targets)
            liked = known.tried & (known.appreciation > 0.5)
            likeness = None
            for n, (target, added) in enumerate(zip(targets.tolist(), parts.T, strict=True)):
                # Likes are no reason where dislikes outweigh them.
                total, added = float(added.sum()), np.where(liked, added, 0)
                if (again := liked & (rated == target)).any():
                    verb = "rated it highly" if known.stated[again].any() else "liked this before"
                    best[n] = math.inf, f"{who} {verb}"
                elif total > best[n][0] and added.max() > 0:
                    strongest = np.argsort(-added)[:_MOST_WEIGHED]
                    strongest = strongest[added[strongest] > _WORTH_NAMING * added.max()]
                    likeness = self._likeness(targets, rated) if likeness is None else likeness
                    if reason := self._because(
                        who, rated[strongest].tolist(), target, likeness[n, strongest]
                    ):
                        best[n] = total, reason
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

    def _likeness(self, targets: Rows, rated: Rows) -> Floats:
        vectors = self._model.content.vectors(np.concatenate([targets, rated]))
        return (vectors[: len(targets)] @ vectors[len(targets) :].T).toarray()

    def _because(self, who: str, liked: list[int], target: int, likeness: Floats) -> str | None:
        """Name the liked recipes only where a cook would see the link, or where the crowd has shown one."""
        titles, own = self._catalog.titles, self._key_foods(target)
        theirs = {row: self._key_foods(row) for row in liked}
        # Onion is among the main ingredients of too many dishes to link two of them.
        telling = own[:1] + [food for food in own[1:] if self._commonness[food.index] < _COMMON]
        shared = [(food, rows) for food in telling if (rows := [r for r in liked if food in theirs[r]])]
        if shared and shared[0][0].group not in _BESIDE_THE_DISH:
            return self._sharing(who, *shared[0])
        if likeness.max() >= _ALIKE:
            return f"{who} liked {titles[liked[likeness.argmax()]]}, which is in the same style"
        if shared:
            return self._sharing(who, *shared[0])
        if self._model.crowd and self._model.counts[[target, liked[0]]].min() >= _POPULAR:
            return f"Suits people who liked {titles[liked[0]]}"
        return None

    def _sharing(self, who: str, food: Food, rows: list[int]) -> str:
        titles, name = [self._catalog.titles[row] for row in rows[:2]], food.name.split(",")[0]
        if len(titles) == 2:
            return f"{who} liked {titles[0]} and {titles[1]}; both have {name}"
        return f"{who} liked {titles[0]}, which also has {name}"

    def _key_foods(self, row: int) -> list[Food]:
        """Return the foods that make the dish, with the most important first."""
        foods, table = self._catalog.foods, self._catalog.table
        entries = slice(*foods.indptr[row : row + 2])
        grams = {
            table[food]: grams
            for food, grams in zip(foods.indices[entries], foods.data[entries], strict=True)
        }
        by_name = {food.name: food for food in grams}
        return [by_name[name] for name in key_ingredients(self._catalog.titles[row], grams)[:_KEY_FOODS]]

    def _popularity(self, target: int) -> str | None:
        count = int(self._model.counts[target])
        return f"Popular: {count:,} people have tried it" if count >= _POPULAR else None
