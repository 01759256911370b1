"""One restaurant as search sees it, and the evidence that it answers a term."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, SupportsIndex

import orjson
from pydantic import TypeAdapter

from platewise.catalog.texts import Texts
from platewise.dining.hours import meals_served
from platewise.dining.places import Restaurant
from platewise.dining.search.topics import index_terms, known_topics

#: How well each kind of evidence answers a term.
CUISINE, TAG, NAME, DISH, KIN, HOURS, PRAISE, DESCRIPTION, STREET = (
    1.0,
    0.95,
    0.9,
    0.85,
    0.8,
    0.7,
    0.6,
    0.5,
    0.4,
)
#: A sushi search finds a Japanese restaurant without a menu, but well down the list.
TYPICAL = 0.3


class MenuLine(NamedTuple):
    name: str
    description: str
    #: `None` for a drink too, since a glass of water makes no menu healthy.
    fsa: int | None
    #: Masks over `ALLERGENS`, declared or likely, and over `LISTED_DIETS`.
    allergens: int
    diets: int


class Evidence(NamedTuple):
    weight: float
    text: str
    terms: frozenset[str]


@dataclass(frozen=True, slots=True)
class Listing:
    restaurant: Restaurant
    menu: tuple[MenuLine, ...] = ()

    def evidence(self) -> Iterator[Evidence]:
        """Strongest first."""
        place = self.restaurant.place
        for cuisine in place.cuisines:
            yield _evidence(CUISINE, cuisine)
        for tag in (*place.diets, *place.features):
            yield _evidence(TAG, tag)
        yield Evidence(NAME, place.name, index_terms(place.name))
        for dish in self.menu:
            yield _evidence(DISH, dish.name)
        for cuisine in place.cuisines:
            yield _kin(cuisine)
        yield from _meals(place.hours)
        for topic in self.restaurant.reputation.praised:
            yield _evidence(PRAISE, topic)
        for dish in self.menu:
            if dish.description:
                yield Evidence(DESCRIPTION, dish.name, index_terms(dish.description))
        for part in (place.address, place.city):
            if part:
                yield Evidence(STREET, part, index_terms(part))

    def weights(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for evidence in reversed(list(self.evidence())):
            found.update(dict.fromkeys(evidence.terms, evidence.weight))
        return found


@dataclass(frozen=True, eq=False)
class Listings:
    """By row: first those of a saved index, which stay JSON until they are asked for, then later ones."""

    saved: Texts
    added: Sequence[Listing] = ()

    def __len__(self) -> int:
        return len(self.saved) + len(self.added)

    def __getitem__(self, row: SupportsIndex) -> Listing:
        later = int(row) - len(self.saved)
        return self.added[later] if later >= 0 else _reader().validate_json(self.saved[row])

    def texts(self) -> Texts:
        return Texts.of([*self.saved, *(orjson.dumps(each, default=list).decode() for each in self.added)])


@cache
def _reader() -> TypeAdapter[Listing]:
    return TypeAdapter(Listing)


@lru_cache(maxsize=1 << 16)
def _evidence(weight: float, text: str) -> Evidence:
    return Evidence(weight, text, index_terms(text))


@lru_cache(maxsize=4096)
def _kin(cuisine: str) -> Evidence:
    """A pizza place is Italian, and an Italian one is Mediterranean."""
    known = known_topics().values
    wider = (known[term].cuisine for term in index_terms(cuisine) if term in known)
    return Evidence(KIN, cuisine, frozenset(filter(None, wider)))


@lru_cache(maxsize=1 << 14)
def _meals(hours: str) -> tuple[Evidence, ...]:
    return tuple(_evidence(HOURS, meal) for meal in meals_served(hours))
