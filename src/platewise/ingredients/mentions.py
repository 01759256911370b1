"""Allergens and animal foods that a title or a step names although no line does: "brush with egg"."""

import re
from collections.abc import Iterator

from platewise.foods.food import Food
from platewise.ingredients.additions import added_in_steps
from platewise.ingredients.flags import FLESH, FREE_FROM_FLAGS, MEAT, STEP_WORDS, TITLE_WORDS, flags, flags_of
from platewise.ingredients.listed import Listed
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.words import NEIGHBOURS, PREPARATION, split_words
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
    spellings = _ANY_SPELLING.intersection(plain.encode(errors="replace").translate(_SPACES).split())
    for spelling in sorted(spellings):
        word, written = _SPELLINGS[spelling], spelling.decode()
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
