"""A diner's search, and a restaurant as a diner sees it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from platewise.app.dining.diners import allergies_of, likes_of
from platewise.app.dining.index import current_index
from platewise.app.kitchen import Kitchen
from platewise.dining.dishes.facts import DishFacts, dish_facts
from platewise.dining.geography import Point, read_point
from platewise.dining.hours import Schedule
from platewise.dining.places import Place
from platewise.dining.reputation import verdict
from platewise.dining.search.query import Search, spelled
from platewise.dining.search.ranking import REACH_KM, Ranking, rank
from platewise.dining.search.topics import known_topics
from platewise.dining.sentiment.reviews import ASPECTS
from platewise.errors import PlatewiseError
from platewise.store.dining import menus, restaurants, reviews

SHOWN_REVIEWS = 5


@dataclass(frozen=True, slots=True)
class Found:
    id: int
    place: Place
    demo: bool
    score: float
    km: float | None
    #: `None` is unknown.
    open_now: bool | None
    why: list[str]
    allergy_warning: str | None


@dataclass(frozen=True, slots=True)
class Results:
    total: int
    restaurants: list[Found]
    notes: list[str]
    #: The words that were searched for, with slips mended.
    understood: str


@dataclass(frozen=True, slots=True)
class Opinion:
    reviews: int
    #: From -1 to 1. Both are `None` where reviews are too few.
    score: float | None
    verdict: str | None


@dataclass(frozen=True, slots=True)
class MenuEntry:
    id: int
    name: str
    description: str
    price: float | None
    currency: str
    facts: DishFacts
    #: What the household avoids and the dish holds or seems to. An empty list clears nothing.
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class RestaurantView:
    id: int
    version: int
    place: Place
    demo: bool
    open_now: bool | None
    #: The opening hours of the next seven days.
    week: list[tuple[date, str]]
    #: "overall", then each aspect.
    sentiment: dict[str, Opinion]
    menu: list[MenuEntry]
    reviews: list[dict[str, Any]]
    household_avoids: list[str]


def find_restaurants(kitchen: Kitchen, search: Search, now: datetime | None = None) -> Results:
    """Nothing is stored. Follow it with `searches.record_search` if a diner asked."""
    ranking = rank(current_index(kitchen.installation), search, likes_of(kitchen), now or datetime.now(UTC))
    allergies = allergies_of(kitchen)
    found = []
    for hit in ranking.hits:
        restaurant, warning = hit.listing.restaurant, allergies.warning(hit.listing.menu)
        found.append(
            Found(
                restaurant.id,
                restaurant.place,
                restaurant.demo,
                hit.score,
                hit.km,
                hit.is_open,
                hit.why,
                warning,
            )
        )
    texts = [search.text, *(fact.text for hit in ranking.hits[:1] for fact in hit.listing.evidence())]
    understood = " ".join(" or ".join(spelled(t, *texts) for t in wish) for wish in ranking.meaning.wishes)
    return Results(ranking.total, found, _notes(search, ranking, understood), understood)


def count_restaurants(kitchen: Kitchen) -> tuple[int, int]:
    """How many there are, and how many of those are made up."""
    with kitchen.read() as db:
        return restaurants.counts(db)


def locate(kitchen: Kitchen, text: str) -> Point | None:
    """Read a latitude and longitude, or the name of a town that has restaurants here."""
    if not text.strip():
        return None
    if point := read_point(text) or current_index(kitchen.installation).centre(text):
        return point
    raise PlatewiseError(
        f"No town called {text[:60]!r} is on the map. Give a latitude and longitude, like 55.68, 12.57."
    )


def view_restaurant(kitchen: Kitchen, restaurant_id: int, now: datetime | None = None) -> RestaurantView:
    with kitchen.read() as db:
        restaurant = restaurants.get(db, restaurant_id)
        stored = menus.of_restaurants(db, [restaurant_id])
        latest = reviews.latest(db, restaurant_id, SHOWN_REVIEWS)
    allergies, place, reputation = allergies_of(kitchen), restaurant.place, restaurant.reputation
    menu = []
    for key, _, dish, *_ in stored:
        facts = dish_facts(dish)
        texts = dish.name, dish.description, *(dish.recipe or {}).get("ingredients", ())
        warnings = allergies.in_dish((*facts.allergens, *facts.likely_allergens), *texts)
        menu.append(MenuEntry(key, dish.name, dish.description, dish.price, dish.currency, facts, warnings))
    sums = {"overall": reputation.overall, **{a: reputation.aspects.get(a, (0, 0.0)) for a in ASPECTS}}
    schedule, now = Schedule(place.hours, place.timezone, place.country), now or datetime.now(UTC)
    return RestaurantView(
        restaurant.id,
        restaurant.version,
        place,
        restaurant.demo,
        schedule.state(now)[0],
        schedule.week(now),
        {name: _opinion(*pair) for name, pair in sums.items()},
        menu,
        latest,
        allergies.names,
    )


def _opinion(count: int, total: float) -> Opinion:
    said = verdict(count, total)
    return Opinion(count, round(total / count, 2) if said else None, said)


def _notes(search: Search, ranking: Ranking, understood: str) -> list[str]:
    meaning, notes = ranking.meaning, []
    if meaning.corrected and understood:
        notes.append(f"Showing results for “{understood}”.")
    if ranking.partial:
        notes.append(f"No restaurant{' nearby' * bool(search.near)} matches every word. These match some.")
    if ranking.out_of_reach:
        notes.append(f"None is known to be within {REACH_KM:g} km.")
    known = known_topics().values
    # "Not Thai" is a matter of taste, and "no seafood" may be an allergy.
    if foods := [term for term in meaning.unwanted if not (term in known and known[term].cuisine)]:
        unwanted = " or ".join(spelled(term, search.text) for term in foods)
        notes.append(f"A menu cannot show that a dish has no {unwanted}. Ask the restaurant.")
    if "gluten-free" in (*search.diets, *understood.split()):
        notes.append("Gluten-free is what a listing or a restaurant says. Ask how the food is prepared.")
    return notes
