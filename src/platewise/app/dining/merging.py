"""Putting places, dishes and reviews among those that are stored, so that nothing is there twice."""

import hmac
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Connection

from platewise.app.installation import Installation
from platewise.dining.directory import Directory
from platewise.dining.forecast.public_holidays import day_kinds
from platewise.dining.geography import country_of, timezone_at
from platewise.dining.places import MOST_DISHES, Dish, Place, Review, name_key
from platewise.dining.reputation import add_up
from platewise.dining.search.topics import topics_in
from platewise.dining.sentiment.reviews import review_sentiments
from platewise.errors import PlatewiseError
from platewise.formats.dining.places import merged
from platewise.store.dining import menus, restaurants, reviews

#: Two people may well write this much alike.
_SHORT_REVIEW = 40


@dataclass
class Summary:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    #: Restaurants that a file of menus or reviews named for the first time.
    new_restaurants: int = 0
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = ("added", "updated", "unchanged", "skipped", "new_restaurants")
        said = (f"{getattr(self, name):,} {name.replace('_', ' ')}" for name in counts if getattr(self, name))
        return f"{', '.join(said)}."


def save_menu(
    db: Connection,
    menu: Sequence[tuple[int, Dish]],
    revision: int,
    summary: Summary,
    *,
    by_owner: bool = False,
) -> None:
    stored = menus.of_restaurants(db, {key for key, _ in menu})
    old = {(each.restaurant_id, name_key(each.dish.name)): each for each in stored}
    new: dict[tuple[int, str], Dish] = {}
    for key, dish in menu:
        spot = key, name_key(dish.name)
        before = new.get(spot) or (old[spot].dish if spot in old else None)
        new[spot] = _dish_merged(before, dish) if before else dish
    if max(Counter(key for key, _ in old.keys() | new.keys()).values(), default=0) > MOST_DISHES:
        raise PlatewiseError(f"A menu takes up to {MOST_DISHES:,} dishes. Check the restaurant column.")
    changed = [
        (spot[0], dish, old[spot].version + 1 if spot in old else 1)
        for spot, dish in new.items()
        if spot not in old or (old[spot].dish != dish and (by_owner or not old[spot].edited))
    ]
    menus.save(db, changed, edited=by_owner)
    restaurants.touch(db, {key for key, *_ in changed}, revision)
    summary.added = len(new.keys() - old.keys())
    summary.updated = len(changed) - summary.added
    summary.unchanged = len(menu) - len(changed)


def scored(installation: Installation, written: Sequence[Review]) -> list[dict[str, Any]]:
    """Stars stand in where there is no text, or none that can be judged."""
    secret = installation.setting("secret").encode()
    return [
        {
            "kind": review.kind,
            "text": review.text,
            "at": review.at,
            "author": review.author and _digest(secret, name_key(review.author)),
            "score": review.rating if sentiment.score is None else sentiment.score,
            "aspects": {aspect: score for aspect, score in sentiment.aspects.items() if score is not None},
            "topics": [topic.name for topic in topics_in(review.text) if topic.kind != "diet"],
        }
        for review, sentiment in zip(written, review_sentiments([r.text for r in written]), strict=True)
    ]


def save_reviews(db: Connection, about: Sequence[tuple[int | None, dict[str, Any]]], revision: int) -> int:
    """Return how many were new."""
    rows = {}
    repeats: Counter[str] = Counter()
    for key, row in about:
        said = row["text"].casefold().split() or row["score"]
        identity = repr((key, row["kind"], said, row["at"], row["author"]))
        repeats[identity] += not (row["author"] or row["at"]) and len(row["text"]) <= _SHORT_REVIEW
        fingerprint = _digest(b"", f"{identity}{repeats[identity]}")
        rows[fingerprint] = {**row, "fingerprint": fingerprint, "restaurant_id": key}
    known = reviews.known(db, rows)
    new = [row for fingerprint, row in rows.items() if fingerprint not in known]
    reviews.add(db, new)
    for key in {row["restaurant_id"] for row in new} - {None}:
        restaurants.set_reputation(db, key, add_up(reviews.scores(db, key)), revision)
    return len(new)


