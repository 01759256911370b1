"""Whose taste is asked for: imported users, members, or somebody who sends their ratings along."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from platewise.app.kitchen import Kitchen
from platewise.app.ratings import STARS, Scale, check_stars
from platewise.errors import NotFoundError
from platewise.store.households import HouseholdRepository
from platewise.store.ratings import NO_TIME, Event, Rating, RatingRepository
from platewise.store.recipes import RecipeRepository
from platewise.taste.events import faded, with_events
from platewise.taste.history import History, Ratings


@dataclass(frozen=True)
class Person:
    history: History
    #: A user id or a member's name; `None` is the household as a whole, or a visitor.
    name: str | None = None
    #: The scale that they rate on, if they have rated.
    scale: Scale | None = None
    #: What nothing offered to them may hold or break, in the words that `RecipeFilter.of` reads.
    avoid: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()


def imported_users(kitchen: Kitchen, names: Sequence[str]) -> list[Person]:
    """Somebody who is in no imported file is a newcomer, with an empty history."""
    with kitchen.read() as db:
        repository = RatingRepository(db, kitchen.household_id)
        raters = repository.imported_raters(names)
        ratings, events = repository.ratings(raters.values()), repository.events(raters.values())
    histories = merged(ratings, events).histories()
    scales = {rating.rater_id: (rating.low, rating.high) for rating in ratings if rating.stars is not None}
    found = [raters.get(name, -1) for name in names]
    return [
        Person(histories.get(rater) or History(), name, scales.get(rater))
        for name, rater in zip(names, found, strict=True)
    ]


def household(kitchen: Kitchen, members: Iterable[int] | None = None) -> list[Person]:
    """Return these members, or all. What the household as a whole said holds where a member has said nothing.

    There is always at least one person: with no members, or none who has said anything, the household itself.
    Each carries the food limits of the whole table, since a member who has rated nothing eats too.
    """
    with kitchen.read() as db:
        repository = RatingRepository(db, kitchen.household_id)
        home, raters = HouseholdRepository(db, kitchen.household_id).get(), repository.own_raters()
        ratings, events = repository.ratings(raters.values()), repository.events(raters.values())
    everybody, names = raters.get(None, -1), {m.id: m.name for m in home.members if m.id is not None}

    def history(rater: int) -> History:
        rated = {rating.recipe_key for rating in ratings if rating.rater_id == rater}
        own = [
            r
            for r in ratings
            if r.rater_id == rater or (r.rater_id == everybody and r.recipe_key not in rated)
        ]
        log = [event for event in events if event.rater_id in (rater, everybody)]
        own.sort(key=lambda rating: rating.recipe_key)
        theirs = merged([r._replace(rater_id=rater) for r in own], [e._replace(rater_id=rater) for e in log])
        return theirs.histories().get(rater) or History()

    wanted = list(names if members is None else members)
    for member in wanted:
        if member not in names:
            raise NotFoundError(f"There is no member {member}.")
    eaters = [member for member in home.members if member.id in wanted or not wanted]
    eater = partial(
        Person,
        scale=STARS,
        avoid=(*home.settings.avoid, *(word for one in eaters for word in (*one.allergies, *one.dislikes))),
        diets=(*home.settings.diets, *(word for one in eaters for word in one.diets)),
    )
    people = [eater(history(raters[member]), names[member]) for member in wanted if member in raters]
    if not people or (everybody >= 0 and len(people) < len(wanted)):
        people.append(eater(history(everybody)))
    return people


def visitor(kitchen: Kitchen, stars: Mapping[str, float], scale: Scale = STARS) -> Person:
    """Return the person who gave these ratings, by recipe id. Nothing is stored."""
    with kitchen.read() as db:
        keys = RecipeRepository(db, kitchen.household_id).keys_of(name.replace("\0", "") for name in stars)
    for recipe_id, rating in stars.items():
        check_stars(rating, scale)
        if recipe_id not in keys:
            raise NotFoundError(f"There is no recipe with the id {recipe_id!r}.")
    return Person(
        History.of({keys[recipe_id]: rating for recipe_id, rating in stars.items()}, scale), None, scale
    )


def all_ratings(kitchen: Kitchen) -> Ratings:
    """Return all that the household's models may learn from."""
    with kitchen.read() as db:
        repository = RatingRepository(db, kitchen.household_id)
        return merged(repository.each_rating(), repository.each_event())


def merged(ratings: Iterable[Rating], events: Iterable[Event]) -> Ratings:
    raters, keys, stars, low, high = np.fromiter((rating[:5] for rating in ratings), (np.float64, 5)).T
    stated = Ratings.of(raters, keys, (stars - low) / (high - low), scale=(0, 1))
    log = (
        (*event[:2], event.weight, None if event.at == NO_TIME else event.at.toordinal()) for event in events
    )
    raters, keys, weights, days = np.fromiter(log, (np.float64, 4)).T
    people = raters.astype(np.int64)
    return with_events(stated, people, keys.astype(np.int64), faded(people, weights, days))
