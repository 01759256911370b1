"""Read one line: parse it, match its foods, weigh them and add up what they hold."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.ingredients.flags import flags_of, split_flags
from platewise.ingredients.matcher import Known, Matched, Matcher
from platewise.ingredients.misnomers import SUSPECT_UNITS, SUSPECT_WORDS, is_misnomer
from platewise.ingredients.names import name_index
from platewise.ingredients.parser import LONGEST_LINE, ParsedLine, parse_line
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.results import Correction, Line, Part, Status
from platewise.ingredients.units import GRAMS, MEASURES
from platewise.ingredients.weighing import Weight, weigh
from platewise.ingredients.words import split_words

#: The share of raw meat's weight that is left after cooking.
COOKED_YIELD = 0.75
_MOST_GUESSED, _MOST_COUNTED = 1000.0, 3000.0
#: Grams past which a line is doubted however it was measured.
_MOST = {"salt": 800.0, "spice": 250.0, "herb": 500.0}
_MOST_OF_ANYTHING = 16_000.0
_CACHED_WORDINGS = 1 << 13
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
        self._corrections = {
            name: (Known(name, food), correction.grams_each)
            for correction in corrections
            if (name := split_words(correction.name)) and (food := table.by_name(correction.food))
        }

    @cached_property
    def _match(self) -> Callable[[str, str, frozenset[str], Known | None], Matched]:
        return lru_cache(_CACHED_WORDINGS)(Matcher(name_index(self._table)).match)

    def read(self, text: str, system: str) -> Reading:
        parsed = parse_line(text)
        if parsed.heading:
            return Reading(Line(text, "heading", "none"))
        correction = self._corrections.get(split_words(parsed.name or "")) if self._corrections else None
        known, grams_each = correction or (None, None)
        hints = _HINTS.get(parsed.container or parsed.unit, _NO_HINTS)
        matched = self._match(parsed.phrase, parsed.remarks, hints, known)
        if len(text) > LONGEST_LINE:
            matched = replace(matched, puzzle="…")
        suspect = (parsed.container or parsed.unit) in SUSPECT_UNITS or not SUSPECT_WORDS.isdisjoint(
            matched.words
        )
        counted = parsed.unit not in MEASURES and not parsed.each and not parsed.same
        split = 1 if parsed.quantity is None or "each" in matched.words else len(matched.foods)

        parts, shares, guessed, raised = [], [], False, matched.flags
        for named in matched.foods:
            food = named if known else self._as_measured(named, parsed, matched)
            if food is not named:
                raised |= flags_of(food)
            if suspect and not known and is_misnomer(food, text, parsed, matched):
                matched = replace(matched, sure=False)
            if grams_each and counted:
                grams = grams_each * (1 if parsed.quantity is None else parsed.quantity)
                weight = Weight(grams, grams / (1 - food.refuse), parsed.quantity is None)
            else:
                weight = weigh(parsed, food, matched, system)
            edible = 0.0 if food.name == "kitchen supply" else weight.edible / split
            raw = _raw_per_gram(food, matched, parsed.unit)
            parts.append(Part(food, edible, weight.bought * raw / split))
            hundreds = edible * raw / 100
            shares.append(Share(food, edible * raw, edible, tuple([n * hundreds for n in food.nutrients])))
            guessed |= weight.guessed and edible > 0

        status: Status = (
            "unresolved" if not parts else "resolved" if matched.sure and not guessed else "estimated"
        )
        # Two kilos of potatoes is ordinary, but a count that comes to as much may rest on a wrong weight.
        most = _MOST_OF_ANYTHING if grams_each or not counted else _MOST_GUESSED if guessed else _MOST_COUNTED
        line = Line(
            text,
            status,
            matched.match,
            parsed.quantity,
            parsed.unit,
            parsed.name,
            tuple(parts),
            tuple(matched.also),
            *split_flags(raised),
            optional=parsed.optional,
            doubt=_doubt(parsed, matched, parts, most),
        )
        return Reading(line, tuple(shares), raised, matched.words)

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
        elif food.name == "chili powder" and "chilli" in parsed.phrase.lower():
            # Spelt the British or Indian way, it is no salted blend.
            other = "pure chilli powder"
        elif words == {"chili"} and (parsed.container or unit in _POURED):
            other = "chilli con carne"
        elif food.name == "baked beans" and "vegetarian" not in words and _is_american(parsed):
            other = "pork and beans"
        elif food.name == "sweetened coconut" and parsed.quantity and unit in (None, "piece", "slice"):
            other = "coconut, fresh"
        elif (
            food.name == "pork rib" and matched.leading == {"rib"} and words & {"diced", "chopped", "sliced"}
        ):
            other = "celery"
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
        elif {"tomato", "puree"} <= matched.leading and unit in ("tablespoon", "teaspoon"):
            other = "tomato paste"
        elif unit is None and parsed.quantity and food.name.endswith((" juice", " zest")):
            # The juice of two lemons is bought as lemons.
            fruit = self._table.names.get(food.name.rpartition(" ")[0])
            return fruit if fruit and "juice" in fruit.portions and not (parsed.same or parsed.each) else food
        return self._table.names.get(other, food) if other else food


def _is_american(parsed: ParsedLine) -> bool:
    return (parsed.each.unit if parsed.each else parsed.unit) in ("ounce", "pound", "cup")


def _raw_per_gram(food: Food, matched: Matched, unit: str | None) -> float:
    """Where a line says cooked and the table has only the raw food."""
    if food.state == "raw" and food.group in FLESH_GROUPS:
        # A count is weighed raw, and meat is put in cups once it is cooked.
        said = matched.words if unit == "cup" else matched.leading if unit in MEASURES else ()
        return 1 / COOKED_YIELD if "cooked" in said else 1.0
    return 1 / food.swell if "cooked" in matched.leading or "readytoeat" in matched.words else 1.0


def _doubt(parsed: ParsedLine, matched: Matched, parts: list[Part], most: float) -> str | None:
    if not parts:
        return "no food of this name is known"
    food, grams, _ = parts[0]
    if not matched.sure:
        return f"taken to be like {food.name}"
    if matched.puzzle:
        return f"“{matched.puzzle}” could stand for another food; edit the line to settle it"
    if parsed.quantity == 0:
        return "the amount is zero"
    if grams and grams > min(most, _MOST.get(food.group, most)):
        return f"{grams:,.0f} g is a lot of {food.name}"
    return None
