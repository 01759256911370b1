"""The times that a step names, for timers."""

import re
from typing import NamedTuple

LONGEST_SECONDS = 24 * 3600

_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_VALUES = {
    **{word: count for count, word in enumerate(_WORDS, 1)},
    **{"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90},
    **{"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a quarter of an": 0.25},
}
_FRACTIONS = {"½": 0.5, "1/2": 0.5, "¼": 0.25, "1/4": 0.25, "¾": 0.75, "3/4": 0.75, "and a half": 0.5}
_FRACTION = "|".join(_FRACTIONS)
_TENS = "(?:twenty|thirty|forty|fifty)[- ]five"
_WHOLE = rf"\d{{1,4}}(?:[.,]\d{{1,2}})?|{_TENS}|{'|'.join(sorted(_VALUES, key=len, reverse=True))}"
_NUMBER = rf"(?:(?:{_WHOLE})(?: ?(?:{_FRACTION}))?|{_FRACTION})"
_TIME = re.compile(
    rf"(?<![\w./])(?P<least>{_NUMBER})(?:(?: ?[-–] ?| to | or ){_NUMBER})?(?: more| further| additional)?"
    r"(?:[- ]|(?<![a-z]))(?P<unit>hour|hr|minute|min|second|sec)s?\b"
    r"(?:(?P<half> and a half)|,? (?:and )?(?P<rest>\d{1,2}) ?min(?:ute)?s?\b)?",
    re.IGNORECASE | re.ASCII,
)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Timer(NamedTuple):
    #: As the step says it.
    text: str
    seconds: int


def timers_in(step: str) -> list[Timer]:
    """A range gives its shorter end, which is when to look."""
    found = []
    for time in _TIME.finditer(step):
        if time[0].lower() == "a second":  # Mostly "a second pan".
            continue
        count = _value(time["least"].lower()) + 0.5 * bool(time["half"])
        seconds = round(count * _SECONDS[time["unit"][0].lower()] + 60 * int(time["rest"] or 0))
        if 0 < seconds <= LONGEST_SECONDS:
            found.append(Timer(time[0], seconds))
    return list(dict.fromkeys(found))


def _value(text: str) -> float:
    for fraction, value in _FRACTIONS.items():
        if text.endswith(fraction):
            return _value(text.removesuffix(fraction).strip()) + value
    if text[:1].isdigit():
        return float(text.replace(",", "."))
    return _VALUES.get(text) or sum(_VALUES[word] for word in text.replace("-", " ").split())
