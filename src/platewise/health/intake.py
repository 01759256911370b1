"""How much people need: reference intakes, energy needs and the size of a child's portion."""

from math import isnan
from typing import Literal

from platewise.health.amounts import Amounts

Sex = Literal["female", "male"]

#: An adult's day, as on EU labels (Regulation 1169/2011, annex XIII).
REFERENCE_INTAKE = {
    "kcal": 2000,
    "fat_g": 70,
    "saturates_g": 20,
    "carbohydrate_g": 260,
    "sugars_g": 90,
    "protein_g": 50,
    "salt_g": 6,
}

#: Dinner's share of a day's energy.
DINNER_SHARE = 0.30
DINNER_KCAL = DINNER_SHARE * REFERENCE_INTAKE["kcal"]

#: A day's energy over resting energy.
ACTIVITY = {"sedentary": 1.2, "light": 1.375, "moderate": 1.55, "active": 1.725, "very active": 1.9}

#: A child younger than the age eats that share of an adult's portion.
_CHILD_PORTIONS = ((4, 0.5), (9, 0.7), (14, 0.9))


def intake_shares(portion: Amounts) -> dict[str, float | None]:
    """Return a portion's share of each reference intake, where 1 is a whole day's."""
    # EU labels leave fibre out of carbohydrate; the food table counts it in.
    as_labelled = portion._replace(carbohydrate_g=max(portion.carbohydrate_g - portion.fibre_g, 0))
    shares = {name: getattr(as_labelled, name) / daily for name, daily in REFERENCE_INTAKE.items()}
    return {name: None if isnan(share) else share for name, share in shares.items()}


def resting_kcal(*, kg: float, cm: float, years: float, sex: Sex) -> float:
    """Return an adult's resting energy for a day, by Mifflin-St Jeor. It does not hold for children."""
    return 10 * kg + 6.25 * cm - 5 * years + (5 if sex == "male" else -161)


def daily_kcal(*, kg: float, cm: float, years: float, sex: Sex, activity: str = "light") -> float:
    """Return an adult's energy for a day; `activity` is a key of `ACTIVITY`."""
    return resting_kcal(kg=kg, cm=cm, years=years, sex=sex) * ACTIVITY[activity]


def dinner_portions(kcal_a_day: float) -> float:
    """Return how many reference dinners a person with that daily need eats."""
    return kcal_a_day * DINNER_SHARE / DINNER_KCAL


def portion_for_age(years: float) -> float:
    """Return a rough share of an adult's portion."""
    return next((share for below, share in _CHILD_PORTIONS if years < below), 1.0)
