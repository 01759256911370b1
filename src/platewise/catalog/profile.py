"""Everything that is worked out from one recipe."""

from dataclasses import dataclass
from math import isfinite
from typing import TYPE_CHECKING, Any

import numpy as np

from platewise.foods.vocabulary import ALLERGENS, AMOUNTS, DIETS, TIERS
from platewise.health.amounts import Amounts
from platewise.health.fsa import Lights, fsa_score, traffic_lights
from platewise.health.intake import intake_shares
from platewise.health.nutri_score import nutri_score
from platewise.health.pyramid import DINNER, ORIGINAL, pyramid_score
from platewise.health.who import who_score
from platewise.ingredients.results import Analysis, Line
from platewise.ingredients.traits.describe import Traits, describe
from platewise.recipes.recipe import Recipe

if TYPE_CHECKING:
    from platewise.ingredients.analyser import Analyser

_PYRAMID_TARGETS = np.array([DINNER, ORIGINAL])


@dataclass(frozen=True, slots=True)
class Scores:
    """`None` is unknown."""

    pyramid_dinner: float | None
    pyramid_week: float | None
    fsa: int | None
    who: int | None
    nutri_score: str | None
    lights: Lights


@dataclass(frozen=True, slots=True)
class Profile:
    recipe: Recipe
    analysis: Analysis
    traits: Traits
    scores: Scores

    @property
    def serving(self) -> Amounts:
        return Amounts(*self.analysis.per_serving)

    @property
    def allergens(self) -> list[str]:
        """Those that were found. Unless `analysis.exact`, there may be others."""
        return [allergen for allergen in ALLERGENS if allergen in self.analysis.allergens]

    @property
    def diets(self) -> list[str] | None:
        """The diets that it fits, or `None` where an ingredient is not known exactly."""
        if not self.analysis.exact:
            return None
        return [diet for diet in DIETS if diet not in self.analysis.breaks_diets]

    @property
    def check_the_label(self) -> list[str]:
        """The packaged foods, whose allergens differ from brand to brand."""
        foods = (food for line in self.analysis.all_named for food in line.foods)
        return list(dict.fromkeys(food.name for food in foods if food.packaged))

    def to_json(self, id: str | None) -> dict[str, Any]:
        """Return one line of `platewise analyze --json`."""
        analysis, traits, scores = self.analysis, self.traits, self.scores
        shares = intake_shares(self.serving)
        weighed = analysis.coverage > 0
        return {
            "id": id,
            "title": self.recipe.title,
            "servings": _number(analysis.servings),
            "servings_estimated": analysis.servings_estimated,
            "minutes": traits.minutes,
            "minutes_estimated": traits.minutes_estimated,
            "course": traits.course,
            "cuisine": None if traits.cuisine == "unknown" else traits.cuisine,
            "protein": traits.protein if weighed else None,
            "key_ingredients": list(traits.key_ingredients),
            "equipment": list(traits.equipment),
            "lines": [_line_json(line) for line in analysis.lines],
            "per_serving": dict(zip(AMOUNTS, map(_number, analysis.per_serving), strict=True)),
            "pyramid_g": {
                tier: _number(grams) if weighed else None
                for tier, grams in zip(TIERS, analysis.pyramid_g, strict=True)
            },
            "scores": {
                "pyramid_dinner": _number(scores.pyramid_dinner),
                "pyramid_week": _number(scores.pyramid_week),
                "fsa": scores.fsa,
                "who": scores.who,
                "nutri_score": scores.nutri_score,
            },
            "lights": scores.lights._asdict(),
            "reference_intake": {name: _number(share) for name, share in shares.items()},
            "allergens": self.allergens,
            "allergen_causes": {name: list(analysis.allergens[name]) for name in self.allergens},
            "unknown_in_steps": [line.text for line in analysis.unlisted if line.match != "exact"],
            "exact": analysis.exact,
            "check_the_label": self.check_the_label,
            "diets": self.diets,
            "breaks_diets": {d: list(analysis.breaks_diets[d]) for d in DIETS if d in analysis.breaks_diets},
            "coverage": _number(analysis.coverage),
        }


def profile_recipe(analyser: "Analyser", recipe: Recipe) -> Profile:
    analysis = analyser.analyse(recipe)
    traits = describe(recipe, analysis)
    return Profile(recipe, analysis, traits, score_dish(analysis, traits))


def score_dish(analysis: Analysis, traits: Traits) -> Scores:
    if not analysis.coverage > 0:
        return Scores(None, None, None, None, None, Lights(None, None, None, None))
    serving = Amounts(*analysis.per_serving)
    dinner, week = pyramid_score(analysis.pyramid_g, _PYRAMID_TARGETS).tolist()
    return Scores(
        pyramid_dinner=dinner if isfinite(dinner) else None,
        pyramid_week=week if isfinite(week) else None,
        fsa=fsa_score(serving),
        who=who_score(serving),
        # Drinks have a Nutri-Score of their own, and the one for foods would flatter them.
        nutri_score=None if traits.course == "drink" else nutri_score(serving, analysis.group_grams),
        lights=traffic_lights(serving),
    )


def _line_json(line: Line) -> dict[str, Any]:
    return {
        "text": line.text,
        "quantity": _number(line.quantity),
        "unit": line.unit,
        "name": line.name,
        "food": line.food.name if line.food else None,
        "grams": _number(line.grams),
        "allergens": [allergen for allergen in ALLERGENS if allergen in line.allergens],
        "status": line.status,
        "match": line.match,
        "optional": line.optional,
        "doubt": line.doubt,
    }


def _number(value: float | None) -> float | None:
    """Round off arithmetic noise, write a whole number without its point, and give `None` for NaN."""
    if value is None or not isfinite(value):
        return None
    rounded = round(float(value), 4)
    return int(rounded) if rounded.is_integer() and abs(rounded) < 2**53 else rounded
