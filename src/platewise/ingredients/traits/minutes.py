"""How long a recipe takes from start to table, waits included."""

import re
from collections.abc import Collection
from math import ceil

from platewise.recipes.recipe import Recipe

_OVERNIGHT = 8 * 60
_YEAR = 365 * 24 * 60
_UNIT_MINUTES = {"sec": 1 / 60, "min": 1, "hou": 60, "hr": 60, "hrs": 60, "day": 24 * 60, "wee": 7 * 24 * 60}
_UNIT = re.compile(r"(?:min(?:ute)?s?|hours?|hrs?|sec(?:ond)?s?|days?|weeks?|over.?night)\b")
_HOURS = re.compile(r"hour|hrs?\b")
_COOKING = re.compile(
    r"\b(?:cook|bake|roast|simmer|braise|smoke|boil|steam|on (?:low|high))\b"
    r"(?:(?!\. |cool|chill|refrigerat|marina|soak|stand|freez|\bset\b|\bsit\b)[^\n;]){0,80}?"
    r"\b(?:hours?|hrs?)\b"
)

_NUMBER_WORDS = {
    **{word: count for count, word in enumerate(["one", "two", "three", "four", "five", "six"], start=1)},
    **{"seven": 7, "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20},
    **{"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90},
    **{"a": 1, "an": 1, "another": 1, "couple": 2, "few": 3, "several": 4, "half": 0.5},
    **{"½": 0.5, "¼": 0.25, "¾": 0.75},
}
_TOKEN = re.compile(r"\d+/\d+|\d+(?:[.,]\d+)?|[a-z]+|[½¼¾]")
_PADDING = frozenset({"more", "additional", "further", "full", "extra", "of", "good"})
#: How far around a time its sentence is read.
_REACH = 90

# Times that add nothing: how long it keeps, how often to stir, and a moment within another time.
_NOT_SPENT_BEFORE = re.compile(
    r"\b(?:stor(?:e|ed|ing)|keeps?|kept|lasts?|freezes)\b(?!.* (?:warm|cook|simmer|boil|stir))"
    r".{0,80} (?:for|up to) |\b(?:leftovers?|make.ahead|advance)\b|\b(?:freeze|refrigerate) (?:for )?up to "
    r"|\b(?:every|last|final|first|after|within|than|next|same)(?: about| the)? \S+(?: (?:to|or) \S+)? ?$"
)
_NOT_SPENT_AFTER = re.compile(
    r" (?:ahead|later(?!,)|in advance|before (?:the end|it|they)|of (?:cooking|baking))|.old"
)
_ALTERNATIVE = re.compile(r"\b(?:or|up to|preferably|ideally)\b(?!.*\b(?:until|then)\b)")
_EACH_SIDE = re.compile(r" (?:per|a|on each|each|on both) side")
_MEANWHILE = re.compile(r"\b(?:meanwhile|in the meantime|while)\b")

#: What a step takes that waits for something but does not say how long.
_UNTIMED = (
    (re.compile(r"freeze (?:\w+ ){0,2}until"), 120),
    (re.compile(r"(?:chill|refrigerate) (?:\w+ )?(?:until (?:firm|set|cold|chilled)|before|thoroughly)"), 60),
    (re.compile(r"until (?:\w+ ){0,3}double"), 60),
    (re.compile(r"(?:cool (?:completely|thoroughly|to room)|(?:bake|roast) (?:[^ .]+ ){0,8}until)"), 25),
    (re.compile(r"(?:simmer (?:\w+ ){0,3}until|according to (?:the )?pack)"), 10),
)

#: What cooking takes where the steps give no time at all.
_USUAL_MINUTES = {
    "slow cooker": 360,
    "smoker": 240,
    "bread machine": 180,
    "oven": 30,
    "pressure cooker": 30,
    "hob": 15,
    "barbecue": 15,
    "air fryer": 15,
    "deep fryer": 15,
}


def minutes_of(recipe: Recipe, method: str, equipment: Collection[str]) -> tuple[int | None, bool]:
    """Return the minutes, or `None` with nothing to go on, and whether they are an estimate.

    `method` is the steps in lower case, one to a line.
    """
    stated = recipe.minutes
    if not stated and recipe.prep_minutes and recipe.cook_minutes is not None:
        stated = recipe.prep_minutes + recipe.cook_minutes
    # Some sites state only the hands-on time of a dish that cooks all day.
    if stated and _slow_cooking(method) <= 2 * stated + 30:
        return stated, False
    if not (method.strip() or recipe.cook_minutes):
        return None, False
    cooking = max(_timed_minutes(method), recipe.cook_minutes or 0)
    if not cooking or ("slow cooker" in equipment and not _HOURS.search(method) and cooking < 90):
        cooking += max((_USUAL_MINUTES.get(name, 0) for name in equipment), default=0)
    handling = recipe.prep_minutes or min(1 + 0.7 * len(recipe.ingredients) + len(method) / 130, 45)
    return 5 * max(1, ceil(min(handling + cooking, _YEAR) / 5 - 0.25)), True


def _slow_cooking(method: str) -> float:
    """The minutes of cooking that a step counts in hours. Of several, often a choice, the least."""
    if not _HOURS.search(method):
        return 0
    return min((_step_minutes(cooking[0]) for cooking in _COOKING.finditer(method)), default=0)


def _timed_minutes(method: str) -> float:
    """Add up the times that the steps name. What is done meanwhile counts only if it takes longer."""
    total = previous = 0.0
    for step in method.split("\n"):
        minutes = _step_minutes(step) or next((usual for wait, usual in _UNTIMED if wait.search(step)), 0)
        total += max(0.0, minutes - previous) if minutes and _MEANWHILE.match(step) else minutes
        previous = minutes or previous
    return total


def _step_minutes(step: str) -> float:
    total, read_to = 0.0, 0
    for unit in _UNIT.finditer(step):
        start, end = unit.span()
        if step[start - 1 : start].isalpha():
            continue
        since_last = step[max(read_to, start - _REACH) : start]
        _, full_stop, before = since_last.rpartition(". ")
        minutes = _OVERNIGHT if unit[0][0] == "o" else _count(before) * _UNIT_MINUTES[unit[0][:3]]
        if not minutes or _NOT_SPENT_BEFORE.search(before) or _NOT_SPENT_AFTER.match(step, end):
            continue
        # "4 hours or overnight", "30 minutes to 1 hour": the first is enough.
        second_choice = (
            read_to and not full_stop and (before.startswith(" to ") or _ALTERNATIVE.search(before))
        )
        if step.startswith(" and a half", end):
            minutes += _UNIT_MINUTES.get(unit[0][:3], 0) / 2
        if not second_choice:
            total += 2 * minutes if _EACH_SIDE.match(step, end) else minutes
        read_to = end
    return total


def _count(before: str) -> float:
    """Read the number that ends a text: the middle of a range, and 0 if there is none."""
    tokens = [token for token in _TOKEN.findall(before[-32:]) if token not in _PADDING]
    most = _pop_number(tokens)
    if most and tokens and tokens[-1] in ("to", "or"):
        tokens.pop()
    elif not re.search(r"[\d½¼¾] ?[-–] ?\d", before[-14:]):
        return most
    least = _pop_number(tokens)
    return (least + most) / 2 if most / 6 <= least < most else most


def _pop_number(tokens: list[str]) -> float:
    if tokens[-2:] in (["half", "an"], ["half", "a"]):
        tokens.pop()
    number = _value(tokens[-1]) if tokens else 0
    if not number:
        return 0
    tokens.pop()
    if number < 10 and tokens and _NUMBER_WORDS.get(tokens[-1], 0) >= 20:
        return _value(tokens.pop()) + number
    if number < 1:
        if tokens[-2:] == ["and", "a"]:
            del tokens[-2:]
        if tokens and tokens[-1] != "a" and 1 <= _value(tokens[-1]) < 24:
            number += _value(tokens.pop())
    return number


def _value(token: str) -> float:
    if not token[0].isdecimal():
        return _NUMBER_WORDS.get(token, 0)
    top, _, bottom = token.replace(",", ".").partition("/")
    return float(top) / (float(bottom or 1) or 1)
