"""How much of each line reaches the plate: frying oil, marinades and cooking water mostly do not."""

import re
from collections.abc import Sequence

from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.reader import Reading

#: A line without an amount is guessed for a dish of this weight, and grows and shrinks with the dish.
_DISH_FOR_FOUR = 1400.0
#: The most oil that is taken up in frying, as a share of the weight of the food.
_OIL_TAKEN_UP = 0.1
_MARINADE_KEPT = 0.25
#: Of a brine, a salt crust, or the salt in water that is drained.
_BRINE_KEPT = 0.1
_FAT_LEFT_BEHIND = (
    "drain",
    "grease",
    "paper",
    "grill",
    "broil",
    "roast",
    "rack",
    "skim",
    "excess fat",
    "slotted",
)
_DRY_HEAT = ("roast", "bake", "grill", "broil", "fry", "saut", "skillet", "wok")

LIQUIDS = frozenset({"water", "stock", "milk"})
_FRYING = frozenset({"frying", "fry", "fryer"})
_BOILING = frozenset({"boiling", "boil", "blanching", "soaking", "steaming", "poaching", "bath", "pasta"})
_SOLIDS = FLESH_GROUPS | {
    "soy",
    "potato",
    "pasta",
    "rice",
    "bread",
    "cheese",
    "flour",
    "egg",
    "grain",
    "pulse",
}
_POURED_OFF = re.compile(
    r"(?:discard|drain(?: off)?|shake off|pour off)(?:ing)? (?:\w+ ){0,3}(marinade|brine)"
    r"|(?:remove|lift|take) [^.]{0,60}(?:from|out of) (?:the )?(brine)"
)
_FRIED = re.compile(r"(?<!stir.)\bfr(?:y|ied|yer|itters?)\b|hot oil|confit|tempura")
_SOUP = re.compile(r"soup|stew|broth|chowder|minestrone|ramen|chili|pho\b|one.pot|fagioli|porridge|congee")


def eaten_shares(readings: Sequence[Reading], title: str, steps: str) -> list[float]:
    """For each line, the share of its weight that is eaten. The title and steps are in lower case."""
    weights: dict[str, float] = {}
    for reading in readings:
        if reading.line.quantity is not None:
            for share in reading.shares:
                weights[share.food.group] = weights.get(share.food.group, 0.0) + share.weight
    fats = weights.get("oil", 0.0) + weights.get("fat", 0.0)
    food = sum(weights.values()) - weights.get("water", 0.0)
    drained = _water_is_drained(weights, title, steps)

    kept = []
    for reading in readings:
        share_kept = 1.0
        if reading.shares:
            group, weight = reading.shares[0].food.group, reading.shares[0].weight
            unstated = reading.line.quantity is None
            if unstated:
                share_kept = food / _DISH_FOR_FOUR
            if group in ("oil", "fat") and weight and _is_for_frying(reading, food - fats, title, steps):
                taken_up = _OIL_TAKEN_UP * (food - fats) / weight
                # A spoonful is nearly all taken up, and a panful hardly at all.
                share_kept = taken_up if unstated else taken_up / (1 + taken_up)
            elif group == "water" and (
                _is_for_boiling(reading) or (drained and weight > weights.get(group, 0) / 2)
            ):
                share_kept = 0.0
            elif (
                group == "salt"
                and not unstated
                and (drained or "water" in reading.words or _is_for_boiling(reading))
            ):
                share_kept = _BRINE_KEPT if weight > food / 200 else 1.0
            elif group == "salt" and weight > food / 12 and not FLESH_GROUPS.isdisjoint(weights):
                share_kept = _BRINE_KEPT
        kept.append(share_kept)
    if ("marinade" in steps or "brine" in steps) and (poured := _POURED_OFF.search(steps)):
        _pour_off(readings, kept, steps, poured[1] or poured[2])
    return kept


def loses_fat(steps: str) -> bool:
    """Whether the fat that cooks out of meat is left behind. With no steps to tell, it mostly is."""
    return not steps or any(sign in steps for sign in _FAT_LEFT_BEHIND)


def cooks_down(title: str, steps: str) -> bool:
    """Whether vegetables meet dry heat. With no steps to tell, they do in all but a salad."""
    return any(sign in steps for sign in _DRY_HEAT) if steps else "salad" not in title


def _is_for_frying(reading: Reading, food: float, title: str, steps: str) -> bool:
    if reading.line.quantity is None:
        return not _FRYING.isdisjoint(reading.words) and ("deep" in reading.words or "deep" in steps)
    if not _FRYING.isdisjoint(reading.words):
        return True
    share = reading.shares[0]
    if share.food.group != "oil" or share.weight < food / 5:
        return False
    return "needed" in reading.words or bool(_FRIED.search(title) or _FRIED.search(steps))


def _is_for_boiling(reading: Reading) -> bool:
    return "for" in reading.words and not _BOILING.isdisjoint(reading.words)


def _water_is_drained(weights: dict[str, float], title: str, steps: str) -> bool:
    """Far more water than pasta or potatoes can take up, in something that is no soup."""
    boiled = 4 * weights.get("pasta", 0.0) + weights.get("potato", 0.0)
    if not boiled or weights.get("water", 0.0) < boiled or _SOUP.search(title):
        return False
    return not steps or "drain" in steps


def _pour_off(readings: Sequence[Reading], kept: list[float], steps: str, liquid: str) -> None:
    """The marinade is what stands under its heading, or else what the steps name before marinating."""
    heading, under = "", []
    for reading in readings:
        if reading.line.status == "heading":
            heading = reading.line.text.lower()
        under.append(liquid in heading)
    soaking = re.search("marinate|refrigerat|soak", steps)
    mixing = steps[: soaking.start()] if soaking else steps.partition(liquid)[0]
    for place, reading in enumerate(readings):
        if reading.shares and reading.shares[0].food.group not in _SOLIDS:
            named = (reading.line.name or "").lower().rpartition(" ")[2] in mixing
            if under[place] if any(under) else named and reading.shares[0].food.group != "vegetable":
                kept[place] = min(kept[place], _MARINADE_KEPT if liquid == "marinade" else _BRINE_KEPT)
