"""The lines that were not read with confidence, and a household's ways to put them right."""

import datetime as dt
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
from rapidfuzz import fuzz, process

from platewise.app.kitchen import Kitchen
from platewise.catalog.filters import RecipeFilter, allergens_called, diet_called, one_of
from platewise.catalog.knowledge import Knowledge, OwnFood
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.foods.vocabulary import AISLES, ALLERGENS, GROUPS, NUTRIENTS
from platewise.ingredients.results import Correction, Line
from platewise.ingredients.words import name_key
from platewise.planning.rules import Rule
from platewise.store.corrections import CorrectionRepository
from platewise.store.households import HouseholdRepository
from platewise.store.plans import PlanRepository

LONGEST_NAME = 200
MOST_PER_100G = {"kcal": 900, "sodium_mg": 40_000}

#: The diets that an allergen rules out, whatever else is said of the food.
_DIETS_BROKEN_BY = {
    **dict.fromkeys(("fish", "crustacean", "mollusc"), ("vegetarian", "vegan")),
    **dict.fromkeys(("milk", "egg"), ("vegan",)),
}
#: Whatever is not pescatarian is not vegetarian, and so on down.
_STRICTER_DIETS = {
    "no-pork": ("pescatarian", "vegetarian", "vegan"),
    "pescatarian": ("vegetarian", "vegan"),
    "vegetarian": ("vegan",),
}


class AllergenRemovalError(ConflictError):
    """The change would take an allergen warning away. Ask the person, then repeat it as `confirmed`."""

    def __init__(self, name: str, allergens: list[str]) -> None:
        listed = " and ".join(allergen.replace("_", " ") for allergen in allergens)
        super().__init__(f"Lines with {name!r} warn of {listed} now. After this change they will not.")
        self.allergens = allergens


@dataclass(frozen=True)
class ReviewItem:
    name: str
    #: How many of the cookbook's lines have this name.
    count: int
    status: str
    doubt: str
    #: The food that it is taken for at present.
    food: str | None
    example: str
    recipe_id: str


@dataclass(frozen=True)
class Completion:
    name: str
    #: The whole line, ending in the name.
    line: str


def review_queue(kitchen: Kitchen) -> list[ReviewItem]:
    """Return each doubtful food name once, the most frequent first."""
    catalog = kitchen.catalog()
    known = kitchen.installation.memory.get(("review", kitchen.household_id))
    if known and known[0] is catalog.doubtful_lines:
        return list(known[1])
    analyser = kitchen.knowledge().analyser
    counts: Counter[str] = Counter()
    first: dict[str, tuple[Line, str]] = {}
    for position in np.flatnonzero(np.diff(catalog.doubtful_lines.offsets)):
        for line in map(analyser.line, catalog.doubtful_lines[position].split("\n")):
            name = name_key(line.name or line.text)
            counts[name] += 1
            first.setdefault(name, (line, catalog.ids[position]))
    items = [_item(*first[name], count) for name, count in counts.most_common()]
    kitchen.installation.memory["review", kitchen.household_id] = catalog.doubtful_lines, items
    return list(items)


def suggest_foods(table: FoodTable, text: str, limit: int = 8) -> list[Food]:
    """Return the foods whose names begin with the text, then those that are most like it."""
    typed = " ".join(text.casefold().split())[:LONGEST_NAME]
    if not typed:
        return []
    beginning = sorted((name for name in table.names if name.startswith(typed)), key=len)
    alike = process.extract(typed, list(table.names), scorer=fuzz.WRatio, limit=3 * limit, score_cutoff=70)
    names = [*beginning, *(name for name, _, _ in alike)]
    return list(dict.fromkeys(table.names[name] for name in names))[:limit]


