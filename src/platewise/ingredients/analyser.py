"""Work out what a recipe holds: its lines, a serving's nutrients, and its allergens with their causes."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from platewise.foods.table import FoodTable
from platewise.foods.vocabulary import AMOUNTS, TIERS
from platewise.ingredients.additions import added_in_steps
from platewise.ingredients.eaten import LIQUIDS, cooks_down, eaten_shares, loses_fat
from platewise.ingredients.flags import split_flags
from platewise.ingredients.listed import Listed
from platewise.ingredients.mentions import in_steps
from platewise.ingredients.method import Method
from platewise.ingredients.names import name_index
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.reader import COOKED_YIELD, LineReader, Reading, Share
from platewise.ingredients.results import Analysis, Correction, Line
from platewise.ingredients.titles import in_title
from platewise.ingredients.units import MILLILITRES, infer_system
from platewise.recipes.recipe import Recipe

_CACHED_LINES = 1 << 15
_SEASONINGS = frozenset({"salt", "spice", "herb", "water", "oil"})
#: A nutrient is unknown once foods that lack it pass this share of the dish's weight.
_MOST_MISSING = 0.1
#: The share of their weight that vegetables lose in a pan or an oven.
_VEGETABLE_LOSS = 0.2
_UNKNOWN = (math.nan,) * len(AMOUNTS)
_KCAL, _FAT, _SATURATES, _SUGARS = map(AMOUNTS.index, ("kcal", "fat_g", "saturates_g", "sugars_g"))
_MEAL_KCAL, _SWEET_KCAL, _USUAL_SERVINGS = 550, 300, 4


class Analyser:
    """Reads lines against one food table and one household's corrections, each text only once."""

    def __init__(self, table: FoodTable, corrections: Iterable[Correction] = ()) -> None:
        self._table = table
        self._read = lru_cache(_CACHED_LINES)(LineReader(table, corrections).read)

    def line(self, text: str, measures: str | None = None) -> Line:
        """Cups and spoons are US ones unless `measures` says otherwise."""
        return self._read(text, measures if measures in MILLILITRES else "us").line

    def analyse(self, recipe: Recipe) -> Analysis:
        readings = self._read_all(recipe)
        lines = tuple([reading.line for reading in readings])
        ingredients = [line for line in lines if line.status != "heading"]
        steps = " ".join(recipe.steps).lower()
        kept = eaten_shares(readings, recipe.title.lower(), steps)
        eaten = [
            (share, part) for reading, part in zip(readings, kept, strict=True) for share in reading.shares
        ]
        enough = _enough_is_known(ingredients)
        drips, dries = loses_fat(steps), cooks_down(recipe.title.lower(), steps)
        totals = _totals(eaten, drips=drips, dries=dries) if enough else _UNKNOWN
        stated = recipe.servings if recipe.servings and 0 < recipe.servings < math.inf else None
        servings = stated or _estimate_servings(totals)

        food_grams = {food.index: 0.0 for line in ingredients for food in line.also}
        group_grams: dict[str, float] = {}
        tiers = dict.fromkeys(TIERS, 0.0)
        for reading, part in zip(readings, kept, strict=True):
            # What is poured away is still bought, but a guess is no more than its share of the dish.
            used = part if reading.line.quantity is None else 1.0
            for food, grams, _, _ in reading.shares:
                food_grams[food.index] = food_grams.get(food.index, 0.0) + grams * used / servings
                group_grams[food.group] = group_grams.get(food.group, 0.0) + grams * part / servings
                if food.tier and enough:
                    tiers[food.tier] += grams * part / servings

        causes, unlisted = self._causes(recipe, readings)
        allergens, diets = _by_flag(causes)
        return Analysis(
            lines=lines,
            unlisted=unlisted,
            servings=servings,
            servings_estimated=stated is None,
            per_serving=tuple([total / servings for total in totals]),
            pyramid_g=tuple(tiers.values()),
            food_grams=food_grams,
            group_grams=group_grams,
            allergens=allergens,
            breaks_diets=diets,
            exact=bool(ingredients)
            and not recipe.incomplete
            and all(line.match == "exact" for line in (*ingredients, *unlisted)),
            coverage=sum([bool(line.parts) for line in ingredients]) / max(1, len(ingredients)),
        )

    def _read_all(self, recipe: Recipe) -> list[Reading]:
        texts = [text for text in recipe.ingredients if text and not text.isspace()]
        system = recipe.measures if recipe.measures in MILLILITRES else None
        readings = [self._read(text, system or "us") for text in texts]
        if system is None and (system := infer_system([reading.line.unit for reading in readings])) != "us":
            return [self._read(text, system) for text in texts]
        return readings

    def _causes(
        self, recipe: Recipe, readings: Sequence[Reading]
    ) -> tuple[list[tuple[str, int]], tuple[Line, ...]]:
        """Each line, title or step with the flags that it raises, and what the steps add."""
        causes = [(reading.line.text, reading.flags) for reading in readings if reading.flags]
        raised = 0
        for _, mask in causes:
            raised |= mask
        listed = Listed(readings, recipe.title)
        names = name_index(self._table)
        headings = [reading.line.text for reading in readings if reading.line.status == "heading"]
        causes += [(title, in_title(title, raised, listed, names)) for title in (recipe.title, *headings)]
        # "**Bread**" with no lines under it is an ingredient.
        method = Method((*(_headings_of_nothing(readings) if headings else ()), *recipe.steps))
        causes += in_steps(method, raised, listed, names)
        unlisted = {}
        for step, name in added_in_steps(method, listed, names):
            reading = self._read(name, "us")
            if reading.line.match != "exact":
                # It may be no food at all, so it holds the recipe but raises no flag.
                unlisted[name] = reading.line
            elif reading.line.food not in listed.foods:
                unlisted[name] = reading.line
                causes.append((step, reading.flags & ~raised))
        return causes, tuple(unlisted.values())


