"""What reading a line and a whole recipe gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from platewise.foods.food import Food

Status = Literal["resolved", "estimated", "unresolved", "heading"]
Match = Literal["exact", "near", "none"]


class Part(NamedTuple):
    """One food that a line calls for."""

    food: Food
    #: The edible weight, and the weight to buy (with bones, peel or brine). `None` is unknown.
    grams: float | None
    bought_grams: float | None


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    status: Status
    match: Match
    quantity: float | None = None
    unit: str | None = None
    name: str | None = None
    #: Usually one; two for "salt and pepper"; none where no food is known.
    parts: tuple[Part, ...] = ()
    #: Alternatives and asides ("or butter", "beaten with milk"): not weighed, but limits count them.
    also: tuple[Food, ...] = ()
    allergens: frozenset[str] = frozenset()
    breaks_diets: frozenset[str] = frozenset()
    optional: bool = False
    #: Why a person should look at this line, if they should.
    doubt: str | None = None

    @property
    def food(self) -> Food | None:
        return self.parts[0].food if self.parts else None

    @property
    def foods(self) -> tuple[Food, ...]:
        """Weighed or not."""
        return (*[part.food for part in self.parts], *self.also)

    @property
    def grams(self) -> float | None:
        known = [part.grams for part in self.parts if part.grams is not None]
        return sum(known) if known else None


@dataclass(frozen=True, slots=True)
class Analysis:
    lines: tuple[Line, ...]
    #: What the steps add under a vague or unknown name, each read as a line. None is weighed.
    unlisted: tuple[Line, ...]
    servings: float
    servings_estimated: bool
    #: What gets eaten, in the order of `AMOUNTS`; NaN is unknown.
    per_serving: tuple[float, ...]
    #: Grams per serving, in the order of `TIERS`.
    pyramid_g: tuple[float, ...]
    #: Edible grams per serving by `Food.index`, for every food named; 0 where it is not weighed.
    food_grams: Mapping[int, float]
    #: Eaten grams per serving by `Food.group`.
    group_grams: Mapping[str, float]
    #: Each allergen, and each diet that is broken, with the lines, title or steps that cause it.
    allergens: Mapping[str, tuple[str, ...]]
    breaks_diets: Mapping[str, tuple[str, ...]]
    #: There are lines, and they and `unlisted` are all exact. Only then can an allergy or diet filter pass.
    exact: bool
    #: The share of lines with a food and a weight.
    coverage: float

    @property
    def all_named(self) -> tuple[Line, ...]:
        return self.lines + self.unlisted


@dataclass(frozen=True, slots=True)
class Correction:
    """A household's word on what a food name means, at any amount."""

    #: As `Line.name` gives it.
    name: str
    #: A `Food.name`.
    food: str
    #: The weight of one, for lines that count.
    grams_each: float | None = None
