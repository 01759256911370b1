"""What a recipe's label says, in words, for the terminal and the page alike."""

from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

from platewise.catalog.profile import Profile
from platewise.health.fsa import Light
from platewise.health.intake import intake_shares
from platewise.ingredients.results import Line

UNKNOWN = "unknown"

#: A row's heading, its field of `Amounts`, its unit and its decimal places.
_NUTRIENT_ROWS = (
    ("Energy", "kcal", "kcal", 0),
    ("Fat", "fat_g", "g", 1),
    ("saturates", "saturates_g", "g", 1),
    ("Carbohydrate", "carbohydrate_g", "g", 1),
    ("sugars", "sugars_g", "g", 1),
    ("fibre", "fibre_g", "g", 1),
    ("Protein", "protein_g", "g", 1),
    ("Salt", "salt_g", "g", 2),
)


class NutrientRow(NamedTuple):
    heading: str
    #: It is a part of the row above.
    indented: bool
    per_100g: str
    per_serving: str
    #: Of an adult's day; empty where that is not known or not defined.
    share: str
    has_light: bool
    light: Light | None


class LineReading(NamedTuple):
    foods: str
    #: Why a person should look at it.
    note: str | None
    weight: str


def amount(value: float | None, unit: str, places: int = 0) -> str:
    return f"{value:,.{places}f} {unit}" if value is not None and isfinite(value) else UNKNOWN


def nutrient_rows(profile: Profile) -> Iterator[NutrientRow]:
    serving = profile.serving
    per_100g, shares = serving.per_100g(), intake_shares(serving)
    lights = {f"{name}_g": light for name, light in profile.scores.lights._asdict().items()}
    for heading, field, unit, places in _NUTRIENT_ROWS:
        share = shares.get(field)
        yield NutrientRow(
            heading,
            heading.islower(),
            amount(getattr(per_100g, field), unit, places),
            amount(getattr(serving, field), unit, places),
            "" if share is None else f"{share:.0%}",
            field in lights,
            lights.get(field),
        )


def coverage_warning(profile: Profile) -> str:
    coverage = profile.analysis.coverage
    return f"The figures count only the {coverage:.0%} of lines with a food and a weight." * (coverage < 1)


def unsure_lines(profile: Profile) -> list[Line]:
    """The lines, and the names in steps, that may hide an allergen."""
    return [line for line in profile.analysis.all_named if line.status != "heading" and line.match != "exact"]


def spoken(food: str) -> str:
    """Turn "tomato, canned" into "tomato (canned)", so that it can stand in a list."""
    name, _, state = food.partition(", ")
    return f"{name} ({state})" if state else name


def reading_of(line: Line) -> LineReading:
    grams = line.grams
    weight = amount(grams, "g", 1 if grams is not None and grams < 10 else 0)
    return LineReading(
        " + ".join(part.food.name for part in line.parts) or UNKNOWN,
        line.doubt or ("a near match" if line.match == "near" else None),
        f"about {weight}" if line.status == "estimated" and grams is not None else weight,
    )
