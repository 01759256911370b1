"""Which restaurants answer a search, in what order, and why.

    score = match * proximity * (1 + 0.6 * (sentiment - usual)) * (1 + 0.3 * taste)

`match` is the mean over the query's wishes, proximity is (1 + km) ** -0.5, `sentiment` is the shrunk mean of
the reviews, and `taste` runs from -1 to 1.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from platewise.dining.dishes.facts import HEALTHIER_FSA
from platewise.dining.geography import NEARBY_KM, Point, kilometres
from platewise.dining.places import LISTED_DIETS
from platewise.dining.reputation import shrunk, verdict
from platewise.dining.search import listing as evidence
from platewise.dining.search.index import Index, Rows
from platewise.dining.search.listing import Listing
from platewise.dining.search.query import Meaning, Search, spelled, understand
from platewise.dining.search.topics import known_topics
from platewise.foods.vocabulary import to_mask

SENTIMENT_WEIGHT, TASTE_WEIGHT = 0.6, 0.3
#: Restaurants further off show only if none this near will do. One with no position ranks as if this far.
REACH_KM = 50.0
#: "Cheap" in a query is a wish, not a filter, since most prices are unknown. By price; the first is unknown.
_IF_CHEAP = np.array([0.6, 1.0, 0.6, 0.25, 0.15])
_IF_NOT_HEALTHY = 0.4
_WORDING = {
    evidence.CUISINE: "Serves {}",
    evidence.TAG: "Listed for {}",
    evidence.NAME: "Its name matches",
    evidence.DISH: "On the menu: {}",
    evidence.KIN: "Serves {}",
    evidence.HOURS: "Open for {}",
    evidence.PRAISE: "Reviews mention {}",
    evidence.DESCRIPTION: "On the menu: {}",
    evidence.STREET: "In {}",
}

#: For a term, how much the diner likes it, from -1 to 1.
Likes = Mapping[str, float]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Hit:
    listing: Listing
    score: float
    km: float | None
    is_open: bool | None
    why: list[str]


@dataclass(frozen=True, slots=True)
class Ranking:
    meaning: Meaning
    total: int
    hits: list[Hit]
    #: No restaurant that passes the filters and is within reach meets every wish, so these meet some.
    partial: bool
    #: The diner said where they are, and none of the results is known to be near.
    out_of_reach: bool


def rank(index: Index, search: Search, likes: Likes, now: datetime) -> Ranking:
    meaning = understand(search.text, index.respell)
    matches = [_match(index, wish) for wish in meaning.wishes]
    rows = _candidates(index, search, meaning, matches)
    km = kilometres(search.near, index.directions)[rows] if search.near else np.full(len(rows), np.nan)
    if search.within_km:
        rows, km = rows[km <= search.within_km], km[km <= search.within_km]
    if search.open_now or meaning.open_now:
        is_open = index.open_at(rows, now) == 1
        rows, km = rows[is_open], km[is_open]

    found = np.array([match[rows] for match in matches] or [np.ones(len(rows), np.float32)])
    reach = search.within_km or REACH_KM
    kept, partial = _worth_showing(found.min(axis=0) > 0, km, reach)
    rows, km, scores = rows[kept], km[kept], found.mean(axis=0, dtype=np.float64)[kept]
    if search.near:
        scores /= np.sqrt(1 + np.where(np.isnan(km), REACH_KM, km))
    scores *= _standing(index, rows, meaning, likes)

    best = _first(scores, index.columns["id"][rows], search.offset + search.limit)[search.offset :]
    states = index.open_at(rows[best], now).tolist()
    hits = []
    for row, score, away, state in zip(
        rows[best], scores[best].tolist(), km[best].tolist(), states, strict=True
    ):
        listing = index.listings[row]
        why = list(dict.fromkeys(_reasons(listing, search, meaning, likes, away)))
        known_km = None if np.isnan(away) else round(away, 2)
        hits.append(Hit(listing, round(score, 4), known_km, None if np.isnan(state) else bool(state), why))
    return Ranking(meaning, len(rows), hits, partial, bool(search.near and hits and not (km <= reach).any()))


def is_met(index: Index, text: str, near: Point | None) -> bool:
    """Whether some restaurant nearby really offers this, and is not just of a kind that might."""
    met = index.current.copy()
    for wish in understand(text).wishes:
        met &= _match(index, wish) >= evidence.DESCRIPTION
    return bool((kilometres(near, index.directions[met]) <= NEARBY_KM).any() if near else met.any())


def distance_in_words(km: float) -> str:
    return f"{max(round(km * 100), 1) * 10} m" if km < 0.995 else f"{km:,.{int(km < 10)}f} km"


def _match(index: Index, wish: tuple[str, ...]) -> NDArray[np.float32]:
    return reduce(np.maximum, map(index.match, wish))


def _worth_showing(whole: Mask, km: NDArray[np.float64], reach: float) -> tuple[Mask, bool]:
    """Which candidates to rank, and whether some of those meet only part of the query.

    Part of a match next door is worth more than a whole one in another country.
    """
    near = km <= reach
    if not near.any():
        return (whole, False) if whole.any() else (~whole, len(whole) > 0)
    return (whole & ~(km > reach), False) if (whole & near).any() else (whole | near, True)


def _candidates(index: Index, search: Search, meaning: Meaning, matches: list[NDArray[np.float32]]) -> Rows:
    columns, passes = index.columns, index.current.copy()
    if matches:
        passes &= np.any(matches, axis=0)
    # A diet is never traded for a better match, whether it is ticked or typed.
    if diets := to_mask(search.diets, LISTED_DIETS):
        passes &= columns["diets"] & diets == diets
    known = known_topics().values
    for wish, match in zip(meaning.wishes, matches, strict=True):
        if all(term in known and known[term].kind == "diet" for term in wish):
            passes &= match > 0
    for term in meaning.unwanted:
        if term in known and known[term].kind in ("cuisine", "dish"):
            passes &= index.match(term) < evidence.NAME
    if search.max_price:
        passes &= columns["price"] <= search.max_price
    if search.healthy:
        passes &= columns["best_fsa"] <= HEALTHIER_FSA
    return np.flatnonzero(passes)


def _standing(index: Index, rows: Rows, meaning: Meaning, likes: Likes) -> NDArray[Any]:
    columns, usual = index.columns, index.usual_sentiment
    sentiment = shrunk(columns["reviews"][rows], columns["sentiment"][rows], usual)
    factor: NDArray[Any] = np.maximum(1 + SENTIMENT_WEIGHT * (sentiment - usual), 0.05)
    if likes:
        taste = np.zeros(len(index.listings), np.float32)
        for term, strength in likes.items():
            offering, weights = index.postings(term)
            taste[offering] += strength * weights
        factor *= 1 + TASTE_WEIGHT * np.tanh(taste[rows])
    if meaning.cheap:
        factor *= _IF_CHEAP[np.nan_to_num(columns["price"][rows]).astype(np.intp)]
    if meaning.healthy:
        factor *= np.where(columns["best_fsa"][rows] <= HEALTHIER_FSA, 1, _IF_NOT_HEALTHY)
    return factor


def _first(scores: NDArray[np.float64], ids: NDArray[np.int64], count: int) -> Rows:
    """The best `count`. Ties go by id, so that pages never overlap."""
    chosen = np.arange(len(scores))
    if count < len(scores):
        chosen = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return chosen[np.lexsort((ids[chosen], -scores[chosen]))[:count]]


def _reasons(listing: Listing, search: Search, meaning: Meaning, likes: Likes, km: float) -> Iterator[str]:
    place, known, facts = listing.restaurant.place, known_topics().values, list(listing.evidence())
    asked = set(meaning.terms)
    for term in meaning.terms:
        topic = known.get(term)
        if topic and topic.kind == "diet":
            yield from _diet_reason(listing, topic.name)
        elif fitting := [fact for fact in facts if term in fact.terms]:
            fact = max(fitting, key=lambda fact: len(fact.terms & asked))
            yield _WORDING[fact.weight].format(_shown(fact))
        elif topic and any(topic.cuisine in fact.terms and fact.weight > evidence.DISH for fact in facts):
            yield f"{known[topic.cuisine].name.title()}, so it may have {topic.name}"
    for diet in search.diets:
        yield from _diet_reason(listing, diet)
    if search.healthy or meaning.healthy:
        light = [dish for dish in listing.menu if dish.fsa and dish.fsa <= HEALTHIER_FSA]
        if light:
            yield f"Likely a healthier choice: {min(light, key=lambda dish: dish.fsa or 0).name}"
    if meaning.cheap and place.price == 1:
        yield "Cheap"
    if not np.isnan(km):
        yield f"{distance_in_words(km)} away"
    count, total = listing.restaurant.reputation.overall
    if said := verdict(count, total):
        yield f"{said.capitalize()} reviews ({count:,})"
    else:
        yield "Too few reviews to judge" if count else "No reviews"
    liked = [term for term, strength in likes.items() if strength > 0 and any(term in f.terms for f in facts)]
    if liked:
        term = max(liked, key=likes.__getitem__)
        yield f"You like {_titled(spelled(term))}"


def _diet_reason(listing: Listing, diet: str) -> Iterator[str]:
    if diet in listing.restaurant.place.diets:
        yield f"Listed with {diet} options"
    else:
        bit = to_mask([diet], LISTED_DIETS)
        yield from [f"Listed as {diet}: {dish.name}" for dish in listing.menu if dish.diets & bit][:1]


def _shown(fact: evidence.Evidence) -> str:
    return _titled(fact.text) if fact.weight in (evidence.CUISINE, evidence.KIN) else fact.text


def _titled(name: str) -> str:
    """ "Italian food", but "pizza"."""
    topic = known_topics().values.get(name)
    return (
        f"{name.title()} food"
        if topic and topic.kind == "cuisine" and (topic.cuisine or name.endswith(("an", "sh", "ic", "rn")))
        else name
    )
