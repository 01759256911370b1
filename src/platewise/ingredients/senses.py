"""Whether a food's name in running text means the food, or is a comparison, a tool, a verb or a denial."""

import re

from platewise.ingredients.flags import FLESH, STEP_WORDS
from platewise.ingredients.names import Words
from platewise.ingredients.words import NEIGHBOURS

_NOT_USED = re.compile(
    r"\b(?:(?:consistency|size|texture|thickness|colou?r|shape) (?:of|like|as|to)|resembl\w+|similar to"
    r"|(?:look|feel|is|be|thick|much) like|as (?!well|much|many|long|soon)\w+ as|(?:big|thick|smooth|soft) as"
    r"|as you would|instead of|stands? in for|no need (?:for|to)|rather than|in place of)"
    r"(?: (?!(?:and|with|then|add|in|before|use|try)\b)\w+){0,3}$"
)


def means_food(words: Words, start: int, end: int) -> bool:
    """`words` is one clause, and the name is `words[start:end]`."""
    before = words[start - 1] if start else ""
    after = words[end] if end < len(words) else ""
    if before in NEIGHBOURS["denial"] or after in NEIGHBOURS["likeness"]:
        return False
    if _NOT_USED.search(" ".join(words[max(0, start - 7) : start])):
        return False
    word = words[end - 1]
    if (
        word in NEIGHBOURS["shape"]
        and "into" in words[max(0, start - 2) : start]
        and not NEIGHBOURS["shaping"].isdisjoint(words[max(0, start - 8) : start])
    ):
        return False
    if after in NEIGHBOURS["tool"]:
        # "Butter pan" is an order.
        return word in ("butter", "buttered", "flour", "floured") and after != "knife"
    if STEP_WORDS.get(word, 0) & FLESH == FLESH and after in NEIGHBOURS["for_meat"]:
        return False
    return end - start > 1 or not _has_another_sense(before, word, after)


def _has_another_sense(before: str, word: str, after: str) -> bool:
    if word == "cream":
        ordered = before in ("", "and", "then", "to") and after in NEIGHBOURS["creamed"]
        return ordered or after in ("together", "the") or before in NEIGHBOURS["milked"]
    if word in ("steak", "meat", "bacon", "noodle"):
        return before in NEIGHBOURS["cut_like_meat"]
    if word in ("milk", "butter", "cheese", "yogurt", "flour"):
        return before in NEIGHBOURS["milked"]
    return f"{word}-{after}" in NEIGHBOURS["idiom"]
