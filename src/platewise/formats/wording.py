"""Minutes and servings from the words that recipes use for them."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import Any

from platewise.formats.values import amount_text, number_of, text_of

_NUMBER = r"(?:\d{1,4}\s+\d{1,2}/\d{1,2}|\d{1,2}/\d{1,2}|\d{1,7}(?:[.,]\d{1,9})?)"
_RANGE = rf"(?<![\d.,/])({_NUMBER})(?:\s*(?:-|–|—|to|or|bis|à)\s*({_NUMBER}))?(?!\d)"
_ISO_DURATION = re.compile(
    r"P(?:0+Y)?(?:0+M)?(?:([\d.]+)W)?(?:([\d.]+)D)?T?(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?", re.I
)
_TIME_PART = re.compile(rf"{_RANGE}\s*([^\W\d]*)")
# By how a unit starts, in English, German, French, Spanish and Dutch. "St" is Stunde.
_TIME_UNITS = {"w": 10080, "d": 1440, "tag": 1440, "j": 1440, "h": 60, "st": 60, "u": 60, "m": 1, "s": 1 / 60}
_PEOPLE = r"(?:servings?|serves|portion\w*|porcion\w*|people|persons?|person[ne]\w+|adults?|pers\b)"
_STATED_SERVINGS = re.compile(
    rf"{_RANGE}\s*(?:\w+ )?{_PEOPLE}|(?:serves|servings?|feeds|for)\W*{_RANGE}", re.I
)
_YIELD = re.compile(rf"{_RANGE}\s*(.*)")
# A yield in these says how much there is, not how many it feeds.
_BULK = re.compile(
    r'(?:["”″]|x\b|-?\s?(?:inch|cm)|(?:\w+ )?(?:cups?|quarts?|pints?|gallons?|lit(?:re|er)s?|ml|l'
    r"|k?g|grams?|oz|ounces?|lbs?|pounds?|tbsp|tablespoons?|loaf|loaves|jars?|batch(?:es)?)\b)",
    re.I,
)
_WORD_NUMBERS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_WORD_NUMBER = re.compile(rf"\b({'|'.join(_WORD_NUMBERS)})\b", re.I | re.A)


def _plain_digits(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:200])
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    text = re.sub(r"^([1-9]\d?)[,. '’](\d{3})(?![\d/])", r"\1\2", text)
    if re.fullmatch(r"[\d.]+[eE]\+?\d\d?", text):
        return amount_text(text)
    text = re.sub(r"(?i)\bhalf an? ", "1/2 ", text)
    text = re.sub(r"(?i)\ban? (?=hour|dozen)", "1 ", text)
    return _WORD_NUMBER.sub(lambda word: str(_WORD_NUMBERS.index(word[0].lower())), text).strip()


def minutes_of(value: Any) -> int | None:
    """Minutes from "PT1H5M", "1 hr 5 mins", "1:05" or 65. A range gives its longer end."""
    if isinstance(value, dict):
        value = value.get("maxValue") or value.get("minValue") or value
    return _minutes(text_of(value)) if value else None


@lru_cache(maxsize=4096)
def _minutes(text: str) -> int | None:
    text = _plain_digits(text)
    if iso := _ISO_DURATION.fullmatch(text):
        sizes = (10080, 1440, 60, 1, 1 / 60)
        total = sum((number_of(part) or 0) * size for part, size in zip(iso.groups(), sizes, strict=True))
    elif clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::\d\d)?\s*(m\w*)?(?:h\w*)?", text):
        total = int(clock[1]) if clock[3] else int(clock[1]) * 60 + int(clock[2])
    elif text.startswith("-"):
        return None
    else:
        # "50 minutes to 1 hour" is a range too.
        total = max(map(_worded_minutes, re.split(r"(?<=[a-z])\s*(?:[-–]|\bto\b|\bor\b|\()", text.lower())))
    return math.ceil(round(total, 3)) if 0 < total < 1_000_000 else None


def _worded_minutes(text: str) -> float:
    total = 0.0
    for low, high, word in _TIME_PART.findall(text):
        size = next((size for start, size in _TIME_UNITS.items() if word.startswith(start)), 0) if word else 1
        total += (number_of(high or low) or 0) * size
    return total


def total_minutes(total: Any, prep: int | None, cook: int | None) -> int | None:
    return minutes_of(total) or (prep or 0) + (cook or 0) or None


def yield_of(value: Any) -> tuple[float | None, str | None]:
    """Servings, and the yield's words where they say more than that number."""
    if isinstance(value, dict):
        value = f"{text_of(value.get('value') or value.get('minValue'))} {text_of(value.get('unitText'))}"
    if not isinstance(value, list):
        return _yield(text_of(value))
    # Sites give ["12", "12 muffins"], and ["1", "1 loaf"], where the bare number is no count of servings.
    readings = [yield_of(item) for item in value]
    words = next((text for _, text in readings if text), None)
    counts = [count for count, _ in readings if count]
    if words and words.split()[0] in map(text_of, value) and len(counts) == 1:
        return _yield(words)
    return (counts[0] if counts else None), words


@lru_cache(maxsize=4096)
def _yield(text: str) -> tuple[float | None, str | None]:
    plain = _plain_digits(text)
    if re.fullmatch(rf"(?:(?:serves|servings|makes):? )?-?{_NUMBER}(?: servings?(?:\(s\))?)?", plain, re.I):
        return number_of(re.sub(r"[^\d.,/ -]", "", plain)), None
    count = None
    if stated := _STATED_SERVINGS.search(re.sub(r"\([^()]*\b(?:per|each)\b[^()]*\)", "", plain)):
        count = number_of(stated[1] or stated[3])
    elif (found := _YIELD.search(plain)) and not _BULK.match(found[3]):
        count = number_of(found[1])
        if count and found[3].lower().startswith("doz"):
            count *= 12
        elif count == 1 and found[3]:
            count = None  # "1 cake" feeds more than one.
    return count, text or None
