"""Allergens and animal foods that a title or heading names although no line does: "Peanut noodles"."""

from platewise.ingredients.flags import FLESH, FREE_FROM_FLAGS, MEAT, TITLE_WORDS, flags, flags_of
from platewise.ingredients.listed import Listed
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.senses import means_food
from platewise.ingredients.words import split_words


def in_title(title: str, raised: int, listed: Listed, names: NameIndex) -> int:
    """The flags that a title or heading adds to those `raised` by the lines."""
    words = split_words(title)
    found = 0
    for place, word in enumerate(words):
        if not TITLE_WORDS.get(word, 0) & ~raised or _is_dish_for(words, place):
            continue
        if word in listed.substitutes or listed.may_be_called(word) or listed.is_quoted(words, place):
            continue
        if means_food(words, place, place + 1):
            found |= TITLE_WORDS[word] & _of_longer_name(words, place, names)
    if found:
        for claim in FREE_FROM_FLAGS.keys() & words:
            found &= ~FREE_FROM_FLAGS[claim][0]
    return found & ~raised & ~(MEAT | flags("no-pork") if "mock" in words else 0)


def _is_dish_for(words: Words, place: int) -> bool:
    """A pasta sauce, or a rub for chicken, has no pasta or chicken in it."""
    if "for" in words[max(1, place - 4) : place] and TITLE_WORDS[words[place]] & FLESH == FLESH:
        return True
    return words[place] in ("steak", "pasta", "spaghetti") and words[place + 1 : place + 2] == ("sauce",)


def _of_longer_name(words: Words, place: int, names: NameIndex) -> int:
    """The flags of a name that the word is part of, such as "butter beans". With none, every flag."""
    for start, end in ((-2, 1), (0, 3), (-1, 2), (-1, 1), (0, 2)):
        name = words[max(0, place + start) : place + end]
        if len(name) == end - start and (food := names.whole.get(name)) and food.allergens is not None:
            return flags_of(food)
    return ~0
