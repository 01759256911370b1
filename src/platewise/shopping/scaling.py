"""A written ingredient line at another number of servings, or in other units. Its words stay as they are."""

import math
import re

from platewise.errors import PlatewiseError
from platewise.ingredients.parser import Amount, ParsedLine, parse_line
from platewise.ingredients.results import Line
from platewise.ingredients.units import GRAMS, MEASURES, MILLILITRES
from platewise.shopping.measures import Units, decimal, fraction
from platewise.shopping.names import plural
from platewise.shopping.packs import is_poured

LARGEST_FACTOR = 10_000

_METRIC = frozenset({"milligram", "gram", "kilogram", "milliliter", "centiliter", "deciliter", "liter"})
_SPOONS = frozenset({"teaspoon", "dessertspoon", "tablespoon"})
_US = MILLILITRES["us"]
#: Each unit's name, its size, and the least amount for which it is used.
_LADDERS = {
    ("metric", "weight"): (("kg", 1000, 1000), ("g", 1, 0)),
    ("metric", "volume"): (("l", 1000, 1000), ("ml", 1, 0)),
    ("us", "weight"): (("lb", GRAMS["pound"], 440), ("oz", GRAMS["ounce"], 0)),
    ("us", "volume"): (
        ("cup", _US["cup"], 56),
        ("tbsp", _US["tablespoon"], 14),
        ("tsp", _US["teaspoon"], 0),
    ),
}
_LAST_WORD = re.compile(r"[^\W\d]+$")


def scale_line(
    text: str,
    factor: float,
    units: Units | None = None,
    measures: str | None = None,
    read: Line | None = None,
) -> str:
    """Multiply a line's amounts, but not its pack sizes. Always scale the line as first written.

    `measures` says whose cups and pints the recipe means. Spoons stay spoons in either of the `units`.
    Given the line as the analyser `read` it, cups of a solid food become grams and not millilitres.
    """
    if not 1 / LARGEST_FACTOR <= factor <= LARGEST_FACTOR:
        raise PlatewiseError(
            "A recipe cannot be scaled that far. Choose a number of servings nearer its own."
        )
    line = parse_line(text)
    sizes = MILLILITRES.get(measures or "us", _US)
    if units and line.same and line.unit in MEASURES:
        # "1 cup (120 g)" has both already.
        given = {unit in _METRIC for unit in (line.unit, line.same.unit)}
        units = None if len(given) == 2 else units
    amounts = _weighed(line, read) if units == "metric" and read else line.amounts
    edits = [_scaled(text, amount, factor, units, sizes) for amount in amounts]
    if line.quantity is not None and not math.isclose(factor, 1):
        if not line.amounts:
            return f"{text} (× {fraction(factor)})"
        edits += _agreement(text, line, factor)
    reached = len(text)
    for start, end, new in sorted(edits, reverse=True):
        if end <= reached:
            text, reached = text[:start] + new + text[end:], start
    return text


def _weighed(line: ParsedLine, read: Line) -> list[Amount]:
    """Restate a solid food's cups as ounces, which then convert like any weight."""
    solid = read.status == "resolved" and len(read.parts) == 1 and not is_poured(read.parts[0].food)
    if not (solid and read.grams and line.quantity and [amount.unit for amount in line.amounts] == ["cup"]):
        return line.amounts
    amount, ounces = line.amounts[0], read.grams / line.quantity / GRAMS["ounce"]
    return [amount._replace(low=amount.low * ounces, high=amount.high * ounces, unit="ounce")]


def _scaled(
    text: str, amount: Amount, factor: float, units: Units | None, sizes: dict[str, float]
) -> tuple[int, int, str]:
    unit, ends = amount.unit or "", (amount.low * factor, amount.high * factor)
    metric = unit in _METRIC
    foreign = units is not None and unit in MEASURES - _SPOONS and metric != (units == "metric")
    if not foreign and math.isclose(factor, 1):
        return amount.start, amount.end, text[amount.start : amount.end]
    size = GRAMS.get(unit) or sizes.get(unit, 0)
    awkward = (unit in ("cup", "pound") and ends[1] < 0.24) or (unit == "tablespoon" and ends[1] < 0.99)
    awkward |= unit in ("kilogram", "liter") and ends[1] < 1
    awkward |= unit in ("cup", "pound") and ends[1] < 1 and "." in fraction(ends[1])
    if foreign or awkward:
        system = "metric" if metric != foreign else "us"
        if not foreign and unit == "tablespoon":
            size = size * _US["teaspoon"] / sizes["teaspoon"]
        ladder = _LADDERS[system, "weight" if unit in GRAMS else "volume"]
        name, step, _ = next(rung for rung in ladder if ends[1] * size >= rung[2])
        if name == "cup" and ends[1] * size < 0.7 * step and "." in fraction(ends[1] * size / step):
            name, step, _ = ladder[1]
        numbers = [_converted(end * size / step, system) for end in ends]
        name += "s" * (name == "cup" and ends[1] * size / step > 1.07)
        return amount.start, amount.end, f"{'–'.join(dict.fromkeys(numbers))} {name}"
    numbers = [decimal(end, 3 if end >= 100 or end < 10 else 2) if metric else fraction(end) for end in ends]
    if ends[1] >= 1000 and unit in ("gram", "milliliter"):
        numbers = [decimal(end / 1000, 4) for end in ends]
        return (
            amount.start,
            amount.end,
            f"{'–'.join(dict.fromkeys(numbers))} {'kg' if unit == 'gram' else 'l'}",
        )
    word = re.sub(r"^(?: of)? an?(?= )", "", text[amount.number_end : amount.end])
    if (last := _LAST_WORD.search(word)) and last[0].lower() in (unit, plural(unit), "tin", "tins"):
        one = "tin" if last[0].lower().startswith("tin") else unit
        word = word[: last.start()] + (plural(one) if ends[1] > 1.04 else one)
    return amount.start, amount.end, "–".join(dict.fromkeys(numbers)) + word


def _converted(number: float, system: str) -> str:
    if system == "us":
        return fraction(number, roughly=number > 0.2)
    return decimal(round(number / 5) * 5 if number >= 50 else number, 3 if number >= 50 else 2)


def _agreement(text: str, line: ParsedLine, factor: float) -> list[tuple[int, int, str]]:
    """Turn "1 onion" into "2 onions", and back."""
    first = line.amounts[0]
    was, now = first.high > 1, first.high * factor > 1.04
    counted = line.container if line.unit in MEASURES else line.unit or line.name
    word = None if first.unit else _LAST_WORD.search(counted or "")
    if was == now or not word:
        return []
    spelling = "can|tin" if word[0] == "can" else re.escape(word[0])
    found = re.compile(rf"\b(?:{spelling})(?:e?s)?\b").search(text, first.end)
    if not found:
        return []
    if now:
        return [(*found.span(), plural(found[0]))]
    written = found[0]
    stems = (written[:-2], written[:-3] + "y", written[:-3] + "f", written[:-1])
    ends_in_es = written.endswith(("oes", "ches", "shes", "llies"))
    one = next((stem for stem in stems[not ends_in_es :] if plural(stem) == written), written)
    return [(*found.span(), one)]
