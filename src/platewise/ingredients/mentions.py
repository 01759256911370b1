"""Allergens and animal foods that a title or a step names although no line does: "brush with egg"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from platewise.foods.food import Food
from platewise.ingredients.additions import added_in_steps, is_own
from platewise.ingredients.flags import FLESH, FREE_FROM_FLAGS, MEAT, STEP_WORDS, TITLE_WORDS, flags, flags_of
from platewise.ingredients.listed import Listed
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.words import (
    FREE_FROM,
    HARMLESS_IN_REMARKS,
    MAKERS_OF_DISHES,
    NEIGHBOURS,
    PREPARATION,
    spelling,
    split_words,
)
from platewise.recipes.recipe import Recipe

_SPACES = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
# As bytes, because splitting bytes is the fastest way to rule a whole recipe out.
_SPELLINGS = {
    form.encode(): word for word in STEP_WORDS for form in (word, f"{word}s", f"{word}es", f"{word[:-1]}ies")
} | {b"yoghurt": "yogurt", "crème".encode(): "creme"}
_ANY_SPELLING = frozenset(_SPELLINGS)
#: Bought foods that no single word gives away.
_BOUGHT = [
    (text, split_words(text))
    for text in (
        "pie shell",
        "pie crust",
        "half-and-half",
        "half and half",
        "chicken stock",
        "chicken broth",
        "beef stock",
        "beef broth",
    )
]
_CLAUSE = re.compile(r"[.,;:!?()\n]")
_PUNCTUATION = str.maketrans("’‘“”–—…\xa0", "''\"\"--. ")
_COMPARISON = re.compile(
    r"\b(?:(?:consistency|size|texture|thickness|colou?r|shape) (?:of|like|as|to)|resembl\w+|similar to"
    r"|(?:look|feel|is|be|thick|much) like|as (?:big|large|small|thick|thin|smooth) as|instead of)"
    r"(?: (?!(?:and|with|then|add|in|before)\b)\w+){0,3}$"
)


def in_title(title: str, raised: int, listed: Listed, names: NameIndex) -> int:
    """The flags that a title or heading adds to those `raised` by the lines."""
    words = split_words(title)
    found = 0
    for place, word in enumerate(words):
        if not TITLE_WORDS.get(word, 0) & ~raised or _is_dish_for(words, place):
            continue
        if not (word in listed.substitutes or listed.may_be_called(word) or listed.is_quoted(words, place)):
            found |= _meaning(words, place, names) & TITLE_WORDS[word]
    if found:
        for claim in FREE_FROM_FLAGS.keys() & words:
            found &= ~FREE_FROM_FLAGS[claim][0]
    return found & ~raised & ~(MEAT | flags("no-pork") if "mock" in words else 0)


def in_steps(
    recipe: Recipe, lowered: str, raised: int, listed: Listed, names: NameIndex
) -> Iterator[tuple[str, int]]:
    """Each step with the flags that it adds. `lowered` is all the steps in lower case."""
    plain = lowered if lowered.isascii() else lowered.translate(_PUNCTUATION)
    by_word, noticed = _names_by_word(names)
    spellings = noticed.intersection(plain.encode(errors="replace").translate(_SPACES).split())
    for form in sorted(spellings & _ANY_SPELLING):
        word, written = _SPELLINGS[form], form.decode()
        if not STEP_WORDS[word] & ~raised or (word in ("meat", "steak") and raised & FLESH == FLESH):
            continue
        if word in listed.substitutes:
            continue
        # "The milk" is the listed oat milk, and "the bread" the dish itself.
        title = split_words(recipe.title)
        known = listed.may_be_called(word) or (word in title and (word != "butter" or title[-1] == "butter"))
        for step in recipe.steps:
            found = 0
            for clause in _CLAUSE.split(step.lower()):
                if written in clause:
                    found |= _in_clause(split_words(clause), word, title if known else None, listed, names)
            if found & ~raised:
                yield step, found & ~raised
    yield from added_in_steps(recipe, lowered, raised, listed, names)
    for text, name in _BOUGHT:
        if text in plain:
            yield from _named_in_steps(name, recipe, raised, listed, names)
    for form in sorted(spellings - _ANY_SPELLING):
        word, foods = by_word[form]
        if word not in listed.words:
            for text, name in foods:
                if text in plain:
                    yield from _named_in_steps(name, recipe, raised, listed, names)


@lru_cache(maxsize=8)
def _names_by_word(
    names: NameIndex,
) -> tuple[dict[bytes, tuple[str, list[tuple[str, Words]]]], frozenset[bytes]]:
    """The names of flagged foods under each spelling of their first telling word, and all words to notice."""
    grouped = defaultdict(list)
    plain = HARMLESS_IN_REMARKS - MAKERS_OF_DISHES
    for text, food in names.table.names.items():
        if not flags_of(food) or "," in text or text == "stock pot":
            continue
        name = split_words(text)
        if FREE_FROM.isdisjoint(name) and not NEIGHBOURS["any_dish"].issuperset(set(name) - plain):
            written = next((word for word in text.split() if spelling(word) not in plain), text)
            grouped[written].append((text, name))
    by_word = {
        form.encode(): (spelling(word), foods)
        for word, foods in grouped.items()
        for form in (word, f"{word}s")
    }
    return by_word, _ANY_SPELLING.union(by_word)


def _named_in_steps(
    name: Words, recipe: Recipe, raised: int, listed: Listed, names: NameIndex
) -> Iterator[tuple[str, int]]:
    """The steps that use a food of the table by this name: "stir in the Marmite"."""
    food = names.whole[name]
    found = flags_of(food) & ~raised
    if name[-1] == "dripping" and raised & FLESH == FLESH:
        return
    if not found or is_own(name, food, recipe, listed, served=True) or listed.has_one_like(food):
        return
    for step in recipe.steps:
        for words in map(split_words, _CLAUSE.split(step)):
            starts = [start for start in range(1, len(words)) if words[start : start + len(name)] == name]
            if any(_is_used(words, start, start + len(name), names) for start in starts):
                yield step, found


def _is_used(words: Words, start: int, end: int, names: NameIndex) -> bool:
    before, after = words[start - 1], "".join(words[end : end + 1])
    if before in FREE_FROM or after in NEIGHBOURS["vessel"] or _is_no_food(before, words[start], after):
        return False
    longer = _longer_name(words, end - 1, names)
    is_part = longer and len(longer[0]) > end - start and not flags_of(longer[1])
    return not is_part and not _COMPARISON.search(" ".join(words[max(0, start - 6) : start]))


def _in_clause(words: Words, word: str, title: Words | None, listed: Listed, names: NameIndex) -> int:
    """`title` is given where the word alone could mean a listed food or the dish."""
    found = 0
    for place, other in enumerate(words):
        if other != word or listed.is_quoted(words, place):
            continue
        if title is None or _is_another(words, place, listed, title, names):
            found |= _meaning(words, place, names)
    return found


def _is_another(words: Words, place: int, listed: Listed, title: Words, names: NameIndex) -> bool:
    """Whether a word that could mean a listed food does not: "serve with cream", "whipped cream"."""
    near = words[max(0, place - 6) : place]
    if near[-1:] == ("with",) and not NEIGHBOURS["finishing"].isdisjoint(near):
        return True
    if near[-2:-1] in (("grease",), ("butter",), ("oil",)) and (near[-1], words[place]) == ("and", "flour"):
        return True
    name, food = _longer_name(words, place, names) or ((), None)
    said = [
        word for word in name if word not in PREPARATION and word not in ("cooked", "dried", words[place])
    ]
    return food not in listed.foods and any(word not in listed.words and word not in title for word in said)


def _longer_name(words: Words, place: int, names: NameIndex) -> tuple[Words, Food] | None:
    for start, end in ((-2, 1), (0, 3), (-1, 2), (-1, 1), (0, 2)):
        name = words[max(0, place + start) : place + end]
        if len(name) == end - start and (food := names.whole.get(name)) and food.allergens is not None:
            return name, food
    return None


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
    longer = _longer_name(words, place, names)
    return found & flags_of(longer[1]) if longer else found


def _is_no_food(before: str, word: str, after: str) -> bool:
    if before in NEIGHBOURS["denial"] or after in NEIGHBOURS["likeness"]:
        return True
    if after in NEIGHBOURS["tool"]:
        # "Butter pan" is an order.
        return word not in ("butter", "buttered", "flour", "floured") or after == "knife"
    if STEP_WORDS.get(word, 0) & FLESH == FLESH and after in NEIGHBOURS["for_meat"]:
        return True
    if word == "cream":
        ordered = before in ("", "and", "then", "to") and after in NEIGHBOURS["creamed"]
        return ordered or after in ("together", "the") or before in NEIGHBOURS["milked"]
    if word in ("steak", "meat", "bacon", "noodle"):
        return before in NEIGHBOURS["cut_like_meat"]
    if word in ("milk", "butter", "cheese", "yogurt", "flour"):
        return before in NEIGHBOURS["milked"]
    return (word, after) in (("fish", "out"), ("fish", "slice"), ("scallop", "the"))
