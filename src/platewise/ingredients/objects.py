"""The things that a sentence of a step acts on or with: "top with [feta], [mint] and [dukkah]"."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from platewise.ingredients.names import Words
from platewise.ingredients.senses import means_food
from platewise.ingredients.words import NEIGHBOURS, split_words

_SERVING = "serv(?:e|ing)|enjoy|eat|eaten|great|good|delicious|lovely|nice|perfect|pile|heap|pair|offer|goes"
_FINISHING = (
    "top|garnish|sprinkle|drizzle|brush|dust|finish|decorate|spread|fill|stuff|season|toss|dress|coat|glaze"
    "|scatter|dot|layer|line|baste|dip|dunk|mop|thin|thicken|loosen|deglaze|smother|rub|flavou?r|sweeten"
)
_ADDING = "(?:add|(?:stir|fold|mix|toss|crumble|tip|throw) (?:in|through))"
_ENDING = "(?:[a-z]?(?:e?d|ing)|s)?"
_GAP = "(?:[a-z]+,? ){0,5}?"
_LIST = " (?=(?P<list>.{1,160}))"
_ACCOMPANIMENTS = re.compile(
    rf"\b(?:(?P<served>{_SERVING}){_ENDING} {_GAP}(?:with|over|on|onto|in|into|alongside|beside)"
    rf"|(?:{_FINISHING}){_ENDING} {_GAP}(?:with|in)|(?P<added>{_ADDING})){_LIST}"
)
_OBJECTS = re.compile(
    rf"\b(?:(?:{'|'.join(sorted(NEIGHBOURS['verb']))}){_ENDING}(?: (?:in|over|through|on))?"
    rf"|with|of|into|onto){_LIST}"
)
_ITEMS = re.compile(r" ?(?:,|\b(?:and(?! half)|or|plus|with|over|on|onto)\b) ?")
_PORTION = re.compile(r"^(?:[^ ]+ ){1,4}of ")
_UTENSILS = NEIGHBOURS["tool"] | NEIGHBOURS["vessel"]
_MOST_WORDS = 4

#: It goes beside the dish, on it, or into it.
Role = Literal["served", "finishes", "added"]


class Item(NamedTuple):
    name: Words
    role: Role
    #: It is spoken of as already there: "the sauce", "remaining glaze".
    definite: bool


def accompaniments(sentence: str) -> Iterator[Item]:
    """What the dish is served or finished with, and what is stirred into it. The sentence is folded."""
    for found in _ACCOMPANIMENTS.finditer(sentence):
        yield from _items(
            found["list"], "served" if found["served"] else "added" if found["added"] else "finishes"
        )


def objects(sentence: str) -> Iterator[Item]:
    """Those, and whatever follows a cook's verb or a preposition."""
    yield from accompaniments(sentence)
    for found in _OBJECTS.finditer(sentence):
        yield from _items(found["list"], "added")


def _items(listing: str, role: Role) -> Iterator[Item]:
    for place, text in enumerate(_ITEMS.split(listing)):
        if place and _is_an_order(text, served=role == "served"):
            return
        words = split_words(_PORTION.sub("", text))
        start = len(tuple(takewhile(NEIGHBOURS["article"].__contains__, words)))
        name = tuple(takewhile(lambda word: word not in NEIGHBOURS["ends_name"], words[start:]))
        end = start + len(name)
        if 0 < len(name) <= _MOST_WORDS and name[-1] not in _UTENSILS and means_food(words, start, end):
            yield Item(name, role, not NEIGHBOURS["definite"].isdisjoint(words[:start]))
        if end < len(words):
            return


def _is_an_order(text: str, *, served: bool) -> bool:
    """The list ends at "and" in "add rice and mix well", but not in "serve with eggs and toast"."""
    words = [word for word in text.split() if not word.endswith("ly")]
    if not words or (served and words in (["toast"], ["mash"])):
        return False
    first, second = (*words, "")[:2]
    return first in NEIGHBOURS["verb"] or first.endswith("ing") or second in ("the", "it", "them")
