"""A weight of food with its nutrients, which is what every nutrient score starts from."""

from math import nan
from typing import NamedTuple

KJ_PER_KCAL = 4.184
SALT_G_PER_SODIUM_MG = 2.5 / 1000

#: Added to a threshold, so that rounding error never moves a value that sits on it to the other side.
TOLERANCE = 1e-9


class Amounts(NamedTuple):
    """The fields follow `AMOUNTS`, so `Amounts(*analysis.per_serving)` works. NaN is unknown."""

    grams: float = nan
    kcal: float = nan
    protein_g: float = nan
    fat_g: float = nan
    saturates_g: float = nan
    carbohydrate_g: float = nan
    sugars_g: float = nan
    fibre_g: float = nan
    sodium_mg: float = nan

    @property
    def salt_g(self) -> float:
        return self.sodium_mg * SALT_G_PER_SODIUM_MG

    def per_100g(self) -> "Amounts":
        """Scale to 100 g. Where the weight is unknown or nothing, so is every nutrient."""
        factor = 100 / self.grams if self.grams > 0 else nan
        return Amounts._make([amount * factor for amount in self])
