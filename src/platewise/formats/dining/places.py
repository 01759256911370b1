"""Restaurants from a table or from OpenStreetMap's GeoJSON."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from statistics import fmean, quantiles
from typing import Any

from platewise.dining.geography import Point, point_at
from platewise.dining.hours import read_hours
from platewise.dining.places import FEATURES, LISTED_DIETS, Place, name_key, tidy
from platewise.errors import InputError, PlatewiseError
from platewise.formats import cells
from platewise.formats.dining.columns import Headers, Reading, filled, open_table
from platewise.formats.sources import Source
from platewise.formats.tables import Row, header_key
from platewise.formats.unpacking import is_workbook, unzipped

RESTAURANT = ("restaurant_name", "business_name", "place", "place_name", "venue")
RESTAURANT_ID = ("place_id", "business_id", "osm_id", "store_id", "venue_id")
#: All but the name and the identifier, which go by other headers in a menu.
DETAILS = {
    "latitude": ("lat", "y"),
    "longitude": ("lon", "lng", "long", "x"),
    "address": ("street", "street_address", "addr:street", "full_address"),
    "housenumber": ("addr:housenumber",),
    "city": ("town", "addr:city", "locality"),
    "country": ("country_code", "addr:country"),
    "timezone": ("tz",),
    "cuisine": ("cuisines", "rcuisine", "categories"),
    "hours": ("opening_hours", "timings", "opening_times"),
    "website": ("contact:website",),
    "price_range_min": (),
    "price_range_max": (),
}
COLUMNS = {
    "name": ("restaurant", *RESTAURANT, "title"),
    "id": ("restaurant_id", *RESTAURANT_ID),
    **DETAILS,
    "cuisine": (*DETAILS["cuisine"], "category"),
    "website": (*DETAILS["website"], "url", "links", "link"),
    "days": ("day",),
    "diets": ("diet",),
    "price": ("price_level", "price_range"),
    "cost": ("average_cost", "cost_for_two", "average_cost_for_two"),
    **{f"diet:{diet}": (diet,) for diet in LISTED_DIETS},
    **dict.fromkeys(FEATURES, ()),
}

_YES = frozenset(["yes", "only", "true", "1", "1.0", "y", "x", "buffet"])
_EATERIES = frozenset(
    ["", "restaurant", "cafe", "fast_food", "pub", "bar", "food_court", "ice_cream", "biergarten"]
)
_PRICES = {"low": 1, "cheap": 1, "medium": 2, "moderate": 2, "high": 3, "expensive": 3, "very expensive": 4}
_BUSINESS = re.compile(r"(?i)\b(restaurants?|place|joint|shops?|cuisine)\b( and\b|[^,;]*)")
_MOST_CUISINES = 12


def read_places(file: Source, headers: Headers | None = None) -> Reading[Place]:
    """Rows with the same identifier add up to one place, which has no name if the file gives none."""
    source = unzipped(file)
    if not is_workbook(source) and re.match(r'\s*\x1e?\{(?s:.*?)"Feature(Collection)?"', source.head):
        return _read_geojson(source)
    try:
        table = open_table(source, COLUMNS, ["name"], headers)
    except InputError as error:
        try:
            table = open_table(source, COLUMNS, ["id"], headers)
        except InputError:
            raise error from None
    places, reading = RowPlaces("name", "id"), Reading[Place]()
    for row in table:
        with reading.skipping_faults():
            places.add(row)
    reading.items = list(places.finished(reading).values())
    return reading


class RowPlaces:
    """Gathers places from rows, of which several may describe one."""

    def __init__(self, name_column: str, id_column: str) -> None:
        self._name, self._id = name_column, id_column
        self._places: dict[object, Place] = {}
        self._hours: dict[object, dict[str, Row]] = {}
        self._costs: dict[object, float] = {}
        self._notes: list[str] = []

    def add(self, row: Row) -> object:
        """Return the place's key in `finished`."""
        ref = tidy(row.identifier(self._id)) if filled(row, self._id) else ""
        name = tidy(row.text(self._name))
        if not (name or ref):
            raise row.error("the restaurant has no name", "Fill it in or remove the row")
        latitude, longitude = _degrees(row, "latitude"), _degrees(row, "longitude")
        if (latitude is None) != (longitude is None):
            self._notes.append(
                str(row.error("half a position is left unknown", "Give latitude and longitude"))
            )
            latitude = longitude = None
        try:
            point = point_at(latitude, longitude)
        except PlatewiseError:
            raise row.error(
                "the position is not on the earth", "Give latitude and longitude in degrees"
            ) from None
        place = _place(lambda column: filled(row, column), name, ref, point)
        key = ref or (name_key(name), point, name_key(place.address))
        if old := self._places.get(key):
            place = replace(merged(place, old), cuisines=tuple(dict.fromkeys(old.cuisines + place.cuisines)))
        self._places[key] = place
        if hours := filled(row, "hours"):
            self._hours.setdefault(key, {})[f"{filled(row, 'days')} {hours}"] = row
        columns = ("cost", "price_range_min", "price_range_max", *([] if place.price else ["price"]))
        # No bill has three decimals, so 1,900 and 1.900 are both the larger reading.
        if costs := [max(found.values()) for column in columns if (found := cells.numbers(row.text(column)))]:
            self._costs[key] = fmean(costs)
        return key

    def finished(self, reading: Reading[Any]) -> dict[object, Place]:
        """Amounts of money become price levels by thirds, since currencies and towns differ."""
        reading.notes += self._notes
        thirds = quantiles(self._costs.values(), n=3) if len(set(self._costs.values())) >= 3 else None
        for key, place in self._places.items():
            if written := self._hours.get(key):
                hours = read_hours("; ".join(written))
                if hours is None:
                    reading.notes.append(
                        _unread_hours(next(iter(written.values())).error, "; ".join(written))
                    )
                place = replace(place, hours=hours or "")
            if thirds and key in self._costs and not place.price:
                place = replace(place, price=1 + sum(self._costs[key] > third for third in thirds))
            self._places[key] = place
        return self._places


