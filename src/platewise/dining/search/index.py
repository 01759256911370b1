"""All restaurants as columns and posting lists. A change appends rows to a copy, so readers never wait."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from copy import copy
from datetime import datetime
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from string import ascii_lowercase
from threading import Lock
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from platewise.catalog.columns import Columns, Ragged
from platewise.catalog.texts import Texts
from platewise.dining.geography import EARTH_KM, Point, directions
from platewise.dining.hours import Schedule
from platewise.dining.places import LISTED_DIETS
from platewise.dining.search.listing import DISH, NAME, TYPICAL, Listing, Listings
from platewise.dining.search.topics import index_terms, known_topics, plain_words
from platewise.foods.vocabulary import to_mask

Rows = NDArray[np.intp]
Weights = NDArray[np.float32]

_COLUMNS = np.dtype(
    [
        ("id", "i8"),
        ("latitude", "f8"),
        ("longitude", "f8"),
        ("price", "f4"),
        ("diets", "i4"),
        ("best_fsa", "f4"),
        ("reviews", "f4"),
        ("sentiment", "f4"),
        ("schedule", "i8"),
        ("city", "i8"),
        ("from_osm", "?"),
    ]
)
_NO_POSTINGS = (np.empty(0, np.intp), np.empty(0, np.float32))
#: Shorter words are never respelt, and from the second length on two errors are forgiven.
_ONE_ERROR, _TWO_ERRORS = 4, 7
_COMMONER = 20
_CITY_KM = 30
_DIET_TERMS = {
    term: 1 << bit
    for bit, diet in enumerate(LISTED_DIETS)
    for term in index_terms(diet)
    if term in known_topics().values
}


class Index:
    def __init__(self) -> None:
        self.listings = Listings(Texts.of(()))
        #: NaN is unknown.
        self.columns: dict[str, NDArray[Any]] = {n: np.empty(0, _COLUMNS[n]) for n in _COLUMNS.names or ()}
        self.directions = np.empty((0, 3))
        #: False for a row that a later one replaces.
        self.current = np.empty(0, np.bool_)
        #: The mean score of all reviews.
        self.usual_sentiment = 0.0
        self._postings: dict[str, tuple[Rows, Weights]] = {}
        self._by_start: dict[str, list[str]] = {}
        self._cities: dict[str, int] = {}
        self._clock = _Clock()

    def extended(self, listings: Sequence[Listing]) -> Self:
        """Return an index in which these listings are added, or replace those with the same id."""
        new = copy(self)
        new._cities, new._clock = dict(self._cities), self._clock.copy()
        added = np.array([new._row(listing) for listing in listings], _COLUMNS)
        new.listings = Listings(self.listings.saved, [*self.listings.added, *listings])
        new.columns = {name: np.concatenate([old, added[name]]) for name, old in self.columns.items()}
        new.directions = np.concatenate([self.directions, directions(added["latitude"], added["longitude"])])
        kept = self.current & ~np.isin(self.columns["id"], added["id"])
        new.current = np.concatenate([kept, np.ones(len(added), np.bool_)])
        reviews, total = (float(new.columns[name][new.current].sum()) for name in ("reviews", "sentiment"))
        new.usual_sentiment = total / max(reviews, 1)
        new._add_postings(listings, len(self.listings))
        return new

    def saved(self) -> tuple[Columns, dict[str, Any]]:
        """Return arrays, and what JSON can hold, from which `restored` makes the same index."""
        texts, postings = self.listings.texts(), [_NO_POSTINGS, *self._postings.values()]
        arrays = self.columns | {
            "directions": self.directions,
            "current": self.current,
            "listings": Ragged(texts.offsets, (texts.data,)),
            "postings": Ragged(
                np.cumsum([len(rows) for rows, _ in postings]),
                tuple(map(np.concatenate, zip(*postings, strict=True))),
            ),
        }
        return arrays, {
            "usual_sentiment": self.usual_sentiment,
            "terms": list(self._postings),
            "by_start": self._by_start,
            "cities": self._cities,
            "schedules": list(map(list, self._clock.schedules)),
        }

    @classmethod
    def restored(cls, arrays: Columns, about: dict[str, Any]) -> Self:
        new = cls()
        new.columns = {name: arrays[name] for name in new.columns}
        new.directions, new.current = arrays["directions"], arrays["current"]
        new.listings = Listings(Texts(arrays["listings"].parts[0], arrays["listings"].offsets))
        offsets, (rows, weights) = arrays["postings"]
        for term, (start, stop) in zip(about["terms"], pairwise(offsets.tolist()), strict=True):
            new._postings[term] = rows[start:stop], weights[start:stop]
        new.usual_sentiment, new._by_start = about["usual_sentiment"], about["by_start"]
        new._cities = about["cities"]
        for schedule in about["schedules"]:
            new._clock.number(Schedule(*schedule))
        return new

    def match(self, term: str) -> Weights:
        """How well each row answers a term, from 0 to 1."""
        found = np.zeros(len(self.listings), np.float32)
        topic = known_topics().values.get(term)
        if topic and topic.kind == "dish":
            rows, weights = self._postings.get(topic.cuisine, _NO_POSTINGS)
            found[rows[weights > DISH]] = TYPICAL
        if term in _DIET_TERMS:
            # Only a listing counts, as "non-vegetarian" on a menu holds the word too.
            return np.asarray((self.columns["diets"] & _DIET_TERMS[term]) > 0, np.float32)
        rows, weights = self._postings.get(term, _NO_POSTINGS)
        found[rows] = weights
        return found

    def postings(self, term: str) -> tuple[Rows, Weights]:
        return self._postings.get(term, _NO_POSTINGS)

    def respell(self, word: str, common: Set[str]) -> str:
        """The word itself if it is known, or else the likeliest that it is a slip for.

        `common` holds words that queries use and listings need not, such as "restaurant".
        """
        topics = known_topics().values
        if len(word) < _ONE_ERROR or word in topics or not word.isalpha():
            return word
        if word in self._postings:
            return self._unless_misspelt(word, common)
        # A slip at the end can pass for a plural, and lose a letter to stemming.
        spellings = (word, f"{word}e") if word.endswith("i") else (word,)
        near = [
            found
            for spelling in spellings
            for found in _one_slip_from(spelling)
            if found in topics or found in self._postings or (found in common and len(found) > _ONE_ERROR)
        ]
        if not near and len(word) >= _TWO_ERRORS:
            # Two slips are looked for only among words that start alike, which keeps a large index quick.
            choices = [*topics, *common, *self._by_start.get(word[:2], ())]
            matches = process.extract(word, choices, scorer=OSA.distance, score_cutoff=2, limit=None)
            near = [found for found, *_ in matches]
        near = near or [topic for topic in topics if topic.startswith(word) and " " not in topic]
        return min(
            near,
            key=lambda found: (
                found not in topics,
                found not in common,
                -len(self.postings(found)[0]),
                found,
            ),
            default=word,
        )

    def _unless_misspelt(self, word: str, common: Set[str]) -> str:
        """Listings have slips too, and one "chineese" among them must not hide every Chinese restaurant."""
        rows, weights = self._postings[word]
        for found in _one_slip_from(word) if len(word) >= _TWO_ERRORS else ():
            far_commoner = len(self.postings(found)[0]) >= _COMMONER * len(rows)
            if found in common or (found in known_topics().values and far_commoner and NAME not in weights):
                return found
        return word

    def open_at(self, rows: Rows, now: datetime) -> NDArray[np.float32]:
        """1 for open, 0 for closed and NaN for unknown."""
        return self._clock.states(self.columns["schedule"][rows], now)

    def centre(self, city: str | None = None) -> Point | None:
        """The middle of a city's restaurants, or of all. Of two cities with one name it takes the larger."""
        chosen = self.current & np.isfinite(self.columns["latitude"])
        if city is not None:
            chosen &= self.columns["city"] == self._city_called(city)
        if not len(rows := np.flatnonzero(chosen)):
            return None
        sample = rows[:: len(rows) // 300 + 1]
        together = self.directions[sample] @ self.directions[sample].T > np.cos(_CITY_KM / EARTH_KM)
        crowd = sample[together[np.argmax(together.sum(axis=1))]]
        return Point(*(float(np.median(self.columns[axis][crowd])) for axis in Point._fields))

    def _city_called(self, text: str) -> int:
        """Forgives accents, one slip, and a state or a country after a comma. -1 is none."""
        for name in map(_city_key, (text, text.partition(",")[0])):
            slips = int(len(name) >= _TWO_ERRORS)
            found = process.extractOne(name, list(self._cities), scorer=OSA.distance, score_cutoff=slips)
            if name and found:
                return self._cities[found[0]]
        return -1

    def _row(self, listing: Listing) -> tuple[Any, ...]:
        place = listing.restaurant.place
        diets = reduce(or_, (dish.diets for dish in listing.menu), to_mask(place.diets, LISTED_DIETS))
        return (
            listing.restaurant.id,
            *(place.point or (np.nan, np.nan)),
            place.price or np.nan,
            diets,
            min((dish.fsa for dish in listing.menu if dish.fsa), default=np.nan),
            *listing.restaurant.reputation.overall,
            self._clock.number(Schedule(place.hours, place.timezone, place.country)),
            self._cities.setdefault(_city_key(place.city), len(self._cities)),
            place.from_osm,
        )

    def _add_postings(self, listings: Sequence[Listing], first_row: int) -> None:
        rows: defaultdict[str, list[int]] = defaultdict(list)
        weights: defaultdict[str, list[float]] = defaultdict(list)
        for row, listing in enumerate(listings, first_row):
            for term, weight in listing.weights().items():
                rows[term].append(row)
                weights[term].append(weight)
        self._postings = dict(self._postings)
        new_words: defaultdict[str, list[str]] = defaultdict(list)
        for term in rows:
            more = np.array(rows[term], np.intp), np.array(weights[term], np.float32)
            if old := self._postings.get(term):
                more = np.concatenate([old[0], more[0]]), np.concatenate([old[1], more[1]])
            elif term.isalpha():
                new_words[term[:2]].append(term)
            self._postings[term] = more
        longer = {start: self._by_start.get(start, []) + terms for start, terms in new_words.items()}
        self._by_start = self._by_start | longer


@lru_cache(maxsize=1 << 14)
def _city_key(name: str) -> str:
    return " ".join(plain_words(name))


def _one_slip_from(word: str) -> Iterator[str]:
    """With one letter dropped, swapped with the next, changed or added."""
    for head, tail in ((word[:at], word[at:]) for at in range(len(word) + 1)):
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail[1:]
            yield head + letter + tail


class _Clock:
    """Each distinct schedule's state, worked out again only when it is due to change."""

    def __init__(self) -> None:
        self._numbers: dict[Schedule, int] = {}
        self.schedules: list[Schedule] = []
        #: For each schedule: its state, and the timestamps between which that holds.
        self._known = np.empty((3, 0))
        self._lock = Lock()

    def copy(self) -> "_Clock":
        other = _Clock()
        with self._lock:
            other._numbers, other.schedules = dict(self._numbers), self.schedules[:]
            other._known = self._known.copy()
        return other

    def number(self, schedule: Schedule) -> int:
        if schedule not in self._numbers:
            self._numbers[schedule] = len(self.schedules)
            self.schedules.append(schedule)
        return self._numbers[schedule]

    def states(self, numbers: Rows, now: datetime) -> NDArray[np.float32]:
        moment = now.timestamp()
        with self._lock:
            if missing := len(self.schedules) - self._known.shape[1]:
                self._known = np.hstack([self._known, np.zeros((3, missing))])
            states, since, until = self._known
            due = np.zeros(len(states), np.bool_)
            due[numbers] = True
            for number in np.flatnonzero(due & ((moment < since) | (moment >= until))).tolist():
                is_open, end = self.schedules[number].state(now)
                self._known[:, number] = np.nan if is_open is None else is_open, moment, end.timestamp()
            return np.asarray(states[numbers], np.float32)