def located(place: Place, timezone: str | None = None, country: str | None = None) -> Place:
    """With a time zone and a country, if they can be told."""
    own = place.timezone if place.timezone and _is_timezone(place.timezone) else None
    timezone = own or timezone or (timezone_at(place.point) if place.point else None)
    return replace(
        place,
        timezone=timezone,
        country=place.country or (country and country.upper()) or country_of(timezone),
    )


def check_region(timezone: str | None, country: str | None) -> None:
    if timezone and not _is_timezone(timezone):
        raise PlatewiseError(f"{timezone!r} is not a time zone. Write one such as Europe/London.")
    day_kinds(date.today(), 0, country)


@lru_cache(maxsize=1024)
def _is_timezone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def _dish_merged(old: Dish, new: Dish) -> Dish:
    """A file can add to the declared allergens. Only the owner's form takes one away."""
    return Dish(
        old.name,
        new.description or old.description,
        new.price or old.price,
        new.currency or old.currency,
        tuple(dict.fromkeys(old.allergens + new.allergens)),
        new.diets or old.diets,
        old.recipe,
    )


def whose(
    db: Connection, places: Sequence[Place | None], restaurant_id: int | None, revision: int, summary: Summary
) -> list[int | None]:
    named = [place for place in dict.fromkeys(places) if place]
    if restaurant_id is not None:
        if len(named) > 1:
            raise PlatewiseError(f"The file is about {len(named):,} restaurants. Keep the rows of one.")
        return [restaurants.get(db, restaurant_id).id] * len(places)
    full = {place: located(place) for place in named}
    ids, summary.new_restaurants, _ = settle(db, list(full.values()), revision, summary, fill_only=True)
    return [ids.get(full[place]) if place else None for place in places]


def settle(
    db: Connection, places: Sequence[Place], revision: int, summary: Summary, *, fill_only: bool = False
) -> tuple[dict[Place, int], int, int]:
    """Find, add or update each place. Return their ids, and how many were added and updated."""
    known = restaurants.known_as(db, (place.name for place in places), (place.ref for place in places))
    stored = {restaurant.id: restaurant for restaurant in known if not restaurant.demo}
    directory = Directory()
    for restaurant in stored.values():
        directory.put(restaurant.id, restaurant.place)
    keys: dict[Place, int] = {}
    refs: dict[int, str] = {}
    for place in places:
        # Two identifiers in one file are two restaurants, however alike.
        found = [
            key for key in directory.matches(place) if not place.ref or refs.get(key) in (None, "", place.ref)
        ]
        if len(found) > 1:
            summary.notes.append(
                f"{len(found)} restaurants are called {place.name or place.ref}. Give its id or position."
            )
        elif found:
            key = keys[place] = found[0]
            old = directory.places[key]
            if not (key in stored and stored[key].edited):
                directory.put(key, merged(place, old) if fill_only else merged(old, place))
        elif place.name:
            # New places go by negative keys until the database gives them ids.
            keys[place] = -1 - len(directory.places)
            directory.put(keys[place], place)
        else:
            summary.notes.append(f"No restaurant has the id {place.ref}. Import the restaurants first.")
        if place in keys:
            refs[keys[place]] = place.ref
    new = {key: place for key, place in directory.places.items() if key < 0}
    ids = dict(zip(new, restaurants.add(db, list(new.values()), revision), strict=True))
    changed = {
        key: place for key, place in directory.places.items() if key > 0 and place != stored[key].place
    }
    restaurants.replace(db, changed, revision)
    return {place: ids.get(key, key) for place, key in keys.items()}, len(new), len(changed)


def _digest(key: bytes, text: str) -> str:
    return hmac.new(key, text.encode(errors="replace"), "sha256").hexdigest()[:32]
