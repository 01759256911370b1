"""Which cuisine a recipe belongs to: as stated, else by its title, else by its foods."""

from collections import Counter
from functools import lru_cache

from platewise.ingredients.results import Analysis
from platewise.ingredients.traits.words import Phrases, Words, read_lists, words
from platewise.recipes.recipe import Recipe

_LISTS = read_lists("cuisines.toml")
_PLACES, _DISHES, _FOODS = (Phrases(_LISTS[name]) for name in ("places", "dishes", "foods"))

_TELLING_FOODS = 3


def cuisine_of(recipe: Recipe, analysis: Analysis) -> str:
    """Return one of `CUISINES`; "unknown" where the signs are few or point two ways."""
    if recipe.cuisine and (stated := _place_in(words(recipe.cuisine))):
        return stated
    title = words(recipe.title)
    return _place_in(title) or _tagged(recipe) or _dish_in(title) or _by_foods(analysis)


def _place_in(text: Words) -> str | None:
    places = [found.label for found in _PLACES.find(text) if found.label != "unknown"]
    return places[-1] if places else None


def _tagged(recipe: Recipe) -> str | None:
    places = {_place_named(tag) for tag in (recipe.category, *recipe.tags) if tag} - {None, "unknown"}
    return places.pop() if len(places) == 1 else None


@lru_cache(maxsize=4096)
def _place_named(tag: str) -> str | None:
    return _PLACES.label(words(tag))


def _dish_in(title: Words) -> str | None:
    cuisines = {found.label for found in _DISHES.find(title)}
    return cuisines.pop() if len(cuisines) == 1 else None


def _by_foods(analysis: Analysis) -> str:
    names = {part.food.name for line in analysis.lines for part in line.parts}
    signs = [cuisine for name in names if (cuisine := _cuisine_of_food(name))]
    if len(signs) < _TELLING_FOODS:
        return "unknown"
    (best, count), *others = Counter(signs).most_common(2)
    return best if count >= _TELLING_FOODS and all(count > rival for _, rival in others) else "unknown"


@lru_cache(maxsize=1 << 14)
def _cuisine_of_food(name: str) -> str | None:
    return next((found.label for found in _FOODS.find(words(name))), None)
