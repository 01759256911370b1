"""What a step adds under a name that is vague ("serve on toast") or unknown ("drizzle with zhug")."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from platewise.ingredients.flags import STEP_WORDS, flags_of, revealed_by
from platewise.ingredients.listed import Listed
from platewise.ingredients.method import Method
from platewise.ingredients.names import NameIndex, Words, misspelling_of
from platewise.ingredients.objects import Item, accompaniments, objects
from platewise.ingredients.words import BRANDS, HARMLESS_IN_REMARKS, NEIGHBOURS, read_data, spelling

_DISHES = NEIGHBOURS["any_dish"] | NEIGHBOURS["made_here"] | NEIGHBOURS["bought"]


def added_in_steps(method: Method, listed: Listed, names: NameIndex) -> Iterator[tuple[str, str]]:
    """Each step with the name of something that it adds, which is to be read as a line."""
    ordinary, named_pairs = _vocabulary(names)
    unknown = set(filter(_may_be_food, method.vocabulary - ordinary - listed.own_words))
    for step, sentence in method.sentences_with(unknown):
        for item in objects(sentence):
            in_names = {word for pair in pairwise(item.name) if pair in named_pairs for word in pair}
            strange = unknown.intersection(item.name) - in_names - BRANDS.intersection(item.name[:-1])
            if not all(_is_misspelt(word, listed) for word in strange):
                yield step, " ".join(item.name)
    for step, sentence in method.sentences_with((method.vocabulary & _DISHES) - listed.own_words):
        for item in accompaniments(sentence):
            if _is_another_dish(item, method, listed, names):
                yield step, " ".join(item.name)


@lru_cache(maxsize=8)
def _vocabulary(names: NameIndex) -> tuple[frozenset[str], frozenset[Words]]:
    """The words that add no food or that `mentions` can judge, and the pairs of words within foods' names.

    Part of a flagged food's name is neither ("shortcrust"), nor is a brand ("a spoonful of Hellmann's").
    """
    known = {name: food for name, food in names.whole.items() if food.allergens is not None}
    flagged = {word for name, food in known.items() if flags_of(food) for word in name}
    of_foods = {word for name in known for word in name if len(name) == 1 or word not in flagged}
    of_steps = map(spelling, re.sub("#.*", "", read_data("step_words.txt")).split())
    ordinary = (HARMLESS_IN_REMARKS - BRANDS).union(of_foods, STEP_WORDS, _DISHES, of_steps)
    return ordinary, frozenset(pair for name in known for pair in pairwise(name))


@lru_cache(maxsize=1 << 12)
def _may_be_food(word: str) -> bool:
    if word.endswith(("ed", "ing")):
        return bool(revealed_by([word]))
    return len(word) > 2 and word.isalpha() and not word.endswith(("est", "ful", "ly", "ness"))


def _is_misspelt(word: str, listed: Listed) -> bool:
    """Whether it is a slip for a listed word: "mozarella"."""
    alike = (own for own in listed.words if len(own) > 4 and own[0] == word[0])
    return misspelling_of(word, alike) is not None


def _is_another_dish(item: Item, method: Method, listed: Listed, names: NameIndex) -> bool:
    """Whether a word such as "gravy" or "crust" means something that the recipe does not make."""
    *before, last = item.name
    if last not in _DISHES or last in listed.own_words:
        return False
    # What a recipe makes, it nearly always names again.
    once = method.counts[last] == 1
    is_already_there = not once if item.role == "added" else item.definite
    if is_already_there:
        return False
    if kind := [word for word in before if (word,) in names.whole and word not in HARMLESS_IN_REMARKS]:
        return not listed.covers((*kind, last), None)
    if last in NEIGHBOURS["generic"]:
        return False
    if last in NEIGHBOURS["made_here"]:
        return item.role == "served" and once
    return item.role == "served" or not listed.covers((last,), None)
