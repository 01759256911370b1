"""Changing a restaurant and its menu."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

from sqlalchemy import Connection

from platewise.app.cookbook import get_recipe
from platewise.app.dining.claims import managed
from platewise.app.dining.importing import import_menus
from platewise.app.dining.merging import Summary, check_region, located
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.catalog.filters import allergens_called
from platewise.catalog.profile import profile_recipe
from platewise.dining.dishes.facts import recipe_facts
from platewise.dining.geography import point_at
from platewise.dining.hours import read_hours
from platewise.dining.places import (
    FEATURES,
    LISTED_DIETS,
    MOST_DISHES,
    PRICE_WORDS,
    Dish,
    Place,
    Restaurant,
    name_key,
    tidy,
)
from platewise.errors import ForbiddenError, NotFoundError, PlatewiseError
from platewise.foods.vocabulary import ALLERGENS
from platewise.formats.dining.columns import Headers
from platewise.formats.dining.menus import MOST_DESCRIPTION
from platewise.formats.dining.places import listed_diets, read_list, read_website
from platewise.formats.sources import Source
from platewise.recipes.recipe import Recipe
from platewise.store.dining import menus, restaurants
from platewise.store.dining.menus import StoredDish

MOST_INGREDIENTS = 100
#: A recipe replaces the estimate only if this share of its lines can be weighed.
LEAST_COVERAGE = 0.8


def add_restaurant(installation: Installation, place: Place) -> int:
    """For the installation's owner only."""
    place = _checked(place)
    with installation.database.write() as db:
        return restaurants.add(db, [place], restaurants.begin_change(db))[0]


def remove_restaurant(installation: Installation, restaurant_id: int) -> Restaurant:
    """For the installation's owner only. Its menu, reviews and everybody's sales of it go too."""
    with installation.database.write() as db:
        restaurant = restaurants.get(db, restaurant_id)
        restaurants.remove(db, restaurant_id)
    return restaurant


def managed_menu(kitchen: Kitchen, restaurant_id: int) -> tuple[Restaurant, list[StoredDish]]:
    with kitchen.read() as db:
        return managed(db, kitchen, restaurant_id), menus.of_restaurants(db, [restaurant_id])


def change_restaurant(
    kitchen: Kitchen,
    restaurant_id: int,
    *,
    version: int | None = None,
    may_move: bool = False,
    **changes: Any,
) -> Restaurant:
    """Replace the given fields of `Place`.

    Only the installation's owner `may_move` one: an owner who could would read any area's searches.
    """
    with kitchen.write() as db:
        revision = restaurants.begin_change(db)
        old = managed(db, kitchen, restaurant_id)
        restaurants.check_version(old.place.name, old.version, version)
        place = _checked(replace(old.place, **changes))
        if place.point != old.place.point and not may_move:
            raise ForbiddenError("Only the installation's owner can move a restaurant. Ask them.")
        restaurants.replace(db, {restaurant_id: place}, revision, edited=True)
        return restaurants.get(db, restaurant_id)


def upload_menu(
    kitchen: Kitchen, restaurant_id: int, file: Source, headers: Headers | None = None
) -> Summary:
    with kitchen.read() as db:
        managed(db, kitchen, restaurant_id)
    return import_menus(kitchen.installation, file, headers, restaurant_id=restaurant_id, by_owner=True)


def save_dish(
    kitchen: Kitchen, restaurant_id: int, dish_id: int | None, *, version: int | None = None, **changes: Any
) -> StoredDish:
    """Add a dish, or replace the given fields of one. A `recipe` comes from one of the functions below."""
    with kitchen.write() as db:
        menu = _begin_menu_change(db, kitchen, restaurant_id)
        old = None if dish_id is None else dish_in(menu, dish_id)
        dish = _checked_dish(replace(old.dish if old else Dish(""), **changes))
        if any(name_key(other.dish.name) == name_key(dish.name) for other in menu if other is not old):
            raise PlatewiseError(
                f"{dish.name} is on the menu already. Change that dish, or use another name."
            )
        if old:
            restaurants.check_version(old.dish.name, old.version, version)
            menus.replace(db, old, dish)
        elif len(menu) >= MOST_DISHES:
            raise PlatewiseError(f"A menu takes up to {MOST_DISHES:,} dishes. Remove one first.")
        else:
            menus.save(db, [(restaurant_id, dish, 1)], edited=True)
        return next(new for new in menus.of_restaurants(db, [restaurant_id]) if new.dish.name == dish.name)


