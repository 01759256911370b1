"""All restaurants as columns and posting lists. A change appends rows to a copy, so readers never wait."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import datetime
from functools import reduce
from operator import or_
from string import ascii_lowercase
from threading import Lock
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from platewise.dining.geography import Point, directions
from platewise.dining.hours import Schedule
from platewise.dining.places import LISTED_DIETS, name_key
from platewise.dining.search.listing import DISH, TYPICAL, Listing
from platewise.dining.search.topics import index_terms, known_topics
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
    ]
)
_NO_POSTINGS = (np.empty(0, np.intp), np.empty(0, np.float32))
#: Shorter words are never respelt, and from the second length on two errors are forgiven.
_ONE_ERROR, _TWO_ERRORS = 4, 7
_DIET_TERMS = {
    term: 1 << bit
    for bit, diet in enumerate(LISTED_DIETS)
    for term in index_terms(diet)
    if term in known_topics().values
}


class Index:
    def __init__(self) -> None:
        self.listings: list[Listing] = []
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
        new.listings = [*self.listings, *listings]
        new.columns = {name: np.concatenate([old, added[name]]) for name, old in self.columns.items()}
        new.directions = np.concatenate([self.directions, directions(added["latitude"], added["longitude"])])
        kept = self.current & ~np.isin(self.columns["id"], added["id"])
        new.current = np.concatenate([kept, np.ones(len(added), np.bool_)])
        reviews, total = (float(new.columns[name][new.current].sum()) for name in ("reviews", "sentiment"))
        new.usual_sentiment = total / max(reviews, 1)
        new._add_postings(listings, len(self.listings))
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

    def respell(self, word: str) -> str:
        """The word itself if it is known, or else the likeliest that it is a slip for."""
        topics = known_topics().values
        if len(word) < _ONE_ERROR or word in topics or word in self._postings or not word.isalpha():
            return word
        # A slip at the end can pass for a plural, and lose a letter to stemming.
        spellings = (word, f"{word}e") if word.endswith("i") else (word,)
        near = [
            found
            for spelling in spellings
            for found in _one_slip_from(spelling)
            if found in topics or found in self._postings
        ]
        if not near and len(word) >= _TWO_ERRORS:
            # Two slips are looked for only among words that start alike, which keeps a large index quick.
            choices = [*topics, *self._by_start.get(word[:2], ())]
            matches = process.extract(word, choices, scorer=OSA.distance, score_cutoff=2, limit=None)
            near = [found for found, *_ in matches]
        near = near or [topic for topic in topics if topic.startswith(word) and " " not in topic]
        return min(
            near, key=lambda found: (found not in topics, -len(self.postings(found)[0]), found), default=word
        )

    def open_at(self, rows: Rows, now: datetime) -> NDArray[np.float32]:
        """1 for open, 0 for closed and NaN for unknown."""
        return self._clock.states(self.columns["schedule"][rows], now)

    def centre(self, city: str | None = None) -> Point | None:
        """The most central restaurant of a city, or of all."""
        chosen = self.current & np.isfinite(self.columns["latitude"])
        if city is not None:
            chosen &= self.columns["city"] == self._cities.get(name_key(city), -1)
        if not len(rows := np.flatnonzero(chosen)):
            return None
        sample = rows[:: len(rows) // 1000 + 1]
        middle = np.median(self.directions[sample], axis=0)
        row = int(sample[np.argmax(self.directions[sample] @ middle)])
        return self.listings[row].restaurant.place.point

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
            self._cities.setdefault(name_key(place.city), len(self._cities)),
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
        self._schedules: list[Schedule] = []
        #: For each schedule: its state, and the timestamps between which that holds.
        self._known = np.empty((3, 0))
        self._lock = Lock()

    def copy(self) -> "_Clock":
        other = _Clock()
        with self._lock:
            other._numbers, other._schedules = dict(self._numbers), self._schedules[:]
            other._known = self._known.copy()
        return other

    def number(self, schedule: Schedule) -> int:
        if schedule not in self._numbers:
            self._numbers[schedule] = len(self._schedules)
            self._schedules.append(schedule)
        return self._numbers[schedule]

    def states(self, numbers: Rows, now: datetime) -> NDArray[np.float32]:
        moment = now.timestamp()
        with self._lock:
            if missing := len(self._schedules) - self._known.shape[1]:
                self._known = np.hstack([self._known, np.zeros((3, missing))])
            states, since, until = self._known
            due = np.zeros(len(states), np.bool_)
            due[numbers] = True
            for number in np.flatnonzero(due & ((moment < since) | (moment >= until))).tolist():
                is_open, end = self._schedules[number].state(now)
                self._known[:, number] = np.nan if is_open is None else is_open, moment, end.timestamp()
            return np.asarray(states[numbers], np.float32)
