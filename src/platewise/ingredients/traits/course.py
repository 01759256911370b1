"""Which course a recipe is. Its own category decides; else the title names a kind of dish, and what
is in it settles the rest: a pie may be a dinner or a pudding, and a soup a dinner or a starter."""

import re
from collections.abc import Iterable
from functools import lru_cache

from platewise.ingredients.results import Analysis
from platewise.ingredients.traits.makeup import Makeup, makeup_of
from platewise.ingredients.traits.words import Found, Phrases, Words, read_lists, words
from platewise.recipes.recipe import Recipe

_LISTS = read_lists("courses.toml")
_CATEGORIES, _ANYWHERE, _DISHES = (Phrases(_LISTS[name]) for name in ("categories", "anywhere", "dishes"))

_CATEGORY_BREAK = re.compile(r"[,;/|>&]|\band\b", re.IGNORECASE)
_CATEGORY_FILLER = frozenset(words("recipes dishes course ideas"))
# What follows one of these says how a dish is served or flavoured, not what it is.
_TITLE_BREAK = re.compile(
    r"[(:;|–—]|\s-+\s|\sw/|\s(?:with|without|for|over|from|using|featuring|made|au|alla|[aà] la"
    r"|in(?! (?:a )?blanket| the hole)|on(?! the cob))\s",
    re.IGNORECASE,
)
_FLAVOURS = frozenset(words(_LISTS["flavours"]))
_SUFFIX = re.compile("[ivx]+|recipe|ever")
_LIST_BREAK = re.compile(r",|&|\s(?:and|'?n'?)\s", re.IGNORECASE)
_STUFFED = frozenset(words("stuffed loaded filled"))
_OMELETTE = frozenset(words("omelet omelette strata"))
_NO_DINNER = frozenset(words("stock broth brine base dashi"))

_DINNER_KINDS = frozenset({"main", "meat", "pasta", "soup"})
_ACCOMPANIMENTS = frozenset({"other", "bread", "side", "vegetable", "appetizer", "breakfast"})
#: A dinner's energy starts about here.
_DINNER_KCAL = 250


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
    if analysis.servings_estimated:
        return course
    if course == "main" and analysis.servings >= 16 and makeup.kcal < 200 and makeup.protein_g < 12:
        return "appetizer"
    # Onion rings are a side dish however large the helping, unless the title lists more.
    is_lone_side = kind == "side" and not _lists_parts(recipe.title)
    if analysis.servings <= 4 and not is_lone_side and _is_full_plate(makeup, course, recipe.title):
        return "main"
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
    for part in _TITLE_BREAK.split(title):
        if (kind := _kind_of_list(part)) is not None:
            return kind
    return None


def _kind_of_list(text: str) -> str | None:
    """Tell "pork chops and gravy", which is pork chops, from "ham and cheese dip", which is a dip."""
    title = words(text)
    last = _last_dish(title)
    if last is None or last.label not in _ACCOMPANIMENTS:
        return last.label if last else None
    *earlier, final = map(words, _LIST_BREAK.split(text))
    # A final item that is one word shares no noun with the items before it.
    stands_alone = len(final) == 1
    for item in earlier:
        found = _last_dish(item)
        if found and found.label in _DINNER_KINDS and (stands_alone or found.label == "soup"):
            return found.label
    return last.label


def _last_dish(title: Words) -> Found | None:
    return next((found for found in _DISHES.find(title) if not _is_flavour(found, title)), None)


def _is_flavour(found: Found, title: Words) -> bool:
    rest = title[found.end :]
    if not rest or found.end - found.start > 1 or title[found.start] not in _FLAVOURS:
        return False
    return not _SUFFIX.fullmatch(rest[0])


