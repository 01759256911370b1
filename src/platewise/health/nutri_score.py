"""Nutri-Score, by the 2023 algorithm for general foods."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import isnan

from platewise.foods.vocabulary import RED_MEAT_GROUPS
from platewise.health.amounts import KJ_PER_KCAL, TOLERANCE, Amounts

# One point for each threshold that a value per 100 g exceeds.
_ENERGY_KJ = tuple(335 * step for step in range(1, 11))
_SUGARS = (3.4, 6.8, 10, 14, 17, 20, 24, 27, 31, 34, 37, 41, 44, 48, 51)
_SATURATES = tuple(range(1, 11))
_SALT = tuple(step / 5 for step in range(1, 21))
_PROTEIN = (2.4, 4.8, 7.2, 9.6, 12, 14, 17)
_FIBRE = (3.0, 4.1, 5.2, 6.3, 7.4)
_PRODUCE_SHARE = (0.4, 0.6, 0.8, 0.8, 0.8)
_WORST_OF_GRADE = (0, 2, 10, 18)

_PROTEIN_IGNORED_FROM = 11
_RED_MEAT_PROTEIN_CAP = 2

_PRODUCE = frozenset({"vegetable", "fruit", "pulse", "herb"})
_STARCH = frozenset({"potato", "grain", "pasta", "rice", "bread", "flour"})


def nutri_points(food: Amounts, group_grams: Mapping[str, float]) -> int | None:
    """Return unfavourable minus favourable points; lower is better.

    `group_grams` splits the weight of `food` by `Food.group`.
    """
    per_100g = food.per_100g()
    _, kcal, protein_g, _, saturates, _, sugars, fibre, sodium_mg = per_100g
    if isnan(kcal + protein_g + saturates + sugars + fibre + sodium_mg):
        return None

    def share(groups: frozenset[str]) -> float:
        return sum([grams for group, grams in group_grams.items() if group in groups]) / food.grams

    unfavourable = (
        _exceeded(_ENERGY_KJ, kcal * KJ_PER_KCAL)
        + _exceeded(_SUGARS, sugars)
        + _exceeded(_SATURATES, saturates)
        + _exceeded(_SALT, per_100g.salt_g)
    )
    produce = share(_PRODUCE)
    protein = _exceeded(_PROTEIN, protein_g)
    # The rules for cheese and for red meat are meant for those foods, not for mixed dishes with them.
    if unfavourable >= _PROTEIN_IGNORED_FROM and group_grams.get("cheese", 0) < 0.9 * food.grams:
        protein = 0
    elif share(RED_MEAT_GROUPS) >= 0.2 and produce + share(_STARCH) < 0.2:
        protein = min(protein, _RED_MEAT_PROTEIN_CAP)
    return unfavourable - protein - _exceeded(_FIBRE, fibre) - _exceeded(_PRODUCE_SHARE, produce)


def grade(points: int) -> str:
    return "ABCDE"[bisect_left(_WORST_OF_GRADE, points)]


def nutri_score(food: Amounts, group_grams: Mapping[str, float]) -> str | None:
    """Grade a dish from "A" (best) to "E"."""
    points = nutri_points(food, group_grams)
    return None if points is None else grade(points)


def _exceeded(thresholds: Sequence[float], value: float) -> int:
    return bisect_left(thresholds, value - TOLERANCE)
