"""The WHO score of Howard, Adams and White (BMJ 2012;345:e7607)."""

from math import isnan

from platewise.health.amounts import KJ_PER_KCAL, TOLERANCE, Amounts


def who_score(food: Amounts) -> int | None:
    """Count the nutrient goals that a food meets, from 0 to 7 (best).

    Total sugars stand in for the WHO's free sugars. No energy, or an unknown nutrient, gives no score.
    """
    _, kcal, protein, fat, saturates, carbohydrate, sugars, fibre, sodium_mg = food
    if not kcal > 0 or isnan(sum(food[1:])):
        return None
    megajoules = kcal * KJ_PER_KCAL / 1000
    return (
        _within(4 * protein / kcal, 0.10, 0.15)
        + _within(4 * carbohydrate / kcal, 0.55, 0.75)
        + _within(9 * fat / kcal, 0.15, 0.30)
        + (4 * sugars / kcal < 0.10 - TOLERANCE)
        + (9 * saturates / kcal < 0.10 - TOLERANCE)
        + (fibre / megajoules > 3.0 + TOLERANCE)
        + (sodium_mg / 1000 / megajoules < 0.2 - TOLERANCE)
    )


def _within(share: float, least: float, most: float) -> bool:
    return least - TOLERANCE <= share <= most + TOLERANCE
