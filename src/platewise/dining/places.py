"""Restaurants, their dishes and what people say of them, as plain data."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from platewise.dining.geography import Point

#: Diets that a restaurant or a dish can be listed for.
LISTED_DIETS = ("vegetarian", "vegan", "halal", "kosher", "gluten-free")
FEATURES = ("breakfast", "brunch", "lunch", "dinner", "takeaway", "delivery", "outdoor seating", "wheelchair")
PRICE_WORDS = ("cheap", "moderate", "expensive", "very expensive")
MOST_NAME = 200
MOST_TEXT = 20_000
MOST_DISHES = 2000


def tidy(text: str, most: int = MOST_NAME) -> str:
    """One line, with one spelling of each accent and no control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", unicodedata.normalize("NFC", text[:most])).split())


def name_key(name: str) -> str:
    """Names that differ only in case, spacing, letter width or a final full stop are one."""
    plain = tidy(unicodedata.normalize("NFKC", name[:MOST_NAME])).casefold().replace("’", "'")
    return plain.rstrip(". ") or plain


@dataclass(frozen=True, slots=True)
class Place:
    """Empty and `None` are unknown."""

    name: str
    #: Its identifier in the file that it came from.
    ref: str = ""
    latitude: float | None = None
    longitude: float | None = None
    address: str = ""
    city: str = ""
    #: An ISO 3166 code, with a region if public holidays differ: "DK", "DE-BW".
    country: str | None = None
    timezone: str | None = None
    cuisines: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hours: str = ""
    #: From 1 to 4, as in `PRICE_WORDS`.
    price: int | None = None
    website: str = ""
    #: It came from OpenStreetMap, whose licence asks for credit.
    from_osm: bool = False

    @property
    def point(self) -> Point | None:
        return (
            None if self.latitude is None or self.longitude is None else Point(self.latitude, self.longitude)
        )


@dataclass(frozen=True, slots=True)
class Dish:
    name: str
    description: str = ""
    price: float | None = None
    currency: str = ""
    #: Declared by the restaurant. Others may be present too.
    allergens: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    #: The owner's ingredients and what they add up to, as `dishes.facts.recipe_facts` gives them.
    recipe: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Review:
    text: str
    kind: Literal["review", "post"] = "review"
    #: Stars, rescaled to run from -1 to 1.
    rating: float | None = None
    at: datetime | None = None
    author: str = ""


@dataclass(frozen=True, slots=True)
class Reputation:
    """A restaurant's reviews, added up. Each pair is a number of scores and their sum."""

    overall: tuple[int, float] = (0, 0.0)
    aspects: Mapping[str, tuple[int, float]] = field(default_factory=dict)
    #: The dishes and occasions that several favourable reviews name.
    praised: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Restaurant:
    id: int
    place: Place
    reputation: Reputation = field(default_factory=Reputation)
    #: Part of the made-up town.
    demo: bool = False
    #: An owner has changed it, so imports leave it alone.
    edited: bool = False
    version: int = 1