def _by_flag(
    causes: Iterable[tuple[str, int]],
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """The texts that raise each allergen, and those that break each diet."""
    allergens: dict[str, dict[str, None]] = {}
    diets: dict[str, dict[str, None]] = {}
    for text, mask in causes:
        for flagged, found in zip(split_flags(mask), (allergens, diets), strict=True):
            for name in flagged:
                found.setdefault(name, {})[text] = None
    return (
        {name: tuple(allergens[name]) for name in sorted(allergens)},
        {name: tuple(diets[name]) for name in sorted(diets)},
    )


def _headings_of_nothing(readings: Sequence[Reading]) -> tuple[str, ...]:
    lines = [reading.line for reading in readings]
    pairs = zip(lines, [line.status for line in lines[1:]] + ["heading"], strict=True)
    return tuple([line.text for line, following in pairs if line.status == following == "heading"])


def _enough_is_known(lines: Sequence[Line]) -> bool:
    """At least half of the lines that matter have both a food and a stated amount."""
    measured = unknown = 0
    for line in lines:
        if line.parts and line.quantity is not None:
            measured += line.parts[0].food.group != "water" or len(lines) == 1
        elif not line.parts or line.parts[0].food.group not in _SEASONINGS:
            unknown += not line.optional
    return measured > 0 and measured >= unknown


def _totals(eaten: Sequence[tuple[Share, float]], *, drips: bool, dries: bool) -> tuple[float, ...]:
    weight = thirst = liquid = flesh = vegetables = fat = saturates = 0.0
    for share, part in eaten:
        if drips and (lost := share.food.renders):
            fat += share.nutrients[_FAT - 1] * part * lost
            saturates += share.nutrients[_SATURATES - 1] * part * lost
        weight += share.weight * part
        if share.food.swell > 1:
            thirst += (share.grams * share.food.swell - share.weight) * part
        elif share.food.group in LIQUIDS:
            liquid += share.weight * part
        elif share.food.state == "raw" and share.food.group in FLESH_GROUPS and share.grams == share.weight:
            flesh += share.weight * part
        elif dries and share.food.group == "vegetable" and share.food.state == "raw":
            vegetables += share.weight * part
    rows = [share.nutrients if part == 1 else [n * part for n in share.nutrients] for share, part in eaten]
    totals: list[float] = list(map(sum, zip(*rows, strict=True)))
    for place, total in enumerate(totals):
        if math.isnan(total):
            missing = sum(share.weight * part for share, part in eaten if math.isnan(share.nutrients[place]))
            if missing <= _MOST_MISSING * weight:
                totals[place] = math.fsum(row[place] for row in rows if not math.isnan(row[place]))
    # Rice and pasta drink the recipe's own liquid first, and water that it does not list after that.
    taken_up = max(0.0, thirst - liquid)
    # Meat and fish shrink as they cook, unless a broth catches their juices.
    shrunk = 0.0 if liquid - thirst > flesh / 2 else flesh * (1 - COOKED_YIELD)
    steamed_off = 0.0 if liquid - thirst > vegetables / 2 else vegetables * _VEGETABLE_LOSS
    totals.insert(0, weight + taken_up - max(shrunk, fat) - steamed_off)
    totals[_KCAL] -= 9 * fat
    totals[_FAT] -= fat
    totals[_SATURATES] -= saturates
    return tuple(totals)


def _estimate_servings(totals: Sequence[float]) -> float:
    kcal = totals[_KCAL]
    if math.isnan(kcal):
        return _USUAL_SERVINGS
    sweet = 4 * totals[_SUGARS] > kcal / 4
    return max(1, round(kcal / (_SWEET_KCAL if sweet else _MEAL_KCAL)))
