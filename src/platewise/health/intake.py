"""How much people need: reference intakes, energy needs and the size of a child's portion."""

from math import isnan

from platewise.health.amounts import Amounts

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

#: A child younger than the age eats that share of an adult's portion.
_CHILD_PORTIONS = ((4, 0.5), (9, 0.7), (14, 0.9))


def intake_shares(portion: Amounts) -> dict[str, float | None]:
    """Return a portion's share of each reference intake, where 1 is a whole day's."""
    # EU labels leave fibre out of carbohydrate; the food table counts it in.
    as_labelled = portion._replace(carbohydrate_g=max(portion.carbohydrate_g - portion.fibre_g, 0))
    shares = {name: getattr(as_labelled, name) / daily for name, daily in REFERENCE_INTAKE.items()}
    return {name: None if isnan(share) else share for name, share in shares.items()}


def dinner_portions(kcal_a_day: float) -> float:
    """Return how many reference dinners a person with that daily need eats."""
    return kcal_a_day * DINNER_SHARE / DINNER_KCAL


def portion_for_age(years: float) -> float:
    """Return a rough share of an adult's portion."""
    return next((share for below, share in _CHILD_PORTIONS if years < below), 1.0)
