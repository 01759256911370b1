"""Undoing what copying from a recipe card or a social post does to its lines."""

import re

from platewise.formats import fields
from platewise.ingredients.units import MEASURES, unit_named

_BUTTONS = re.compile(
    r"(?:(?:[\d/.½]{1,3}x|us customary|metric)[ -]*)+|cook mode(?: ?\(?(?:prevent|keep) .*)?"
    r"|(?:prevent your screen|keep screen awake).*|(?:print|pin|save|jump to) recipe|[▢□☐]",
    re.I,
)
_FIGURES = ("servings", "yield", "time", "prep_time", "cook_time")
_BARE_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞/ ,–-]{0,9}(?:\.\d\d?)?")
_KEYCAP = re.compile("^(\\d)\ufe0f?\u20e3 ?")
_PICTURE_BULLET = re.compile("^[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f]{1,4} ?(?=[\\d¼-¾])")


def rejoined(lines: list[str]) -> list[str]:
    """Without a card's buttons, and with each label or amount on the line of what it belongs to."""
    kept: list[str] = []
    for line in lines:
        if len(line) < 80 and _BUTTONS.fullmatch(line):
            continue
        line = _PICTURE_BULLET.sub("", _KEYCAP.sub(r"\1. ", line))
        last = kept[-1] if kept else ""
        if line[:1].isdigit() and len(last) < 20 and fields.name_of(last) in _FIGURES:
            kept[-1] = f"{last.rstrip(': ')}: {line}"
        elif line[:1].isalpha() and _awaits_its_food(last, line):
            kept[-1] = f"{last} {line}"
        else:
            kept.append(line)
    return kept


def _awaits_its_food(last: str, line: str) -> bool:
    """ "2" before "cups", and "2 cups" before "rice", but no step's number before its sentence."""
    if not last[:1].isnumeric() or len(last) > 24 or line.endswith((".", ":")) or fields.name_of(line):
        return False
    amount, _, unit = last.rpartition(" ")
    # "4 cloves" may be a whole line.
    is_measure = bool(_BARE_AMOUNT.fullmatch(amount)) and unit_named(unit) in MEASURES
    return is_measure or bool(_BARE_AMOUNT.fullmatch(last))
