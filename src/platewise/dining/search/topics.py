"""The cuisines, dishes and occasions that platewise knows by name, and the terms of any text."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from platewise.dining.phrases import Phrases
from platewise.recipes.words import words

_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "&": " and ", "'": "", "’": ""})


class Topic(NamedTuple):
    name: str
    #: Its name as the index spells it.
    term: str
    #: cuisine, dish, food, diet or occasion.
    kind: str
    #: The term of the cuisine that it belongs to, or "".
    cuisine: str


def plain_words(text: str) -> list[str]:
    return words(text.lower().translate(_LETTERS))


@cache
def known_topics() -> Phrases[Topic]:
    """By every spelling."""
    topics = {}
    for line in Path(__file__).with_name("topics.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            heading, _, entries = line.partition(":")
            kind, _, cuisine = heading.partition(" ")
            for entry in entries.split(","):
                spellings = [" ".join(plain_words(name)) for name in entry.split("=")]
                name = entry.partition("=")[0].strip()
                topic = Topic(name, spellings[0], kind, " ".join(plain_words(cuisine)))
                topics.update(dict.fromkeys(spellings, topic))
    return Phrases(topics)


def terms_of(plain: list[str]) -> list[str]:
    """The words in order, with each topic as one term in one spelling."""
    known = known_topics()
    return [known.values[term].term if term in known.values else term for term in known.join(plain)]


def topics_in(text: str) -> list[Topic]:
    known = known_topics().values
    return list(dict.fromkeys(known[term] for term in terms_of(plain_words(text)) if term in known))


@lru_cache(maxsize=1 << 16)
def index_terms(text: str) -> frozenset[str]:
    """All that finds a text: "butter chicken" is found by itself and by "chicken"."""
    plain, known = plain_words(text), known_topics().values
    return frozenset([*terms_of(plain), *(known[word].term if word in known else word for word in plain)])