def _course_of_kind(kind: str | None, makeup: Makeup, title: Words) -> str:
    match kind:
        # Steak and gravy, or a marinade whose lines include the steak.
        case "other" if makeup.flesh > 0.3 and makeup.protein_g >= 20 and _NO_DINNER.isdisjoint(title):
            return "main"
        case "breakfast" if not _OMELETTE.isdisjoint(title) and makeup.is_savoury and makeup.protein_g >= 14:
            return "main"
        case "dessert" | "other" | "breakfast" | "appetizer" | "side":
            return kind
        case "drink" if makeup.flesh < 0.1:
            return "drink"
        case "drink" if "cocktail" in title:
            return "appetizer"
        case "meat" if makeup.flesh > 0.05:
            return "main"
    if makeup.is_sweet:
        return _sweet_course(kind, makeup)
    match kind:
        case "main" | "pasta" if makeup.flour + makeup.potato + makeup.egg + makeup.grain > 0.94:
            return "side"
        case "main":
            return "main"
        case "soup":
            return "main" if _is_hearty_soup(makeup) else "appetizer"
        case "salad":
            return "main" if _is_hearty_salad(makeup) else "side"
        case "pasta":
            return "main" if makeup.protein_g >= 8 or makeup.flesh > 0.1 else "side"
        case "bread":
            return "main" if makeup.flesh > 0.25 and makeup.protein_g >= 14 else "side"
        case "small" if makeup.is_savoury:
            return "main" if makeup.flesh > 0.25 and makeup.kcal >= 300 else "appetizer"
        case "egg":
            return "main" if makeup.vegetable + makeup.pulse > 0.4 and makeup.protein_g >= 8 else "breakfast"
        # Tofu or ricotta alone does not make a pudding savoury.
        case "sweet" if makeup.flesh + makeup.vegetable + makeup.potato + makeup.flour + makeup.egg < 0.02:
            return "dessert"
        case "sweet" | "small" if not makeup.is_savoury:
            return "dessert"
        case "vegetable":
            stuffed = not _STUFFED.isdisjoint(title) and makeup.kcal >= _DINNER_KCAL and makeup.potato < 0.4
            rich = makeup.kcal >= _DINNER_KCAL and makeup.protein_g >= 12 and makeup.potato < 0.4
            return (
                "main" if stuffed or (rich and makeup.is_savoury) or _is_built_on_protein(makeup) else "side"
            )
        case None if makeup.flesh < 0.05 and makeup.vegetable + makeup.pulse < 0.2 and makeup.cheese > 0.2:
            return "appetizer"
        case "dish" if makeup.vegetable > 0.5 and makeup.kcal >= _DINNER_KCAL and makeup.protein_g >= 11:
            return "main"
    if _is_filling(makeup) or (kind in ("dish", "meat") and makeup.flesh > 0.1):
        return "main"
    if kind is None and makeup.drink > 0.4:
        return "drink"
    if min(makeup.flour, makeup.egg, makeup.milk) > 0.08 and not makeup.is_savoury:
        return "breakfast"
    return "side" if makeup.is_savoury or makeup.grain + makeup.flour > 0.3 else "other"


def _sweet_course(kind: str | None, makeup: Makeup) -> str:
    pourable = makeup.drink > 0.15 and makeup.drink + makeup.milk + makeup.fruit > 0.7
    if kind is None and pourable and makeup.flour + makeup.grain + makeup.egg < 0.02:
        return "drink"
    if kind in ("vegetable", "salad") and makeup.vegetable + makeup.potato + makeup.pulse > 0.2:
        return "side"
    if kind == "main" and makeup.vegetable + makeup.potato + makeup.pulse > 0.2:
        return "main"
    if kind == "bread" and makeup.sugar < 0.12 and makeup.sugar_energy < 0.2:
        return "side"
    return "dessert"


def _is_built_on_protein(makeup: Makeup) -> bool:
    if makeup.flesh > 0.15 and makeup.protein_g >= 12 and makeup.kcal >= 150:
        return True
    if makeup.pulse > 0.12 and makeup.grain > 0.15:
        return makeup.protein_g >= 6
    return makeup.pulse > 0.12 and makeup.protein_g >= 11 and makeup.kcal >= _DINNER_KCAL


def _is_filling(makeup: Makeup) -> bool:
    if _is_built_on_protein(makeup) or (makeup.flesh > 0.5 and makeup.protein_g >= 12):
        return True
    # Without eggs, pastry or grain to give it body, a dish needs much more protein to be a dinner.
    body = makeup.egg + makeup.grain + makeup.flour + makeup.flesh > 0.15 and makeup.potato < 0.4
    return makeup.is_savoury and makeup.kcal >= _DINNER_KCAL and makeup.protein_g >= (11 if body else 18)


def _is_hearty_soup(makeup: Makeup) -> bool:
    if makeup.pulse > 0.2:
        return makeup.kcal >= 230 and makeup.protein_g >= 12
    substance = makeup.flesh + makeup.pulse + makeup.grain
    return makeup.kcal >= _DINNER_KCAL and makeup.protein_g >= 14 and substance > 0.08


def _is_hearty_salad(makeup: Makeup) -> bool:
    if makeup.kcal < _DINNER_KCAL:
        return False
    if makeup.pulse > 0.15:
        return makeup.protein_g >= (9 if makeup.kcal >= 300 else 12)
    # With hardly any vegetables, it is a sandwich filling.
    if makeup.vegetable + makeup.potato < 0.2:
        return False
    if makeup.grain > 0.08 and makeup.kcal >= 400:
        return makeup.protein_g >= 15 and makeup.flesh + makeup.cheese > 0.15
    return makeup.protein_g >= 20 and makeup.flesh > 0.12


def _is_full_plate(makeup: Makeup, course: str, title: str) -> bool:
    """Meal kits and restaurants name a whole plate by its parts, and the last may be a sauce or a side."""
    if not (makeup.is_savoury and 400 <= makeup.kcal <= 1400 and makeup.vegetable + makeup.potato > 0.15):
        return False
    starch = makeup.grain + makeup.potato + makeup.pulse
    if course == "side" and starch + makeup.flesh > 0.1:
        return makeup.protein_g >= 20 or (
            makeup.protein_g >= 14 and min(makeup.grain, makeup.vegetable) > 0.2
        )
    if course != "breakfast" and not _lists_parts(title):
        return False
    return makeup.protein_g >= 20 and starch > 0.15 and (course != "breakfast" or makeup.vegetable > 0.2)


def _lists_parts(title: str) -> bool:
    return bool(_LIST_BREAK.search(title)) or " with " in title.lower()
