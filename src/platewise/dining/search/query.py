"""What a diner asks for, and what their words mean."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from math import inf

from platewise.dining.geography import Point
from platewise.dining.places import LISTED_DIETS, PRICE_WORDS
from platewise.dining.search.topics import known_topics, plain_words, terms_of
from platewise.errors import PlatewiseError

MOST_CHARACTERS = 200
MOST_TERMS = 12
MOST_RESULTS = 100

_FILLER = frozenset(
    plain_words(
        "a an and the of in on at for with or to some any me my i we us want like would find get go eat "
        "out near nearby around here close best good great nice restaurant restaurants place places spot "
        "cuisine meal somewhere something tonight today please friendly option options now where can style "
        "eating food"
    )
)
_CHEAP = frozenset(plain_words("cheap budget inexpensive affordable"))
_HEALTHY = frozenset(plain_words("healthy healthier"))
_WITHOUT = frozenset(["no", "not", "nor", "non", "without"])
_AFTER = frozenset(plain_words("free allergy allergies"))


@dataclass(frozen=True, slots=True)
class Search:
    """A filter lets through only what is known to meet it."""

    text: str = ""
    near: Point | None = None
    within_km: float | None = None
    open_now: bool = False
    max_price: int | None = None
    diets: tuple[str, ...] = ()
    #: It has a dish whose FSA score is low.
    healthy: bool = False
    offset: int = 0
    limit: int = 20

    def __post_init__(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            raise PlatewiseError(f"A search takes up to {MOST_CHARACTERS} characters. Shorten it.")
        if self.within_km is not None and not 0 < self.within_km < inf:
            raise PlatewiseError("Give the distance as kilometres above zero.")
        if self.within_km and not self.near:
            raise PlatewiseError("A distance needs a position to measure from. Say where you are.")
        if self.max_price is not None and not 1 <= self.max_price <= len(PRICE_WORDS):
            raise PlatewiseError("The price runs from 1, for cheap, to 4.")
        if unknown := [diet for diet in self.diets if diet not in LISTED_DIETS]:
            raise PlatewiseError(f"{unknown[0]!r} is not a diet. Choose from {', '.join(LISTED_DIETS)}.")
        if not (1 <= self.limit <= MOST_RESULTS and self.offset >= 0):
            raise PlatewiseError(f"Ask for 1 to {MOST_RESULTS} results, from the first or later.")


@dataclass(frozen=True, slots=True)
class Meaning:
    #: Each is met by any one of its terms, as in "indian or thai".
    wishes: tuple[tuple[str, ...], ...]
    #: The words that were taken for typing errors, and what they were read as.
    corrected: dict[str, str]
    #: What the diner does not want. It must not be searched for, and cannot be ruled out.
    unwanted: tuple[str, ...]
    cheap: bool
    healthy: bool
    open_now: bool

    @property
    def terms(self) -> list[str]:
        return [term for wish in self.wishes for term in wish]


def understand(text: str, respell: Callable[[str, Set[str]], str] = lambda word, _: word) -> Meaning:
    plain = plain_words(text)[: 3 * MOST_TERMS]
    special = _FILLER | _CHEAP | _HEALTHY | _WITHOUT | _AFTER | {"open"}
    corrected = {
        word: right for word in plain if word not in special and (right := respell(word, special)) != word
    }
    terms = terms_of([corrected.get(word, word) for word in plain])
    unwanted: list[str] = []
    wishes: list[tuple[str, ...]] = []
    refusing = False
    for before, term, after in zip(["", *terms], terms, [*terms[1:], ""], strict=False):
        if term in special:
            # "No nuts or sesame" refuses both.
            refusing = term in _WITHOUT or (refusing and term in ("or", "and", "any"))
        elif (refusing and before in special) or after in _AFTER:
            unwanted.append(term)
        else:
            refusing = False
            if not any(term in wish for wish in wishes) and sum(map(len, wishes)) < MOST_TERMS:
                wishes.append((*wishes.pop(), term) if before == "or" and wishes else (term,))
    said = set(terms)
    return Meaning(
        tuple(kept for wish in wishes if (kept := tuple(term for term in wish if term not in unwanted))),
        corrected,
        tuple(unwanted),
        cheap=bool(said & _CHEAP),
        healthy=bool(said & _HEALTHY),
        open_now="open" in said,
    )


def spelled(term: str, *texts: str) -> str:
    """A term as people write it: a topic's name, or else the word of `texts` that it stems from."""
    if topic := known_topics().values.get(term):
        return topic.name
    written = (word for text in texts for word in re.findall(r"\w+(?:['’]\w+)?", text.lower()))
    return next((word for word in written if plain_words(word) == [term]), term)
