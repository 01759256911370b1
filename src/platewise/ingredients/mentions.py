"""Allergens and animal foods that a step names although no line does: "brush with egg"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.ingredients.flags import FREE_FROM_FLAGS, STEP_WORDS, flags_of
from platewise.ingredients.listed import Listed, uncooked
from platewise.ingredients.method import Method, plain_words
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.senses import means_food
from platewise.ingredients.words import (
    BRANDS,
    DESCRIPTIVE,
    HARMLESS_IN_REMARKS,
    NEIGHBOURS,
    split_words,
)

#: Alone, these say too little. `additions` reads them where a step adds them.
_VAGUE = (HARMLESS_IN_REMARKS - BRANDS) | NEIGHBOURS["any_dish"]


class _Mention(NamedTuple):
    start: int
    end: int
    food: Food | None
    flags: int


def in_steps(method: Method, raised: int, listed: Listed, names: NameIndex) -> Iterator[tuple[str, int]]:
    """Each step with the flags that it adds to those `raised` by the lines."""
    # Few recipes name anything new, so the steps are ruled out as a whole before a clause is read.
    endings = _endings(names)
    present = endings.keys() & method.vocabulary | endings.keys() & pairwise(method.words)
    wanted = {
        ending if isinstance(ending, str) else ending[1] for ending in present if endings[ending] & ~raised
    }
    for step, words in method.clauses_with(wanted):
        found = 0
        for mention in _mentions(words, names):
            if mention.flags & ~raised:
                found |= _unlisted_flags(words, mention, method, listed) & ~raised
        if found:
            yield step, found


@lru_cache(maxsize=8)
def _spoken_names(names: NameIndex) -> dict[Words, Food]:
    """Of foods whose allergens are known, with "cranberry, dried" as "dried cranberry"."""
    turned = {split_words(_spoken(text)): food for text, food in names.table.names.items() if "," in text}
    return {
        name: food
        for name, food in (turned | names.whole).items()
        if food.allergens is not None and "-".join(name) not in NEIGHBOURS["idiom"]
    }


@lru_cache(maxsize=8)
def _longest_names(names: NameIndex) -> dict[str, int]:
    """The most words of a name, by its first word."""
    return {name[0]: len(name) for name in sorted(_spoken_names(names), key=len) if name}


def _spoken(name: str) -> str:
    return " ".join(reversed(name.split(",")))


@lru_cache(maxsize=8)
def _endings(names: NameIndex) -> dict[str | Words, int]:
    """The flags that a word may raise, and those of all the names that end in a pair of words."""
    endings: dict[str | Words, int] = defaultdict(int, STEP_WORDS.items())
    for text, food in names.table.names.items():
        if flags_of(food) and _is_telling(name := plain_words(_spoken(text))):
            endings[name[-2:] if len(name) > 1 else name[0]] |= flags_of(food)
    return dict(endings)


def _is_telling(name: Words) -> bool:
    return len(name) > 1 or not _VAGUE.issuperset(name)


@lru_cache(maxsize=1 << 13)
def _mentions(words: Words, names: NameIndex) -> list[_Mention]:
    """The longest names of flagged foods in a clause, and the telltale words that are in no name."""
    spoken, longest, mentions, start = _spoken_names(names), _longest_names(names), [], 0
    while start < len(words):
        for end in range(min(len(words), start + longest.get(words[start], 1)), start, -1):
            if food := spoken.get(words[start:end]):
                break
        raises = flags_of(food) if food and _is_telling(words[start:end]) else 0
        if end - start == 1:
            raises |= STEP_WORDS.get(words[start], 0)
        if start:
            raises &= ~FREE_FROM_FLAGS.get(words[start - 1], (0, 0))[0]
        if raises and means_food(words, start, end):
            mentions.append(_Mention(start, end, food, raises))
        start = end
    return mentions


def _unlisted_flags(words: Words, mention: _Mention, method: Method, listed: Listed) -> int:
    """Nothing, if the name stands for a listed food or for what the recipe makes."""
    name, before = words[mention.start : mention.end], words[max(0, mention.start - 6) : mention.start]
    if mention.food in listed.foods or listed.substitutes.issuperset(name):
        return 0
    if len(name) > 1:
        once = name[-1] not in listed.own_words and method.counts[name[-1]] == 1
        is_new = once and len(uncooked(name)) > 1 and _is_introduced(before)
        return mention.flags if is_new or not listed.covers(name, mention.food) else 0
    word = name[0]
    if listed.is_quoted(words, mention.start):
        return 0
    if word in STEP_WORDS and _means_the_usual_kind(word, before):
        return STEP_WORDS[word] & mention.flags if word in listed.words else mention.flags
    if listed.covers(name, mention.food):
        return 0
    # "The gelatine" of a listed jelly, or "the bread" of the recipe's own dough, has no baker's additives.
    is_of_dough = mention.food and mention.food.group in ("bread", "pasta")
    if word in listed.words or (is_of_dough and listed.has_dough and not _is_introduced(before)):
        return STEP_WORDS.get(word, 0) & mention.flags
    return mention.flags


def _is_introduced(before: Words) -> bool:
    lead = [word for word in before if word not in DESCRIPTIVE or word in NEIGHBOURS["introducing"]]
    if lead[-1:] in (["or"], ["and"]) and "with" in lead:
        return True
    return bool(lead) and lead[-1] in NEIGHBOURS["introducing"] and NEIGHBOURS["making"].isdisjoint(lead[-3:])


def _means_the_usual_kind(word: str, before: Words) -> bool:
    """Even beside coconut cream or almond flour: "serve with cream", "grease and flour a tin"."""
    if before[-1:] == ("with",):
        return not NEIGHBOURS["finishing"].isdisjoint(before)
    return word == "flour" and before[-2:] in (("grease", "and"), ("butter", "and"), ("oil", "and"))
