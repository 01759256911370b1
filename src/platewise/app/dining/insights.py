"""What searches, reviews and posts near a restaurant tell its owner. No group under five people shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np

from platewise.app.dining.claims import managed
from platewise.app.dining.index import current_index
from platewise.app.dining.searches import forget_old_searches
from platewise.app.kitchen import Kitchen
from platewise.dining.audience import AGES, MIN_PEOPLE, PARTIES, Seen, people_by, shown
from platewise.dining.geography import NEARBY_KM, Point, distance, kilometres
from platewise.dining.hours import WEEKDAYS
from platewise.dining.places import Restaurant
from platewise.dining.search.index import Index
from platewise.dining.search.ranking import is_met
from platewise.dining.search.topics import known_topics, topics_in
from platewise.dining.trends import find_trends
from platewise.store.dining import reviews, searches
from platewise.store.dining.reviews import Mention
from platewise.store.tables.base import now as utc_now

#: Each is compared with the same length of time before it.
PERIODS = {"searches": timedelta(28), "reviews": timedelta(91), "posts": timedelta(28)}
#: By the local hour at which each starts.
DAY_PARTS = {0: "night", 6: "morning", 11: "midday", 14: "afternoon", 17: "evening", 21: "late evening"}
MOST_ROWS = 12
_TREND_KINDS = ("cuisine", "dish", "food", "diet")
_BAND_DEGREES = 0.05


@dataclass(frozen=True, slots=True)
class Movement:
    topic: str
    direction: str
    #: Its share now over its share before, to two figures.
    change: float

    @property
    def in_words(self) -> str:
        if self.change >= 2:
            return f"up {self.change:g} times"
        return f"{'up' if self.change > 1 else 'down'} {abs(self.change - 1):.0%}"


@dataclass(frozen=True, slots=True)
class TrendPanel:
    source: str
    days: int
    until: date | None
    #: How many topics had enough mentions to test. 0 means too little data.
    tested: int
    movements: list[Movement]


@dataclass(frozen=True, slots=True)
class Square:
    latitude: float
    longitude: float
    people: int


@dataclass(frozen=True, slots=True)
class Insights:
    """Of the last 28 days. People are counted in whole fives. Empty is too little data."""

    #: Searches in the squares of `where` alone, so that it says nothing of the hidden ones.
    searches: int | None
    where: list[Square]
    weekdays: dict[str, int]
    day_parts: dict[str, int]
    ages: dict[str, int]
    parties: dict[str, int]
    topics: dict[str, int]
    unmet: dict[str, int]
    trends: list[TrendPanel]


def insights(kitchen: Kitchen, restaurant_id: int, now: datetime | None = None) -> Insights:
    now = now or utc_now()
    with kitchen.read() as db:
        restaurant = managed(db, kitchen, restaurant_id)
    forget_old_searches(kitchen.installation, now)
    index, point = current_index(kitchen.installation), restaurant.place.point
    neighbours = _neighbours(index, restaurant)
    with kitchen.read() as db:
        band = (point.latitude - _BAND_DEGREES, point.latitude + _BAND_DEGREES) if point else None
        seen = searches.since(db, now - 2 * PERIODS["searches"], band, demo=restaurant.demo)
        written = {
            source: reviews.last_mentions(
                db, source[:-1], neighbours, 2 * PERIODS[source], now, general=not restaurant.demo
            )
            for source in ("reviews", "posts")
        }
    if point:
        nearby = {
            square for square in {_square(s) for s in seen} if square and distance(point, square) <= NEARBY_KM
        }
        seen = [search for search in seen if _square(search) in nearby]
    recent = [search for search in seen if search.at > now - PERIODS["searches"]]
    zone = ZoneInfo(restaurant.place.timezone or "UTC")
    local = {at: at.replace(tzinfo=UTC).astimezone(zone) for at in {search.at for search in recent}}
    topics = cache(_topics)
    where = shown(recent, lambda search: [square] if search.located and (square := _square(search)) else [])
    wishes = shown(recent, lambda search: [search.wish] if search.wish else [])
    return Insights(
        sum(search.located and _square(search) in where for search in recent) or None,
        [Square(*square, people) for square, people in where.items()],
        _in_order(shown(recent, lambda search: [WEEKDAYS[local[search.at].weekday()]]), WEEKDAYS),
        _in_order(shown(recent, lambda search: [_day_part(local[search.at].hour)]), DAY_PARTS.values()),
        _in_order(shown(recent, lambda search: [search.age or ""]), AGES),
        _in_order(shown(recent, lambda search: [search.party or ""]), PARTIES),
        dict(list(shown(recent, lambda search: topics(search.wish)).items())[:MOST_ROWS]),
        dict(
            [(wish, people) for wish, people in wishes.items() if not is_met(index, wish, point)][:MOST_ROWS]
        ),
        [_search_trends(seen, now), *(_written_trends(source, found) for source, found in written.items())],
    )


def _neighbours(index: Index, restaurant: Restaurant) -> list[int]:
    """Restaurants with no position are neighbours of each other."""
    point = restaurant.place.point
    near = kilometres(point, index.directions) <= NEARBY_KM if point else np.isnan(index.columns["latitude"])
    found = (index.listings[row].restaurant for row in np.flatnonzero(near & index.current))
    return [other.id for other in found if other.demo == restaurant.demo]


def _square(search: Seen) -> Point | None:
    return (
        None
        if search.latitude is None or search.longitude is None
        else Point(search.latitude, search.longitude)
    )


def _day_part(hour: int) -> str:
    return DAY_PARTS[max(start for start in DAY_PARTS if start <= hour)]


def _in_order(groups: dict[str, int], order: Iterable[str]) -> dict[str, int]:
    return {name: groups[name] for name in order if name in groups}


def _topics(wish: str) -> list[str]:
    """A wish for something that platewise has no word for is a topic of its own."""
    known = topics_in(wish)
    return [topic.name for topic in known if topic.kind in _TREND_KINDS] if known else [wish] * bool(wish)


def _search_trends(seen: Sequence[Seen], now: datetime) -> TrendPanel:
    topics, turn = cache(_topics), now - PERIODS["searches"]
    halves = [[search for search in seen if (search.at > turn) == late] for late in (False, True)]
    people = [people_by(half, lambda search: topics(search.wish)) for half in halves]
    mentions = [Mention(search.at, search.pseudonym, topics(search.wish)) for search in seen]
    return _trends("searches", mentions, now, people)


def _written_trends(source: str, mentions: Sequence[Mention]) -> TrendPanel:
    food = {topic.name for topic in known_topics().values.values() if topic.kind in _TREND_KINDS}
    kept = [mention._replace(topics=[t for t in mention.topics if t in food]) for mention in mentions]
    return _trends(source, kept, max((mention.at for mention in mentions), default=None))


def _trends(
    source: str, mentions: Sequence[Mention], until: datetime | None, people: Sequence[Counter[str]] = ()
) -> TrendPanel:
    """`people` is the fewest people behind each topic in each period, where that is below the voices."""
    period = PERIODS[source]
    voices: tuple[defaultdict[str, set[str]], ...] = defaultdict(set), defaultdict(set)
    for mention in mentions:
        for topic in mention.topics:
            voices[until is not None and mention.at > until - period][topic].add(mention.voice)
    before, after = (Counter({topic: len(who) for topic, who in half.items()}) for half in voices)
    old, new = people or (before, after)
    totals = before.total(), after.total()
    large = [topic for topic in before | after if max(old[topic], new[topic]) >= MIN_PEOPLE]
    # Too few in one period count as four, which hides their number and errs towards no trend.
    floored = [
        {topic: half[topic] if least[topic] >= MIN_PEOPLE else MIN_PEOPLE - 1 for topic in large}
        for half, least in ((before, old), (after, new))
    ]
    trends = find_trends(floored[0], floored[1], totals) if min(totals) >= MIN_PEOPLE else find_trends({}, {})
    movements = [Movement(t.term, t.direction, float(f"{t.change:.2g}")) for t in trends.found[:MOST_ROWS]]
    return TrendPanel(source, period.days, until.date() if until else None, trends.tested, movements)
