"""Turning the loosely typed fields of other programs into plain text, minutes and servings."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import urljoin, urlsplit

_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h[1-6]|/tr)\b[^<>]*>", re.I)
# Only real tags: "cool to <40 C, then >5 minutes" is text.
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|ul|ol|li|h[1-6]|img|su[bp]|small|font|table|t[rdh]|tbody|hr|script"
    r"|style|figure|figcaption|section|blockquote|center|mark|nobr|wbr|o:p)(?:\s[^<>]*)?/?>",
    re.I,
)
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff\ufffe\uffff]")
_BULLET = re.compile(r"^(?:[-*+–]\s+|[•·▪▢□☐◦‣]\s*)(?:\[[ xX]?\]\s+)?")
_STEP_NUMBER = re.compile(r"^(?:step\s*\d{1,3}\s*(?:[.):–-]\s*|$)|\d{1,3}[.)](?:\s+|$))", re.I)

_NUMBER = r"(?:\d{1,4}\s+\d{1,2}/\d{1,2}|\d{1,2}/\d{1,2}|\d{1,7}(?:[.,]\d{1,9})?)"
_RANGE = rf"(?<![\d.,/])({_NUMBER})(?:\s*(?:-|–|—|to|or|bis|à)\s*({_NUMBER}))?(?!\d)"
_ISO_DURATION = re.compile(
    r"P(?:0+Y)?(?:0+M)?(?:([\d.]+)W)?(?:([\d.]+)D)?T?(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?", re.I
)
_TIME_PART = re.compile(rf"{_RANGE}\s*([^\W\d]*)")
_TIME_UNITS = {"d": 1440, "tag": 1440, "j": 1440, "w": 10080, "h": 60, "st": 60, "u": 60, "or": 60, "tim": 60}
_TIME_UNITS |= {"m": 1, "se": 1 / 60, "s": 1 / 60}
_PEOPLE = r"(?:servings?|serves|portion\w*|porcion\w*|people|persons?|person[ne]\w+|adults?|pers\b)"
_STATED_SERVINGS = re.compile(
    rf"{_RANGE}\s*(?:\w+ )?{_PEOPLE}|(?:serves|servings?|feeds|for)\W*{_RANGE}", re.I
)
_YIELD = re.compile(rf"{_RANGE}\s*(.*)")
# A yield in these says how much there is, not how many it feeds.
_BULK = re.compile(
    r'(?:["”″]|x\b|-?\s?(?:inch|cm)|(?:\w+ )?(?:cups?|quarts?|pints?|gallons?|lit(?:re|er)s?|ml|l|k?g|grams?|oz'
    r"|ounces?|lbs?|pounds?|tbsp|tablespoons?|loaf|loaves|jars?|batch(?:es)?)\b)",
    re.I,
)
_WORD_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_WORD_NUMBER = re.compile(rf"\b({'|'.join(_WORD_NUMBERS)})\b", re.I | re.A)


def _without_markup(text: str) -> str:
    # Twice, because sites often escape text that is escaped already.
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _TAG.sub("", _BREAK.sub("\n", text))


def text_of(value: Any) -> str:
    """One line of plain text from a string, a number, a named object or the first of a list."""
    if isinstance(value, str):
        if "&" in value or "<" in value:
            value = _without_markup(value)
        if not value.isprintable():
            value = _INVISIBLE.sub("", value)
        elif "  " not in value:
            return value.strip()
        return " ".join(value.split())
    if value is None or isinstance(value, bool):
        return ""
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    if isinstance(value, list):
        return next(filter(None, map(text_of, value)), "")
    if isinstance(value, dict):
        return text_of(value.get("name") or value.get("@value") or value.get("text"))
    return text_of(str(value))


def lines_of(value: Any) -> list[str]:
    """The lines that are not blank, of a text or of a list of texts."""
    if isinstance(value, list):
        return [line for item in value for line in lines_of(item)]
    if isinstance(value, str):
        return [line for part in _BREAK.sub("\n", value).splitlines() if (line := text_of(part))]
    return [line] if (line := text_of(value)) else []


def paragraphs(*values: Any) -> str:
    return "\n".join(lines_of(list(values)))


def names_of(*values: Any) -> tuple[str, ...]:
    """Tags and the like, from lists or from text with commas, each once."""
    names: dict[str, None] = {}
    for value in values:
        if isinstance(value, str):
            names.update(dict.fromkeys(map(text_of, re.split(r"[,\n]|; ", _without_markup(value)))))
        elif value is not None:
            names.update(dict.fromkeys(map(text_of, list_of(value))))
    return tuple(filter(None, names))


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def objects_of(value: Any) -> list[dict[str, Any]]:
    return [item for item in list_of(value) if isinstance(item, dict)]


def object_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def ingredient_heading(name: str) -> str:
    return name.strip("#*_=: ") + ":"


def step_heading(name: str) -> str:
    return "# " + name.strip("#*_=: ")


def _is_marked_heading(line: str) -> bool:
    return re.fullmatch(r"#+ .+|\*\*[^*]+\*\*:?|==.+", line) is not None


def typed_ingredients(value: Any) -> tuple[str, ...]:
    """Ingredients as typed into a text box: bullets go, and headings get our spelling."""
    lines = (_BULLET.sub("", line) for line in lines_of(value))
    return tuple(ingredient_heading(line) if _is_marked_heading(line) else line for line in lines if line)


def typed_steps(value: Any) -> tuple[str, ...]:
    """Steps as typed into a text box: numbers and bullets go, and headings get our spelling."""
    lines = (_STEP_NUMBER.sub("", _BULLET.sub("", line)) for line in lines_of(value))
    return tuple(
        step_heading(line) if _is_marked_heading(line) or (line[-1] == ":" and len(line) < 40) else line
        for line in lines
        if line
    )


def number_of(value: Any) -> float | None:
    """A number above zero. Other programs write 0 for "not set"."""
    try:
        *whole, last = text_of(value).replace(",", ".").split()
        top, _, bottom = last.partition("/")
        number = sum(map(float, whole)) + float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        return None
    return number if 0 < number < math.inf else None


def amount_text(value: Any) -> str:
    number = number_of(value)
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else ""


def stars_of(value: Any) -> float | None:
    stars = number_of(value)
    return max(stars, 1.0) if stars and stars <= 5 else None


def is_yes(value: Any) -> bool:
    return value is True or text_of(value).lower() in ("1", "true", "yes", "y", "x")


def dates_of(values: Iterable[Any]) -> tuple[date, ...]:
    """The days of ISO dates and times, each once and in order."""
    days = set()
    for value in values:
        try:
            days.add(date.fromisoformat(text_of(value)[:10]))
        except ValueError:
            continue
    return tuple(sorted(days))


def _plain_digits(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:200])
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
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
    if words and len(counts) == 1 and words.startswith(f"{counts[0]:g} "):
        return _yield(words)
    return (counts[0] if counts else None), words


@lru_cache(maxsize=4096)
def _yield(text: str) -> tuple[float | None, str | None]:
    plain = _plain_digits(text)
    if re.fullmatch(rf"(?:serves |servings:? )?-?{_NUMBER}(?: servings?(?:\(s\))?)?", plain, re.I):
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


def url_of(value: Any, base: str | None = None) -> str | None:
    """The first web address in a string, object or list. Any other scheme is dropped."""
    if isinstance(value, list):
        return next(filter(None, (url_of(item, base) for item in value)), None)
    if isinstance(value, dict):
        return url_of(value.get("url") or value.get("contentUrl") or value.get("@id"), base)
    if not isinstance(value, str) or not value.strip() or not value.strip().isprintable():
        return None
    try:
        url = urljoin(base, value.strip()) if base else value.strip()
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname else None


def host_of(url: str | None) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.") if url else ""


def left_behind(record: Mapping[str, Any], kinds: Mapping[str, str]) -> tuple[str, ...]:
    """The names in `kinds` of those fields that hold something."""

    def holds(value: Any) -> bool:
        if isinstance(value, dict):
            return any(holds(item) for key, item in value.items() if key != "@type")
        return bool(value)

    return tuple(dict.fromkeys(kind for key, kind in kinds.items() if key in record and holds(record[key])))
