"""The UK Food Standards Agency's traffic lights, and the research score that adds them up."""

from math import isnan
from typing import Any, Literal, NamedTuple, TypeVar

from numpy.typing import NDArray

from platewise.health.amounts import SALT_G_PER_SODIUM_MG, TOLERANCE, Amounts

Light = Literal["green", "amber", "red"]
Values = TypeVar("Values", float, NDArray[Any])

_COLOURS: tuple[Light, ...] = ("green", "amber", "red")
#: Only a portion heavier than this can turn a light red by its size.
_LARGE_PORTION_G = 100


class Limits(NamedTuple):
    """Grams: green up to `green` and red above `red` per 100 g, and red above `portion` per portion."""

    green: float
    red: float
    portion: float

    def points(self, per_100g: Values) -> Values:
        """Return 1 for green, 2 for amber and 3 for red, of one value or an array."""
        # Starting from 0 times the value carries NaN through, which a comparison would drop.
        points: Values = 0 * per_100g + 1
        points += per_100g > self.green + TOLERANCE
        points += per_100g > self.red + TOLERANCE
        return points

    def light(self, per_portion: float, portion_g: float) -> Light | None:
        if isnan(per_portion) or not portion_g > 0:
            return None
        if portion_g > _LARGE_PORTION_G and per_portion > self.portion + TOLERANCE:
            return "red"
        return _COLOURS[int(self.points(per_portion * 100 / portion_g)) - 1]


FAT = Limits(3, 17.5, 21)
SATURATES = Limits(1.5, 5, 6)
SUGARS = Limits(5, 22.5, 27)
SALT = Limits(0.3, 1.5, 1.8)


class Lights(NamedTuple):
    """`None` is unknown."""

    fat: Light | None
    saturates: Light | None
    sugars: Light | None
    salt: Light | None

    @property
    def mostly_green(self) -> bool:
        """Unlike a low FSA score, this heeds the rule that turns a large portion's lights red."""
        return self.count("green") >= len(self) - 1 and set(self) <= {"green", "amber"}


def traffic_lights(portion: Amounts) -> Lights:
    """Colour one portion as a UK label would, with the rule for portions over 100 g."""
    grams = portion.grams
    return Lights(
        FAT.light(portion.fat_g, grams),
        SATURATES.light(portion.saturates_g, grams),
        SUGARS.light(portion.sugars_g, grams),
        SALT.light(portion.salt_g, grams),
    )


def fsa_points(fat_g: Values, saturates_g: Values, sugars_g: Values, sodium_mg: Values) -> Values:
    """Add up the four lights of values per 100 g, single or in arrays: 4 (best) to 12, or NaN."""
    total: Values = (
        FAT.points(fat_g)
        + SATURATES.points(saturates_g)
        + SUGARS.points(sugars_g)
        + SALT.points(sodium_mg * SALT_G_PER_SODIUM_MG)
    )
    return total


def fsa_score(food: Amounts) -> int | None:
    """Score any weight of a food from 4 (best) to 12. The size of the portion plays no part."""
    per_100g = food.per_100g()
    points = fsa_points(per_100g.fat_g, per_100g.saturates_g, per_100g.sugars_g, per_100g.sodium_mg)
    return None if isnan(points) else int(points)