def complete_line(kitchen: Kitchen, line: str, limit: int = 6) -> list[Completion]:
    """Finish the food name that a line ends in. The foods that the cookbook uses most come first."""
    catalog = kitchen.catalog()
    uses = np.bincount(catalog.foods.indices, minlength=len(catalog.table))
    starts = [word.start() for word in re.finditer(r"[^\W\d_]+", line) if word.start() >= len(line) - 40]
    for start in starts:
        typed = line[start:].casefold()
        names = [name for name in catalog.table.names if name.startswith(typed) and "," not in name]
        if len(typed) >= 2 and names:
            names.sort(key=lambda name: (-uses[catalog.table.names[name].index], len(name)))
            shortest = {catalog.table.names[name]: name for name in reversed(names)}
            offered = [name for name in names if shortest[catalog.table.names[name]] == name != typed]
            return [Completion(name, line[:start] + name) for name in offered[:limit]]
    return []


def correct(
    kitchen: Kitchen, name: str, food: str, grams_each: float | None = None, *, confirmed: bool = False
) -> Correction:
    """Say what a food name means in all of the household's recipes, at any amount."""
    before = kitchen.knowledge()
    _check_weight(grams_each)
    correction = Correction(_name_of(before, name), _food_called(before.table, food).name, grams_each)
    others = tuple(other for other in before.corrections if other.name != correction.name)
    if not confirmed:
        _refuse_lost_allergens(name, before, replace(before, corrections=(*others, correction)))
    with kitchen.write() as db:
        CorrectionRepository(db, kitchen.household_id).put_correction(correction)
    return correction


def add_food(kitchen: Kitchen, food: OwnFood, *, like: str | None = None, confirmed: bool = False) -> OwnFood:
    """Add or replace a food of the household's own. `like` lends its figures, but never its allergens."""
    before = kitchen.knowledge()
    food = _checked(food, _food_called(before.table, like) if like else None)
    others = tuple(other for other in before.foods if other.name != food.name)
    # The correction makes the household's word win wherever the name is used, however it is spelt.
    correction = Correction(_name_of(before, food.name), food.name)
    corrections = (*(other for other in before.corrections if other.name != correction.name), correction)
    if not confirmed:
        _refuse_lost_allergens(food.name, before, Knowledge(corrections, (*others, food)))
    with kitchen.write() as db:
        repository = CorrectionRepository(db, kitchen.household_id)
        repository.put_food(food.name, asdict(food))
        repository.put_correction(correction)
    return food


def undo(kitchen: Kitchen, name: str, *, confirmed: bool = False) -> None:
    """Take back a correction, or a food together with the corrections that point to it."""
    before = kitchen.knowledge()
    keys = {name_key(name), _name_of(before, name)}
    foods = {food.name for food in before.foods if name_key(food.name) in keys}
    corrections = {c.name for c in before.corrections if c.name in keys or c.food in foods}
    if not (foods or corrections):
        raise NotFoundError(
            f"Nothing was corrected for {name!r}.",
            on_command_line="`platewise review changes` lists what was.",
        )
    after = Knowledge(
        tuple(correction for correction in before.corrections if correction.name not in corrections),
        tuple(food for food in before.foods if food.name not in foods),
    )
    if foods:
        _refuse_lost_limits(kitchen, name, after)
    # A name that goes back to being unknown passes no allergy filter, so nothing is lost there.
    if not confirmed and after.analyser.line(name).match == "exact":
        _refuse_lost_allergens(name, before, after)
    with kitchen.write() as db:
        repository = CorrectionRepository(db, kitchen.household_id)
        for corrected in corrections:
            repository.remove_correction(corrected)
        for food in foods:
            repository.remove_food(food)


def _item(line: Line, recipe_id: str, count: int) -> ReviewItem:
    doubt = line.doubt or "not every word of it is known"
    food = line.food.name if line.food else None
    return ReviewItem(line.name or line.text, count, line.status, doubt, food, line.text, recipe_id)


def _name_of(knowledge: Knowledge, text: str) -> str:
    """The name as lines are matched against it, so that a whole pasted line works too."""
    key = name_key(knowledge.analyser.line(text).name or text) if len(text) <= LONGEST_NAME else ""
    if not key:
        raise PlatewiseError(f"A food's name needs a word, and at most {LONGEST_NAME} characters.")
    return key