def remove_dish(kitchen: Kitchen, restaurant_id: int, dish_id: int) -> None:
    with kitchen.write() as db:
        menus.remove(db, dish_in(_begin_menu_change(db, kitchen, restaurant_id), dish_id))


def dish_in(menu: Sequence[StoredDish], dish_id: int) -> StoredDish:
    for stored in menu:
        if stored.id == dish_id:
            return stored
    raise NotFoundError(f"There is no dish {dish_id} on this menu.")


def recipe_of_lines(kitchen: Kitchen, lines: Sequence[str], servings: float) -> dict[str, Any]:
    ingredients = tuple(filter(None, (tidy(line, 300) for line in lines)))
    if not (0 < len(ingredients) <= MOST_INGREDIENTS and 0 < servings <= 10_000):
        raise PlatewiseError(
            f"Give 1 to {MOST_INGREDIENTS} ingredient lines, and the portions that they make."
        )
    profile = profile_recipe(kitchen.knowledge().analyser, Recipe("", ingredients, servings=servings))
    if profile.analysis.coverage < LEAST_COVERAGE or profile.scores.fsa is None:
        unread = "; ".join(line.text for line in profile.analysis.lines if line.status == "unresolved")
        raise PlatewiseError(
            f"Too little of the recipe can be weighed ({unread[:200]}). Write each line like “200 g rice”."
        )
    return recipe_facts(profile)


def recipe_of_cookbook(kitchen: Kitchen, recipe_id: str) -> dict[str, Any]:
    """A copy: changing the cookbook later leaves the menu as it is."""
    profile = get_recipe(kitchen, recipe_id).profile
    return (
        recipe_facts(profile)
        if profile.scores.fsa
        else recipe_of_lines(kitchen, profile.recipe.ingredients, 1)
    )


def _begin_menu_change(db: Connection, kitchen: Kitchen, restaurant_id: int) -> list[StoredDish]:
    revision = restaurants.begin_change(db)
    restaurants.touch(db, [managed(db, kitchen, restaurant_id).id], revision)
    return menus.of_restaurants(db, [restaurant_id])


def _checked(place: Place) -> Place:
    if not tidy(place.name):
        raise PlatewiseError("A restaurant needs a name.")
    point_at(place.latitude, place.longitude)
    check_region(place.timezone, place.country)
    hours = read_hours(place.hours) if place.hours.strip() else ""
    if hours is None:
        raise PlatewiseError(
            "The opening hours are not understood. Write them like Mo-Fr 11:00-22:00; Sa 17:00-23:00."
        )
    if place.price is not None and not 1 <= place.price <= len(PRICE_WORDS):
        raise PlatewiseError("The price runs from 1, for cheap, to 4.")
    if place.website.strip() and not read_website(place.website):
        raise PlatewiseError("The website is not a web address. Write it like https://example.org.")
    return replace(
        located(replace(place, country=place.country and place.country.strip().upper())),
        name=tidy(place.name),
        address=tidy(place.address),
        city=tidy(place.city),
        cuisines=tuple(read_list(",".join(place.cuisines))),
        diets=listed_diets(_among(place.diets, LISTED_DIETS)),
        features=_among(place.features, FEATURES),
        hours=hours,
        website=read_website(place.website),
    )


def _checked_dish(dish: Dish) -> Dish:
    if not tidy(dish.name):
        raise PlatewiseError("A dish needs a name.")
    if dish.price is not None and not 0 <= dish.price < inf:
        raise PlatewiseError("Give the price as a number such as 12.50.")
    allergens = [allergen for word in dish.allergens for allergen in allergens_called(word) or [word]]
    return replace(
        dish,
        name=tidy(dish.name),
        description=tidy(dish.description, MOST_DESCRIPTION),
        currency=tidy(dish.currency, 8),
        allergens=_among(allergens, ALLERGENS),
        diets=_among(dish.diets, LISTED_DIETS),
    )


def _among(words: Sequence[str], choices: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := [word for word in words if word not in choices]:
        raise PlatewiseError(f"{unknown[0][:60]!r} is not one of the choices: {', '.join(choices)}.")
    return tuple(choice for choice in choices if choice in words)
