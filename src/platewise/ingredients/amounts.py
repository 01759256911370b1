"""Numbers and measures as they are written: "1½", "0,75 l", "2 to 3 tbsp", "half a dozen"."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from platewise.ingredients.units import unit_named


class Amount(NamedTuple):
    """A number or range, and where it stands in its line.

    `text[start:number_end]` is the number and `text[start:end]` includes the unit, if there is one.
    """

    low: float
    #: The same as `low`, except in a range.
    high: float
    unit: str | None
    start: int
    number_end: int
    end: int

    @property
    def quantity(self) -> float:
        return (self.low + self.high) / 2


_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: float(value) for value, word in enumerate(_COUNTING.split(), 1)}
_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "couple": 2, "few": 3, "several": 4}
_SHARES = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fourth": 1 / 4, "eighth": 1 / 8, "dozen": 12.0}

_SIGN = "[¼-¾⅐-⅞]"
# Every repeat is bounded, so that no text can make a search slow.
_DIGITS = (
    rf"[0-9]{{1,4}}(?: {{1,2}}(?:and |& |\+ )?|-)(?:[1-9][/⁄][1-9][0-9]?|1[1-5]/16)(?![0-9])"
    rf"|(?:[0-9]{{1,4}}(?: and | & |[ -])?)?{_SIGN}|[0-9]{{1,3}} ?[/⁄] ?[1-9][0-9]?(?![0-9])"
    r"|[1-9][0-9]? 000|[0-9]{1,6}(?:[.,][0-9]{1,16})?|\.[0-9]{1,4}"
)
_SHARE = "(?:half|thirds?|quarters?|fourths?|eighths?)"
_COUNT = "|".join(_WORDS)
_SPELT = (
    rf"(?:(?:{_COUNT}|[0-9]{{1,2}}) and (?:a|one|two|three)[ -]{_SHARE}"
    rf"|(?:(?:an?|one|two|three)[ -])?{_SHARE}(?![ -](?:and|&|n|fat)\b)"
    rf"|(?:a |twenty[ -]|thirty[ -])?(?:{_COUNT}|dozen)|an?(?= ))\b"
)
_NUMBER = rf"(?:{_SPELT}|{_DIGITS})(?:(?: an?)? doz(?:en)?\b)?"
# "2% milk", "00 flour" and "five-spice powder" start with a number that is no amount.
_PART_OF_NAME = r"[0-9]| ?%|[ -]?(?:spice|up|grain|island|cheese blend|percent)\b"
UNIT_WORD = r"(?:fl(?:uid)?\.? ?(?=o[zu]))?[a-z]{1,16}(?![^\W\d]|['’]|-(?:bone|eye))\.?"
_AMOUNT = re.compile(
    rf"(?!00 )((?>{_NUMBER}))(?:(?: ?- ?| to |-to-|- to | or )(?!an? )((?>{_NUMBER})))?(?!{_PART_OF_NAME})"
    rf"(?:(?: of)? an?(?= ))?(?:(?: {{1,3}}|- ?)?({UNIT_WORD}))?",
    re.IGNORECASE,
)
_TOKEN = re.compile(rf"[0-9]+ ?[/⁄] ?[0-9]+|{_SIGN}|[0-9.,]+|[a-z]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[., ][0-9]{3}")


def read_amount(text: str, at: int) -> Amount | None:
    """The amount that starts at this place in the text, if one does."""
    match = _AMOUNT.match(text, at)
    if not match:
        return None
    low_text, high_text, word = match.groups()
    unit = unit_named(word) if word else None
    low = _value(low_text, unit)
    high = _value(high_text, unit) if high_text else low
    number_end = match.end(2 if high_text else 1)
    return Amount(low, high, unit, at, number_end, match.end() if unit else number_end)


@lru_cache(maxsize=4096)
def _value(text: str, unit: str | None) -> float:
    # "1,250 g" and "1.000 ml" are thousands, but "1,250 kg" and "1.125 cups" are decimals.
    if _THOUSANDS.fullmatch(text) and (unit in ("gram", "milliliter") or " " in text):
        return float(re.sub("[., ]", "", text))
    total = term = 0.0
    for token in _TOKEN.findall(text.lower()):
        share = _SHARES.get("dozen" if token == "doz" else token.removesuffix("s"))
        if share == 12:
            total, term = ((total + term) or 1) * share, 0.0
        elif share:
            term = (term or 1) * share
        elif token == "and":
            total, term = total + term, 0.0
        elif token.isalpha():
            term = (
                (term or 1) if token in ("a", "an") else _WORDS.get(token, 0.0) + (term if term >= 20 else 0)
            )
        else:
            term += _numeral(token)
    return total + term


def _numeral(token: str) -> float:
    above, _, below = token.replace("⁄", "/").partition("/")
    if below in ("2", "3", "4") and len(above) == 2 and "0" < above[1] < below:
        # "11/2" has lost the space of "1 1/2".
        return int(above[0]) + int(above[1]) / int(below)
    if below:
        return int(above) / int(below)
    return float(token.replace(",", ".")) if token.isascii() else unicodedata.numeric(token)
