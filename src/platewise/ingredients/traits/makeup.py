"""What a dish is made of, in the few figures that tell a dinner from a side dish or a pudding."""

from typing import NamedTuple

from platewise.foods.vocabulary import AMOUNTS
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.results import Analysis

_ROLES = {
    **dict.fromkeys(FLESH_GROUPS, "flesh"),
    **dict.fromkeys(("pulse", "soy"), "pulse"),
    **dict.fromkeys(("pasta", "rice", "grain", "bread"), "grain"),
    **dict.fromkeys(("sugar", "sweet"), "sugar"),
    **dict.fromkeys(("alcohol", "drink"), "drink"),
    **dict.fromkeys(("water", "stock"), "liquid"),
    **{group: group for group in ("vegetable", "potato", "fruit", "flour", "egg", "cheese", "milk")},
}
_KCAL, _PROTEIN, _SUGARS = map(AMOUNTS.index, ("kcal", "protein_g", "sugars_g"))


class Makeup(NamedTuple):
    """A serving's energy and protein (NaN is unknown), then shares of its weight without water and stock."""

    kcal: float
    protein_g: float
    #: The share of the energy that comes from sugars.
    sugar_energy: float
    flesh: float = 0.0
    pulse: float = 0.0
    grain: float = 0.0
    sugar: float = 0.0
    drink: float = 0.0
    vegetable: float = 0.0
    potato: float = 0.0
    fruit: float = 0.0
    flour: float = 0.0
    egg: float = 0.0
    cheese: float = 0.0
    milk: float = 0.0

    @property
    def is_sweet(self) -> bool:
        if self.flesh > 0.1:
            return False
        if self.flesh + self.vegetable + self.potato + self.pulse < 0.05:
            return self.sugar > 0.08 or self.sugar_energy > 0.2
        return self.sugar > 0.15 or (self.sugar + self.fruit > 0.5 and self.sugar_energy > 0.25)

    @property
    def is_savoury(self) -> bool:
        return (
            not self.is_sweet and self.flesh + self.vegetable + self.potato + self.pulse + self.cheese > 0.15
        )


def makeup_of(analysis: Analysis) -> Makeup:
    grams: dict[str, float] = {}
    for group, weight in analysis.group_grams.items():
        role = _ROLES.get(group, "rest")
        grams[role] = grams.get(role, 0.0) + weight
    grams.pop("liquid", None)
    total = sum(grams.values()) or 1.0
    grams.pop("rest", None)
    serving = analysis.per_serving
    kcal = serving[_KCAL]
    sugar_energy = 4 * serving[_SUGARS] / kcal if kcal > 0 else 0.0
    return Makeup(kcal, serving[_PROTEIN], sugar_energy, **{role: g / total for role, g in grams.items()})
