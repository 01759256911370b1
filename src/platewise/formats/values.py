"""Turning the loosely typed fields of other programs into plain text, lists and numbers."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import urljoin, urlsplit

from platewise.ingredients.units import MEASURES, unit_named

_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h[1-6]|/tr)\b[^<>]*>", re.I)
# Only real tags: "cool to <40 C, then >5 minutes" is text.
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|span|div|ul|ol|li|h[1-6]|img|su[bp]|small|font|table|t[rdh]|tbody|hr|script"
    r"|style|figure|figcaption|section|blockquote|center|mark|nobr|wbr|o:p)(?:\s[^<>]*)?/?>",
    re.I,
)
_ENTITY = re.compile(r"&(?:\w{2,10}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff\ufffe\uffff]"
)
# UTF-8 that was once read as Windows-1252: "MazolaÂ®", "jalapeÃ±o".
_MOJIBAKE = re.compile("[ÂÃâ][^\x00-\x7f]")
_BULLET = re.compile(r"^(?:[-*+–]\s+|[•·▪▢□☐◦‣]\s*)(?:\[[ xX]?\]\s+)?")
_STEP_NUMBER = re.compile(r"^(?:step\s*\d{1,3}\s*(?:[.):–-]\s*|$)|\d{1,3}[.)](?:\s+|$))", re.I)


def _without_markup(text: str) -> str:
    # Twice, because sites often escape text that is escaped already.
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _TAG.sub("", _BREAK.sub("\n", text))


def text_of(value: Any) -> str:
    """One line of plain text from a string, a number, a named object or the first of a list."""
    if isinstance(value, str):
        text = _without_markup(value) if "&" in value or "<" in value else value
        if not text.isascii() and _MOJIBAKE.search(text):
            import ftfy

            text = ftfy.fix_encoding(text)
        if not text.isprintable():
            text = _INVISIBLE.sub("", text)
        elif "  " not in text:
            return text.strip()
        return " ".join(text.split())
    if value is None or isinstance(value, bool) or value != value:  # The last is NaN.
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
    steps = (
        step_heading(line)
        if _is_marked_heading(line) or re.fullmatch(r"[^\W\d][^.]{1,38}:", line)
        else _STEP_NUMBER.sub("", _BULLET.sub("", line))
        for line in lines_of(value)
    )
    return tuple(filter(None, steps))


def number_of(value: Any) -> float | None:
    """A number above zero. Other programs write 0 for "not set"."""
    try:
        *whole, last = unicodedata.normalize("NFKC", text_of(value)[:60]).replace(",", ".").split()
        top, _, bottom = last.partition("/")
        number = sum(map(float, whole)) + float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        return None
    return number if 0 < number < math.inf else None


def amount_text(value: Any) -> str:
    number = number_of(value)
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else ""


def stars_of(value: Any) -> float | None:
    text = text_of(value)
    if scored := re.fullmatch(r"([\d.,]+) ?(?:/|(?:out )?of) ?([1-9]\d{0,2})(?: stars)?", text):
        stars = (number_of(scored[1]) or 0) * 5 / int(scored[2])
    else:
        stars = text.count("★") or text.count("⭐") or number_of(re.sub("(?i)stars?$", "", text)) or 0
    return max(stars, 1.0) if stars and stars <= 5 else None


def is_yes(value: Any) -> bool:
    return value is True or text_of(value).lower() in ("1", "1.0", "true", "yes", "y", "x", "✓", "★")


def dates_of(values: Iterable[Any]) -> tuple[date, ...]:
    """The days of ISO dates and times, each once and in order."""
    days = set()
    for value in values:
        try:
            days.add(date.fromisoformat(text_of(value)[:10]))
        except ValueError:
            continue
    return tuple(sorted(days))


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


def joined(names: Sequence[str]) -> str | list[str]:
    """Names as the text with commas that `names_of` reads, or as a list if that would split one."""
    text = ", ".join(names)
    return text if names_of(text) == tuple(names) else list(names)


def ingredient_line(amount: str, unit: str, food: str, note: str) -> str:
    """One line from the parts that other programs keep apart."""
    if not amount and unit_named(unit) in MEASURES:
        # "Cup flour" would be read as one cup.
        unit = ""
    line = " ".join(filter(None, (amount, unit, food)))
    return f"{line}{', ' if food and note and note[0] != '(' else ' '}{note}".strip()
