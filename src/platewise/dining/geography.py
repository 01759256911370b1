"""Points, distances, and what a position says about its time zone and country."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from platewise.errors import PlatewiseError

EARTH_KM = 6371.0
#: What "nearby" means to an owner.
NEARBY_KM = 5.0

_COORDINATES = re.compile(r"([-+]?\d+(?:\.\d+)?) ?[,; ] ?([-+]?\d+(?:\.\d+)?)", re.A)
_WITH_DECIMAL_COMMAS = re.compile(r"([-+]?\d+,\d+)(?:[,;]? |;)([-+]?\d+,\d+)", re.A)


class Point(NamedTuple):
    latitude: float
    longitude: float


def point_at(latitude: float | None, longitude: float | None) -> Point | None:
    if latitude is None and longitude is None:
        return None
    if latitude is None or longitude is None or not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise PlatewiseError("A position needs a latitude from -90 to 90 and a longitude from -180 to 180.")
    return Point(latitude, longitude)


def read_point(text: str) -> Point | None:
    """Read "55.68, 12.57" or "55,68 12,57". Other text gives `None`."""
    text = " ".join(text.split())
    found = _COORDINATES.fullmatch(text) or _WITH_DECIMAL_COMMAS.fullmatch(text)
    return point_at(*(float(part.replace(",", ".")) for part in found.groups())) if found else None


def directions(latitudes: ArrayLike, longitudes: ArrayLike) -> NDArray[np.float64]:
    """Unit vectors from the centre of the earth, one a row, which make a distance one dot product."""
    north, east = np.radians(latitudes), np.radians(longitudes)
    return np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


def kilometres(origin: Point, towards: NDArray[np.float64]) -> NDArray[np.float64]:
    """Great-circle distances to rows of `directions`."""
    north, east = map(radians, origin)
    cosines = towards @ np.array([cos(north) * cos(east), cos(north) * sin(east), sin(north)])
    return np.asarray(EARTH_KM * np.arccos(np.clip(cosines, -1, 1)))


def distance(one: Point, other: Point) -> float:
    return float(kilometres(one, directions(*other))[0])


def timezone_at(point: Point) -> str | None:
    return _timezone_at(round(point.latitude, 2), round(point.longitude, 2))


def country_of(timezone: str | None) -> str | None:
    return _countries().get(timezone or "")


@lru_cache(maxsize=4096)
def _timezone_at(latitude: float, longitude: float) -> str | None:
    from opening_hours import OpeningHours

    # The library holds a map of time zones, and shows it only on the times that it returns.
    change = OpeningHours("10:00-12:00", coords=(latitude, longitude), auto_country=False).next_change()
    return getattr(change.tzinfo, "key", None) if change else None


@cache
def _countries() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines()
    return {cells[2]: cells[0] for line in lines if line[:1] != "#" and len(cells := line.split("\t")) > 2}