def merged(old: Place, new: Place) -> Place:
    """What the new one knows, and the rest from the old."""
    values = ((field.name, getattr(new, field.name)) for field in fields(new))
    known: dict[str, Any] = {name: value for name, value in values if value or isinstance(value, float)}
    return replace(old, **known)


def read_list(text: str) -> list[str]:
    parts = (
        tidy(part.replace("_", " ")).lower().strip("'\"[] ") for part in re.split(r"[;,|/\n]", text[:2000])
    )
    return list(dict.fromkeys(filter(None, parts)))


def read_website(text: str) -> str:
    """A web address, or "" for anything that a link must not lead to."""
    text = tidy(text, 500)
    if re.fullmatch(r"(?i)https?://\S+", text):
        return text
    return f"https://{text}" if re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", text) else ""


def listed_diets(words: Iterable[str]) -> tuple[str, ...]:
    found = {word.replace(" ", "-") for word in words}
    return tuple(d for d in LISTED_DIETS if d in found or (d == "vegetarian" and "vegan" in found))


def _place(cell: Callable[[str], str], name: str, ref: str, point: Point | None) -> Place:
    # Directories write "Pizza Place and Italian Restaurant".
    cuisines = read_list(_BUSINESS.sub(",", cell("cuisine")[:2000]))
    tagged = [diet for diet in LISTED_DIETS if cell(f"diet:{diet}").lower() in _YES]
    price, country = cell("price").lower(), cell("country").upper()
    level = (
        len(price)
        if re.fullmatch("[$€£¥₹]{1,4}", price)
        else int(price[0])
        if re.fullmatch(r"[1-4](\.0)?", price)
        else None
    )
    return Place(
        name,
        ref,
        latitude=point.latitude if point else None,
        longitude=point.longitude if point else None,
        address=tidy(f"{cell('address')} {cell('housenumber')}"),
        city=tidy(cell("city")),
        country=country if re.fullmatch("[A-Z]{2}(-[A-Z0-9]{1,3})?", country) else None,
        timezone=cell("timezone") or None,
        cuisines=tuple(cuisines[:_MOST_CUISINES]),
        diets=listed_diets([*tagged, *read_list(cell("diets")), *cuisines]),
        features=tuple(feature for feature in FEATURES if cell(feature).lower() in _YES),
        price=level or _PRICES.get(price),
        website=read_website(cell("website")),
    )


def _degrees(row: Row, column: str) -> float | None:
    """No angle has thousands, so 55.676 and 55,676 are the same. South and west are negative."""
    if not (text := filled(row, column)):
        return None
    number = text.rstrip("°º NSEW")
    if not (found := cells.numbers(number)):
        raise row.error(f"{column} is {text[:60]!r}, not a number", "Write it like 55.6761 or -3.19")
    degrees = min(found.values(), key=abs)
    return -abs(degrees) if text.endswith(("S", "W")) else degrees


def _unread_hours(error: Callable[[str, str], InputError], hours: str) -> str:
    return str(
        error(f"the hours {hours.strip()[:80]!r} are left unknown", "Write them like Mo-Fr 11:00-22:00")
    )


def _read_geojson(source: Source) -> Reading[Place]:
    reading = Reading[Place]()
    keys = {column: [header_key(name) for name in (column, *aliases)] for column, aliases in COLUMNS.items()}
    for number, feature in enumerate(_features(source), 1):

        def error(cause: str, fix: str = "", number: int = number) -> InputError:
            return source.error(f"feature {number}: {cause}", fix)

        with reading.skipping_faults():
            try:
                properties = feature["properties"]
                tags = {
                    header_key(k): cells.as_text(v) for k, v in (properties.get("tags") or properties).items()
                }
                point = _middle(feature.get("geometry"))
            except (AttributeError, LookupError, TypeError, ValueError, OverflowError, PlatewiseError):
                raise error(
                    "it is not a feature with a longitude and latitude", "Export it as WGS 84"
                ) from None
            if tags.get("amenity", "") not in _EATERIES:
                continue
            found = {c: next((tags[key] for key in names if tags.get(key)), "") for c, names in keys.items()}
            if not (name := tidy(found["name"])):
                raise error("it has no name")
            branch = tidy(tags.get("branch", ""))
            name = name if branch in name else f"{name} ({branch})"
            place = _place(
                found.__getitem__, name, tidy(cells.as_text(feature.get("id")) or found["id"]), point
            )
            hours = read_hours(found["hours"])
            if found["hours"] and hours is None:
                reading.notes.append(_unread_hours(error, found["hours"]))
            amenity = tags.get("amenity", "").replace("_", " ")
            kinds = (
                place.cuisines
                if amenity in ("", "restaurant", *place.cuisines)
                else (*place.cuisines, amenity)
            )
            reading.items.append(replace(place, hours=hours or "", cuisines=kinds, from_osm=bool(amenity)))
    return reading


def _features(source: Source) -> Iterator[Any]:
    for _, value in source.json_values():
        if isinstance(value, InputError):
            raise value
        listed = value.get("features") if isinstance(value, dict) else None
        yield from listed if isinstance(listed, list) else [value]


def _middle(geometry: Any) -> Point | None:
    """A point, or the mean corner of a building's outline."""
    if not geometry:
        return None
    corners = [geometry["coordinates"]]
    while isinstance(corners[0][0], list):
        corners = corners[0]
    return point_at(*(fmean(float(corner[axis]) for corner in corners) for axis in (1, 0)))