def _food_called(table: FoodTable, text: str) -> Food:
    typed = " ".join(text.casefold().split())
    if food := table.names.get(typed) or table.by_name(typed):
        return food
    near = ", ".join(repr(food.name) for food in suggest_foods(table, text, 3))
    raise PlatewiseError(
        f"The food table has no {text!r}. " + (f"Try {near}." if near else "Add it as a food of your own.")
    )


def _refuse_lost_allergens(name: str, before: Knowledge, after: Knowledge) -> None:
    lost = before.analyser.line(name).allergens - after.analyser.line(name).allergens
    if lost:
        raise AllergenRemovalError(name, [allergen for allergen in ALLERGENS if allergen in lost])


def _refuse_lost_limits(kitchen: Kitchen, name: str, after: Knowledge) -> None:
    """A limit whose word has lost its meaning would stop every page that checks a meal."""
    with kitchen.read() as db:
        household = HouseholdRepository(db, kitchen.household_id).get()
        plans = PlanRepository(db, kitchen.household_id).touching(dt.date.min, dt.date.max)
    settings = household.settings
    named = {
        f"{member.name}'s allergies or dislikes": (*member.allergies, *member.dislikes)
        for member in household.members
    }
    named["the household's limits"] = (*settings.avoid, *_subjects(settings.rules))
    for plan in plans:
        words = (*plan.request.avoid, *plan.request.use_up, *_subjects(plan.request.rules))
        named[f"the plan from {plan.meals[0].date}"] = words
    before = kitchen.knowledge().table
    for place, words in named.items():
        if any(_is_food(word, before) and not _is_food(word, after.table) for word in words):
            raise PlatewiseError(
                f"{name!r} cannot be removed while it is named in {place}. Change that first."
            )


def _subjects(rules: Sequence[str]) -> list[str]:
    return [Rule.read(rule).subject for rule in rules]


def _is_food(word: str, table: FoodTable) -> bool:
    try:
        RecipeFilter.of(table, avoid=[word])
    except PlatewiseError:
        return False
    return True


def _check_weight(grams: float | None) -> None:
    if grams is not None and not 0 < grams <= 50_000:
        raise PlatewiseError("The weight of one must be above 0 g and at most 50,000 g.")


def _checked(food: OwnFood, like: Food | None) -> OwnFood:
    if not food.name.isprintable():
        raise PlatewiseError("A food's name must be one line of plain text.")
    _check_weight(food.grams_each)
    for nutrient, amount in zip(NUTRIENTS, food.nutrients, strict=True):
        if amount is not None and not 0 <= amount <= MOST_PER_100G.get(nutrient, 100):
            raise PlatewiseError(f"{amount:g} is not a possible {nutrient} in 100 g. Check the label.")
    if like:
        pairs = zip(food.nutrients, like.nutrients, strict=True)
        food = replace(
            food,
            nutrients=tuple(own if own is not None or math.isnan(lent) else lent for own, lent in pairs),
            group=like.group,
            tier=like.tier,
            aisle=like.aisle,
            density=food.density or like.density,
            grams_each=food.grams_each or like.portions.get("piece"),
        )
    allergens = None if food.allergens is None else _allergens_called(food.allergens)
    broken = None
    if food.breaks_diets is not None:
        diets = {diet_called(word) for word in food.breaks_diets}
        diets.update(diet for allergen in allergens or () for diet in _DIETS_BROKEN_BY.get(allergen, ()))
        broken = tuple(sorted(diets.union(*(_STRICTER_DIETS.get(diet, ()) for diet in diets))))
    return replace(
        food,
        name=" ".join(food.name.casefold().split()),
        group=one_of(food.group, GROUPS, "a food group"),
        aisle=one_of(food.aisle, AISLES, "an aisle"),
        allergens=allergens,
        breaks_diets=broken,
    )


def _allergens_called(words: tuple[str, ...]) -> tuple[str, ...]:
    found = {
        name for word in words for name in allergens_called(word) or (one_of(word, ALLERGENS, "an allergen"),)
    }
    return tuple(allergen for allergen in ALLERGENS if allergen in found)
