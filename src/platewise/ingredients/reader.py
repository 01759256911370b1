"""Read one line: parse it, match its foods, weigh them and add up what they hold."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.ingredients.flags import split_flags
from platewise.ingredients.matcher import Matched, Matcher
from platewise.ingredients.names import name_index
from platewise.ingredients.parser import LONGEST_LINE, ParsedLine
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.results import Correction, Line, Part, Status
from platewise.ingredients.units import GRAMS, MEASURES
from platewise.ingredients.weighing import Weight, weigh
from platewise.ingredients.words import name_key

#: The share of raw meat's weight that is left after cooking.
COOKED_YIELD = 0.75
_MOST_GUESSED, _MOST_COUNTED = 1000.0, 3000.0
#: Grams past which a line is doubted however it was measured.
_MOST = {"salt": 800.0, "spice": 250.0, "herb": 500.0, "water": 20_000.0}
_MOST_OF_ANYTHING = 12_000.0
_SPOONFULS = frozenset({"teaspoon", "pinch", "dash"})
_POURED = frozenset({"cup", "pint", "quart", "liter"})
_HINTS: dict[str | None, frozenset[str]] = {"can": frozenset({"canned"}), "cube": frozenset({"cube"})}
_NO_HINTS = frozenset[str]()


class Share(NamedTuple):
    """What one food of a line brings to the dish."""

    food: Food
    #: Grams in the state that the table describes, so dry rice even where the line says cooked.
    grams: float
    #: Grams as it goes in.
    weight: float
    nutrients: tuple[float, ...]


class Reading(NamedTuple):
    line: Line
    shares: tuple[Share, ...] = ()
    flags: int = 0
    words: frozenset[str] = frozenset()


class LineReader:
    def __init__(self, table: FoodTable, corrections: Iterable[Correction]) -> None:
        self._table = table
        self._corrections = {name_key(correction.name): correction for correction in corrections}
        self._match = lru_cache(maxsize=1 << 15)(self._match_wording)

    def read(self, text: str, parsed: ParsedLine, system: str) -> Reading:
        if parsed.heading:
            return Reading(Line(text, "heading", "none"))
        correction = self._corrections.get(name_key(parsed.name or "")) if self._corrections else None
        corrected = self._table.by_name(correction.food) if correction else None
        hints = _HINTS.get(parsed.container or parsed.unit, _NO_HINTS)
        matched = self._match(parsed.phrase, parsed.remarks, hints, corrected)
        foods = (
            matched.foods
            if corrected
            else [self._as_measured(food, parsed, matched) for food in matched.foods]
        )

        parts, shares, guessed = [], [], False
        for food in foods:
            if correction and correction.grams_each and parsed.unit not in MEASURES and not parsed.each:
                grams = correction.grams_each * (1 if parsed.quantity is None else parsed.quantity)
                weight = Weight(grams, grams / (1 - food.refuse), parsed.quantity is None)
            else:
                weight = weigh(parsed, food, matched, system)
            split = 1 if parsed.quantity is None or "each" in matched.words else len(foods)
            edible = 0.0 if food.name == "kitchen supply" else weight.edible / split
            raw = _raw_per_gram(food, matched, parsed.unit)
            parts.append(Part(food, edible, weight.bought * raw / split))
            hundreds = edible * raw / 100
            shares.append(Share(food, edible * raw, edible, tuple([n * hundreds for n in food.nutrients])))
            guessed |= weight.guessed and edible > 0

        match = "near" if len(text) > LONGEST_LINE and foods else matched.match
        known = (matched.sure and len(text) <= LONGEST_LINE) or corrected is not None
        status: Status = "unresolved" if not foods else "resolved" if known and not guessed else "estimated"
        allergens, diets = split_flags(matched.flags)
        line = Line(
            text,
            status,
            match,
            parsed.quantity,
            parsed.unit,
            parsed.name,
            tuple(parts),
            tuple(matched.also),
            allergens,
            diets,
            parsed.optional,
            _doubt(
                parsed,
                parts,
                known=known,
                guessed=guessed,
                checked=bool(correction and correction.grams_each),
            ),
        )
        return Reading(line, tuple(shares), matched.flags, matched.words)

    def _match_wording(
        self, phrase: str, remarks: str, hints: frozenset[str], corrected: Food | None
    ) -> Matched:
        return Matcher(name_index(self._table)).match(phrase, remarks, hints, corrected)

    def _as_measured(self, food: Food, parsed: ParsedLine, matched: Matched) -> Food:
        """Let the amount choose between foods of one name: 2 peppers, a teaspoon of basil."""
        unit, words = parsed.unit, matched.words
        other = None
        if food.name == "black pepper" and parsed.quantity and "black" not in words and "ground" not in words:
            counted = unit is None and len(matched.foods) == 1 and "taste" not in words
            if counted or unit == "cup" or parsed.quantity * GRAMS.get(unit or "", 0) > 50:
                other = "bell pepper"
        elif (
            food.group == "stock"
            and food.nutrients[0] > 100
            and (parsed.container == "can" or unit in _POURED)
        ):
            other = f"{food.name.split()[0]} stock"
        elif food.name == "shortcrust pastry" and "double" in words:
            other = "double crust pastry"
        elif unit in _SPOONFULS and food.group == "vegetable" and matched.leading == {"red", "pepper"}:
            other = "cayenne"
        elif unit in _SPOONFULS and food.group == "herb" and len(words) == 1:
            other = f"{food.name}, dried"
        elif matched.leading == {"chopped", "tomato"} and unit == "gram":
            other = "tomato, canned"
        elif food.group == "pulse" and ("soaked" in words or unit == "pound") and parsed.container != "can":
            other = f"{food.name}, dried" if words.isdisjoint(("cooked", "canned")) else None
        elif "puree" in words and "tomato" in words and unit in ("tablespoon", "teaspoon"):
            other = "tomato paste"
        elif unit is None and parsed.quantity and food.name.endswith((" juice", " zest")):
            # The juice of two lemons is bought as lemons.
            fruit = self._table.names.get(food.name.rpartition(" ")[0])
            return fruit if fruit and "juice" in fruit.portions and not (parsed.same or parsed.each) else food
        return self._table.names.get(other, food) if other else food


def _raw_per_gram(food: Food, matched: Matched, unit: str | None) -> float:
    """Where a line says cooked and the table has only the raw food."""
    if food.state == "raw" and food.group in FLESH_GROUPS:
        # A count is weighed raw, and meat is put in cups once it is cooked.
        said = matched.words if unit == "cup" else matched.leading if unit in MEASURES else ()
        return 1 / COOKED_YIELD if "cooked" in said else 1.0
    return 1 / food.swell if "cooked" in matched.leading or "readytoeat" in matched.words else 1.0


def _doubt(parsed: ParsedLine, parts: list[Part], *, known: bool, guessed: bool, checked: bool) -> str | None:
    if not parts:
        return "no food of this name is known"
    food, grams, _ = parts[0]
    if not known:
        return f"taken to be like {food.name}"
    if parsed.quantity == 0:
        return "the amount is zero"
    most = _MOST.get(food.group, _MOST_OF_ANYTHING)
    if parsed.unit not in MEASURES and not parsed.each and not parsed.same and not checked:
        # Two kilos of potatoes is ordinary, but a count that comes to as much may rest on a wrong weight.
        most = min(most, _MOST_GUESSED if guessed else _MOST_COUNTED)
    if grams and grams > most:
        return f"{grams:,.0f} g is a lot of {food.name}"
    return None
