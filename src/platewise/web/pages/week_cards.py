"""What the grid, the list and the pie draw."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from platewise.app.cookbook import get_recipe
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import Plan, PlannedMeal
from platewise.catalog.catalog import Catalog
from platewise.health.amounts import Amounts
from platewise.health.fsa import Light, traffic_lights
from platewise.ingredients.traits.leading_foods import key_ingredients
from platewise.shopping.names import in_bulk
from platewise.web.recipe_links import recipe_url
from platewise.web.rendering import templates

_HOLE, _RIM, _LABELS = 38, 172, 189


@dataclass(frozen=True)
class MealCard:
    meal: PlannedMeal
    link: str = ""
    #: By default the household's picture of the recipe.
    picture: str = ""
    foods: tuple[str, ...] = ()
    lights: Mapping[str, Light | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Wedge:
    path: str
    #: The x, y and side of a square that covers the wedge.
    square: tuple[float, float, float]
    label: tuple[float, float]


def cards_of(kitchen: Kitchen, plan: Plan) -> list[MealCard]:
    catalog = kitchen.catalog()
    return [_card(catalog, meal) for meal in plan.meals]


def key_foods_of(kitchen: Kitchen, recipe_id: str) -> tuple[str, ...]:
    return _in_brief(get_recipe(kitchen, recipe_id).profile.traits.key_ingredients)


def wedge(number: int, count: int) -> Wedge:
    """One slice of a ring around (0, 0), clockwise from the top."""

    def at(radius: float, share: float) -> tuple[float, float]:
        # An arc that ends where it starts is not drawn, so a whole ring stops just short.
        angle = math.tau * (number + share * 0.9999) / count
        return round(radius * math.sin(angle), 2), round(-radius * math.cos(angle), 2)

    def point(radius: float, share: float) -> str:
        return "{} {}".format(*at(radius, share))

    long = int(count == 1)
    path = (
        f"M{point(_RIM, 0)}A{_RIM} {_RIM} 0 {long} 1 {point(_RIM, 1)}"
        f"L{point(_HOLE, 1)}A{_HOLE} {_HOLE} 0 {long} 0 {point(_HOLE, 0)}Z"
    )
    x, y = at(0.66 * _RIM if count > 1 else 0, 0.5)
    outline = [at(radius, step / 16) for radius in (_HOLE, _RIM) for step in range(17)]
    reach = math.ceil(max(max(abs(px - x), abs(py - y)) for px, py in outline))
    return Wedge(path, (round(x - reach), round(y - reach), 2 * reach), at(_LABELS, 0.5))


def _card(catalog: Catalog, meal: PlannedMeal) -> MealCard:
    if meal.recipe_id is None:
        return MealCard(meal)
    link = recipe_url(meal.recipe_id) + (f"?servings={meal.servings:g}" if meal.servings else "")
    row = int(catalog.positions(meal.recipe_key or -1))
    if row < 0:
        return MealCard(meal, link)
    own = slice(*catalog.foods.indptr[row : row + 2])
    grams = zip(catalog.foods.indices[own].tolist(), catalog.foods.data[own].tolist(), strict=True)
    foods = key_ingredients(catalog.titles[row], {catalog.table[index]: weight for index, weight in grams})
    lights = traffic_lights(Amounts(*catalog.per_serving[row].tolist()))
    return MealCard(meal, link, "", _in_brief(foods)[:4], lights._asdict())


def _in_brief(foods: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(in_bulk(name.partition(",")[0]) for name in foods))


templates.globals.update(wedge=wedge)
