"""Allergens and animal foods that a title or a step names although no line does: "brush with egg"."""

import re
from collections.abc import Iterator, Set

from platewise.ingredients.flags import FLESH, FREE_FROM_FLAGS, MEAT, STEP_WORDS, TITLE_WORDS, flags, flags_of
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.words import FREE_FROM, NEIGHBOURS, split_words
from platewise.recipes.recipe import Recipe

_SPACES = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
# As bytes, because splitting bytes is the fastest way to rule a whole recipe out.
_SPELLINGS = {
    spelling.encode(): word
    for word in STEP_WORDS
    for spelling in (word, f"{word}s", f"{word}es", f"{word[:-1]}ies")
} | {b"yoghurt": "yogurt", "crème".encode(): "creme"}
_ANY_SPELLING = frozenset(_SPELLINGS)
_CLAUSE = re.compile(r"[.,;:!?()\n]")
_PUNCTUATION = str.maketrans("’‘“”–—…\xa0", "''\"\"--. ")
_COMPARISON = re.compile(
    r"\b(?:(?:consistency|size|texture|thickness|colou?r|shape) (?:of|like|as|to)|resembl\w+|similar to"
    r"|(?:look|feel|is|be|thick|much) like|as (?:big|large|small|thick|thin|smooth) as|instead of)"
    r"(?: (?!(?:and|with|then|add|in|before)\b)\w+){0,3}$"
)


def in_title(title: str, raised: int, listed: Set[str], names: NameIndex) -> int:
    """The flags that a title or heading adds to those `raised` by the lines, whose words are `listed`."""
    words = split_words(title)
    found = 0
    for place, word in enumerate(words):
        if TITLE_WORDS.get(word, 0) & ~raised and word not in listed and not _is_dish_for(words, place):
            found |= _meaning(words, place, names)
    if found:
        for claim in FREE_FROM_FLAGS.keys() & words:
            found &= ~FREE_FROM_FLAGS[claim][0]
    return found & ~raised & ~(MEAT | flags("no-pork") if "mock" in words else 0)


def in_steps(
    recipe: Recipe, lowered: str, raised: int, listed: Set[str], names: NameIndex
) -> Iterator[tuple[str, int]]:
    """Each step with the flags that it adds. `lowered` is all the steps in lower case."""
    plain = lowered if lowered.isascii() else lowered.translate(_PUNCTUATION)
    spellings = _ANY_SPELLING.intersection(plain.encode(errors="replace").translate(_SPACES).split())
    for spelling in sorted(spellings):
        word, written = _SPELLINGS[spelling], spelling.decode()
        if not STEP_WORDS[word] & ~raised or (word in ("meat", "steak") and raised & FLESH == FLESH):
            continue
        substitutes = not FREE_FROM.isdisjoint(listed)
        # "The milk" is the listed oat milk and "the bread" the dish itself, but "butter" is no nut butter.
        known = (word in listed and (word != "butter" or substitutes)) or word in split_words(recipe.title)
        if known and substitutes:
            continue
        for step in recipe.steps:
            found = 0
            for clause in _CLAUSE.split(step.lower()):
                if written in clause:
                    found |= _in_clause(split_words(clause), word, names, known=known)
            if found & ~raised:
                yield step, found & ~raised


def _in_clause(words: Words, word: str, names: NameIndex, *, known: bool) -> int:
    found = 0
    for place, other in enumerate(words):
        if other != word:
            continue
        near = words[max(0, place - 6) : place]
        if not known or (near[-1:] == ("with",) and not NEIGHBOURS["finishing"].isdisjoint(near)):
            found |= _meaning(words, place, names)
    return found


def _is_dish_for(words: Words, place: int) -> bool:
    """A pasta sauce, or a rub for chicken, has no pasta or chicken in it."""
    if "for" in words[max(1, place - 4) : place] and STEP_WORDS[words[place]] & FLESH == FLESH:
        return True
    return words[place] in ("steak", "pasta", "spaghetti") and words[place + 1 : place + 2] == ("sauce",)


def _meaning(words: Words, place: int, names: NameIndex) -> int:
    """The flags of a telltale word, given its neighbours."""
    word = words[place]
    before = words[place - 1] if place else ""
    after = words[place + 1] if place + 1 < len(words) else ""
    found = STEP_WORDS[word] & ~FREE_FROM_FLAGS.get(before, (0, 0))[0]
    if _is_no_food(before, word, after) or _COMPARISON.search(" ".join(words[max(0, place - 6) : place])):
        return 0
    for start, end in ((-2, 1), (0, 3), (-1, 2), (-1, 1), (0, 2)):
        name = words[max(0, place + start) : place + end]
        if len(name) > 1 and (food := names.whole.get(name)) and food.allergens is not None:
            return found & flags_of(food)
    return found


def _is_no_food(before: str, word: str, after: str) -> bool:
    if before in NEIGHBOURS["denial"] or after in NEIGHBOURS["likeness"]:
        return True
    if after in NEIGHBOURS["tool"]:
        # "Butter pan" is an order.
        return word not in ("butter", "buttered", "flour", "floured") or after == "knife"
    if STEP_WORDS[word] & FLESH == FLESH and after in NEIGHBOURS["for_meat"]:
        return True
    if word == "cream":
        ordered = before in ("", "and", "then", "to") and after in NEIGHBOURS["creamed"]
        return ordered or after in ("together", "the") or before in NEIGHBOURS["milked"]
    if word in ("steak", "meat", "bacon", "noodle"):
        return before in NEIGHBOURS["cut_like_meat"]
    if word in ("milk", "butter", "cheese", "yogurt", "flour"):
        return before in NEIGHBOURS["milked"]
    return (word, after) in (("fish", "out"), ("fish", "slice"), ("scallop", "the"))
