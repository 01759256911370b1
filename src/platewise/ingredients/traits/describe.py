"""All the traits of one recipe."""

from dataclasses import dataclass

from platewise.ingredients.results import Analysis
from platewise.ingredients.traits.course import course_of
from platewise.ingredients.traits.cuisine import cuisine_of
from platewise.ingredients.traits.equipment import equipment_of
from platewise.ingredients.traits.leading_foods import key_ingredients, main_protein, weighed_foods
from platewise.ingredients.traits.minutes import minutes_of
from platewise.recipes.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Traits:
    #: Words of `COURSES`, `CUISINES` and `PROTEINS`.
    course: str
    cuisine: str
    protein: str
    #: `Food.name`s, the most telling first.
    key_ingredients: tuple[str, ...]
    #: Words of `EQUIPMENT`.
    equipment: tuple[str, ...]
    #: From start to table; `None` where there is neither a stated time nor a step.
    minutes: int | None
    minutes_estimated: bool


def describe(recipe: Recipe, analysis: Analysis) -> Traits:
    method = "\n".join(recipe.steps).lower()
    foods = weighed_foods(analysis)
    course = course_of(recipe, analysis)
    equipment = equipment_of(recipe, method)
    minutes, minutes_estimated = minutes_of(recipe, method, equipment)
    return Traits(
        course=course,
        cuisine=cuisine_of(recipe, analysis),
        protein="none" if course in ("dessert", "drink") else main_protein(foods),
        key_ingredients=key_ingredients(recipe.title, foods),
        equipment=equipment,
        minutes=minutes,
        minutes_estimated=minutes_estimated,
    )
