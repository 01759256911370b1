"""Tell a food's name from what is said about it, once the amount is gone."""

import re
from functools import lru_cache
from typing import NamedTuple

from platewise.ingredients.words import ADJECTIVES, DESCRIPTIVE, PREPARATION, split_words


class Wording(NamedTuple):
    #: The food as written, without preparation.
    name: str
    #: The clause that holds the name: "finely chopped tomatoes in juice".
    phrase: str
    #: Everything in brackets or after that clause, with commas between.
    remarks: str


_BRACKET = re.compile(r"([()\[\]{}])")
_CLAUSE = re.compile(r"[,;:*]| [-+] |--|(?<=[a-z]{3})\. |(?<=[a-z])- (?!or|and)")
_TAIL = re.compile(
    r" (?:(?:or |and )?(?:to|as|if|for|plus|(?<!free )from|at|such|about|per|into|optional|divided)"
    r"|or (?:more|less|so)|[a-z]+ed (?:in|with)|with|without|cut (?=in|to|up|cross|length))(?![\w-])",
    re.IGNORECASE,
)
_LINKS = frozenset({"and", "or"})
_PUNCTUATION = ' .-/+&!?"~='


@lru_cache(maxsize=1 << 13)
def read_wording(text: str) -> Wording:
    outside, inside = _split_brackets(text)
    clauses = _CLAUSE.split(outside)
    # In "skinless, boneless chicken" the first comma comes before the name.
    taken = 1
    while taken < len(clauses) and _only_adjectives(clauses[taken - 1]):
        taken += 1
    if taken > 1 and DESCRIPTIVE.issuperset(split_words(clauses[taken - 1])):
        taken = 1
    phrase = " ".join(" ".join(clauses[:taken]).split()).strip(_PUNCTUATION)
    remarks = ", ".join(filter(None, map(str.strip, clauses[taken:] + inside)))
    tail = _TAIL.search(phrase)
    name = phrase[: tail.start()] if tail and not _only_adjectives(phrase[: tail.start()]) else phrase
    return Wording(_without_preparation(name), phrase, remarks)


def _split_brackets(text: str) -> tuple[str, list[str]]:
    outside, inside, depth = [], [], 0
    for piece in _BRACKET.split(text):
        if piece in ("(", "[", "{"):
            depth += 1
        elif piece in (")", "]", "}"):
            depth = max(0, depth - 1)
        elif depth:
            inside.append(piece)
        else:
            outside.append(piece)
    if inside and not any(map(str.strip, outside)):
        return inside[0], inside[1:]
    return " ".join(outside), inside


def _only_adjectives(clause: str) -> bool:
    return all(word in ADJECTIVES or word in _LINKS for word in split_words(clause))


def _without_preparation(name: str) -> str:
    written = name.split()
    start, end = 0, len(written)
    while start < end - 1 and _is_preparation(written[start]):
        start += 1
    while end > start + 1 and _is_preparation(written[end - 1]):
        end -= 1
    kept = [word for word in written[start:end] if word.lower() not in PREPARATION]
    return " ".join(kept or written[start:end])


def _is_preparation(word: str) -> bool:
    word = word.lower()
    return word in PREPARATION or word in ("and", "or", "of", "large", "medium", "small")
