"""Restaurants, menus, reviews and posts from files. Importing a file again changes nothing."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from platewise.app.dining.merging import (
    Summary,
    check_region,
    located,
    save_menu,
    save_reviews,
    scored,
    settle,
    whose,
)
from platewise.app.installation import Installation
from platewise.dining.places import tidy
from platewise.errors import PlatewiseError
from platewise.formats.dining.columns import Headers, Reading
from platewise.formats.dining.menus import read_menus
from platewise.formats.dining.places import read_places
from platewise.formats.dining.reviews import STARS, read_reviews
from platewise.formats.sources import Source
from platewise.store.dining import restaurants

Kind = Literal["restaurants", "menus", "reviews", "posts"]


@dataclass(frozen=True)
class Options:
    headers: Headers | None = None
    #: Every dish, review or post is this restaurant's.
    restaurant_id: int | None = None
    #: The lowest and the highest rating.
    scale: tuple[float, float] = STARS
    #: For restaurants whose rows give none. By default both follow from the position.
    timezone: str | None = None
    country: str | None = None
    #: For restaurants whose rows give none, as most of OpenStreetMap's do not.
    city: str = ""


def import_file(installation: Installation, kind: Kind, file: Source, options: Options) -> Summary:
    """For the installation's owner only."""
    given = installation, file, options.headers
    if kind == "restaurants":
        if options.restaurant_id is not None:
            raise PlatewiseError("Only menus, reviews and posts can be imported for one restaurant.")
        return import_restaurants(
            *given, timezone=options.timezone, country=options.country, city=options.city
        )
    if options.timezone or options.country or options.city:
        raise PlatewiseError("A town, a time zone and a country go only with a file of restaurants.")
    if kind == "menus":
        return import_menus(*given, restaurant_id=options.restaurant_id)
    written: Literal["review", "post"] = "post" if kind == "posts" else "review"
    return import_reviews(*given, kind=written, scale=options.scale, restaurant_id=options.restaurant_id)


def import_restaurants(
    installation: Installation,
    file: Source,
    headers: Headers | None = None,
    *,
    timezone: str | None = None,
    country: str | None = None,
    city: str = "",
) -> Summary:
    check_region(timezone, country)
    reading = read_places(file, headers)
    summary = _summary_of(file, reading)
    places = [located(replace(p, city=p.city or tidy(city)), timezone, country) for p in reading.items]
    if clockless := sum(bool(place.name and place.hours and not place.timezone) for place in places):
        summary.notes.append(f"{clockless:,} have hours but no position. “Open now” needs their time zone.")
    with installation.database.write() as db:
        ids, summary.added, summary.updated = settle(db, places, restaurants.begin_change(db), summary)
        summary.skipped += sum(place not in ids for place in places)
        summary.unchanged = sum(place in ids for place in places) - summary.added - summary.updated
    return _checked(file, summary)


def import_menus(
    installation: Installation,
    file: Source,
    headers: Headers | None = None,
    *,
    restaurant_id: int | None = None,
    by_owner: bool = False,
) -> Summary:
    """With `restaurant_id`, every dish is that restaurant's. Dishes that the file lacks stay."""
    reading = read_menus(file, headers, of_one=restaurant_id is not None)
    summary = _summary_of(file, reading)
    with installation.database.write() as db:
        revision = restaurants.begin_change(db)
        owners = whose(db, [place for place, _ in reading.items], restaurant_id, revision, summary)
        menu = [(key, dish) for key, (_, dish) in zip(owners, reading.items, strict=True) if key]
        summary.skipped += len(owners) - len(menu)
        save_menu(db, menu, revision, summary, by_owner=by_owner)
    return _checked(file, summary)


def import_reviews(
    installation: Installation,
    file: Source,
    headers: Headers | None = None,
    *,
    kind: Literal["review", "post"] = "review",
    scale: tuple[float, float] = STARS,
    restaurant_id: int | None = None,
) -> Summary:
    reading = read_reviews(file, headers, kind=kind, scale=scale, of_one=restaurant_id is not None)
    summary = _summary_of(file, reading)
    rows = scored(installation, [review for _, review in reading.items])
    places = [place for place, _ in reading.items]
    with installation.database.write() as db:
        revision = restaurants.begin_change(db)
        owners = whose(db, places, restaurant_id, revision, summary)
        about = [(key, row) for key, place, row in zip(owners, places, rows, strict=True) if key or not place]
        summary.skipped += len(rows) - len(about)
        summary.added = save_reviews(db, about, revision)
        summary.unchanged = len(about) - summary.added
    return _checked(file, summary)


def _summary_of(file: Source, reading: Reading[Any]) -> Summary:
    if not reading.items:
        raise reading.skipped[0] if reading.skipped else file.error("there is nothing in it to import")
    return Summary(skipped=len(reading.skipped), notes=[*map(str, reading.skipped), *reading.notes])


def _checked(file: Source, summary: Summary) -> Summary:
    if not (summary.added or summary.updated or summary.unchanged):
        raise file.error("nothing was imported", summary.notes[-1].removesuffix("."))
    return summary
