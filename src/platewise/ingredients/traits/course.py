"""Which course a recipe is. Its own category decides; else the title names a kind of dish, and what
is in it settles the rest: a pie may be a dinner or a pudding, and a soup a dinner or a starter."""

import re
from collections.abc import Iterable
from functools import lru_cache

from platewise.ingredients.results import Analysis
from platewise.ingredients.traits.makeup import Makeup, makeup_of
from platewise.ingredients.traits.words import Phrases, Words, read_lists, words
from platewise.recipes.recipe import Recipe

_LISTS = read_lists("courses.toml")
_CATEGORIES, _ANYWHERE, _DISHES = (Phrases(_LISTS[name]) for name in ("categories", "anywhere", "dishes"))

_CATEGORY_BREAK = re.compile(r"[,;/|>&]|\band\b", re.IGNORECASE)
_CATEGORY_FILLER = frozenset(words("recipes dishes course ideas"))
# What follows one of these says how a dish is served or flavoured, not what it is.
_TITLE_BREAK = re.compile(
    r"[(:;|–—]|\s-+\s|\sw/|\s(?:with|without|for|over|from|using|featuring|made|au|con|alla|[aà] la"
    r"|in(?! (?:a )?blanket| the hole)|on(?! the cob))\s",
    re.IGNORECASE,
)
_AND = frozenset({"and", "n"})
_STUFFED = frozenset(words("stuffed loaded filled"))

_DINNER_KINDS = frozenset({"main", "meat", "pasta"})
_ACCOMPANIMENTS = frozenset({"other", "bread", "side", "vegetable", "appetizer"})


def course_of(recipe: Recipe, analysis: Analysis) -> str:
    """Return one of `COURSES`."""
    if stated := _stated_course(recipe):
        return stated
    title = words(recipe.title)
    for found in _ANYWHERE.find(title):
        return found.label
    makeup = makeup_of(analysis)
    kind = _kind_of_dish(recipe.title)
    # The line that could not be read may be the very meat that the title names.
    if analysis.coverage < (1 if kind == "meat" and not makeup.is_sweet else 0.5) or not makeup.kcal > 0:
        return _BY_TITLE_ALONE.get(kind, kind or "other")
    course = _course_of_kind(kind, makeup, title)
    if course == "main" and not analysis.servings_estimated and _is_party_food(makeup, analysis.servings):
        return "appetizer"
    return course


_BY_TITLE_ALONE: dict[str | None, str] = {
    **dict.fromkeys(("meat", "pasta", "dish", "soup"), "main"),
    **dict.fromkeys(("bread", "salad", "vegetable"), "side"),
    "sweet": "dessert",
    "small": "appetizer",
    "egg": "breakfast",
}


def _stated_course(recipe: Recipe) -> str | None:
    named = _courses_named([recipe.category or ""]) or _courses_named(recipe.tags) - {"dinner"}
    first = next((course for course in _LISTS["categories"] if course in named), None)
    return "main" if first == "dinner" else first


def _courses_named(categories: Iterable[str]) -> set[str]:
    parts = (part for category in categories for part in _CATEGORY_BREAK.split(category))
    return set(filter(None, map(_course_named, parts)))


@lru_cache(maxsize=4096)
def _course_named(category: str) -> str | None:
    return _CATEGORIES.label(tuple(word for word in words(category) if word not in _CATEGORY_FILLER))


def _kind_of_dish(title: str) -> str | None:
    for part in map(words, _TITLE_BREAK.split(title)):
        dishes = _DISHES.find(part)
        if (last := next(dishes, None)) is None:
            continue
        # "Pork chops and gravy" is pork chops, but "ham and cheese dip" is a dip.
        if last.label in _ACCOMPANIMENTS and last.start and part[last.start - 1] in _AND:
            before = next(dishes, None)
            if before and before.label in _DINNER_KINDS:
                return before.label
        return last.label
    return None


def _course_of_kind(kind: str | None, makeup: Makeup, title: Words) -> str:
    match kind:
        case "dessert" | "other" | "breakfast" | "appetizer" | "side":
            return kind
        case "drink" if makeup.flesh < 0.1:
            return "drink"
        case "meat" if makeup.flesh > 0.05:
            return "main"
    if makeup.is_sweet:
        return _sweet_course(kind, makeup)
    match kind:
        case "main":
            return "main"
        case "soup":
            return "main" if _is_hearty_soup(makeup) else "appetizer"
        case "salad":
            return "main" if _is_hearty_salad(makeup) else "side"
        case "pasta":
            return "main" if makeup.protein_g >= 9 or _is_filling(makeup) else "side"
        case "bread":
            return "main" if makeup.flesh > 0.25 and makeup.protein_g >= 14 else "side"
        case "small":
            return "main" if makeup.flesh > 0.25 and makeup.kcal >= 300 else "appetizer"
        case "egg":
            return "main" if makeup.vegetable + makeup.pulse > 0.4 and makeup.kcal >= 250 else "breakfast"
        case "sweet" if not makeup.is_savoury:
            return "dessert"
        case "vegetable" if _STUFFED.isdisjoint(title):
            return "main" if _is_built_on_protein(makeup) else "side"
    if _is_filling(makeup):
        return "main"
    if kind is None and makeup.drink > 0.4:
        return "drink"
    return "side" if makeup.is_savoury or makeup.grain + makeup.flour > 0.3 else "other"


def _sweet_course(kind: str | None, makeup: Makeup) -> str:
    pourable = makeup.drink > 0.15 and makeup.drink + makeup.milk + makeup.fruit > 0.7
    if kind is None and pourable and makeup.flour + makeup.grain + makeup.egg < 0.02:
        return "drink"
    if kind in ("vegetable", "salad") and makeup.vegetable + makeup.potato + makeup.pulse > 0.2:
        return "side"
    if kind == "bread" and makeup.sugar < 0.12 and makeup.sugar_energy < 0.2:
        return "side"
    return "dessert"


def _is_built_on_protein(makeup: Makeup) -> bool:
    if makeup.flesh > 0.15 and makeup.protein_g >= 12:
        return True
    return makeup.pulse > 0.12 and makeup.protein_g >= 11 and makeup.kcal >= 250


def _is_filling(makeup: Makeup) -> bool:
    if makeup.flesh > 0.12 or _is_built_on_protein(makeup):
        return True
    return makeup.protein_g >= 12 and makeup.kcal >= 250 and makeup.potato < 0.4 and makeup.is_savoury


def _is_hearty_soup(makeup: Makeup) -> bool:
    substance = makeup.flesh + makeup.pulse + makeup.grain
    return makeup.kcal >= 200 and makeup.protein_g >= 10 and substance > 0.12


def _is_hearty_salad(makeup: Makeup) -> bool:
    return makeup.kcal >= 250 and makeup.protein_g >= 14 and makeup.flesh + makeup.pulse > 0.15


def _is_party_food(makeup: Makeup, servings: float) -> bool:
    return servings >= 16 and makeup.kcal < 200
