"""A Web Mercator view of some points, for maps that are drawn from the data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import atan, cos, degrees, floor, log2, pi, radians, sinh
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from platewise.dining.geography import EARTH_KM, Point

WIDTH, HEIGHT = 480, 400
TILE = 256
_MARGIN = 36
_CLOSEST_FIT, _CLOSEST = 15, 18


@dataclass(frozen=True, slots=True)
class View:
    #: The width of the whole world, and the view's top left corner on it, in the view's units.
    world: float
    left: float
    top: float

    @classmethod
    def fitting(cls, points: Sequence[Point], zoom: int = 0) -> Self:
        """`zoom` doubles the scale that many times."""
        across, down = _mercator(*zip(*points, strict=True))
        spans = np.ptp(across) / (WIDTH - 2 * _MARGIN), np.ptp(down) / (HEIGHT - 2 * _MARGIN)
        world = 1 / max(*spans, 1 / (TILE * 2**_CLOSEST_FIT)) * 2.0**zoom
        world = float(min(max(world, WIDTH), TILE * 2**_CLOSEST))
        x, y = (float(axis.min() + axis.max()) / 2 * world for axis in (across, down))
        return cls(world, x - WIDTH / 2, y - HEIGHT / 2)

    def at(self, latitude: float, longitude: float) -> tuple[float, float]:
        x, y = self._positions([latitude], [longitude])[0].round(1).tolist()
        return x, y

    def dots(self, latitudes: ArrayLike, longitudes: ArrayLike) -> list[list[int]]:
        """Those in view. Dots that would cover each other are one."""
        found = self._positions(latitudes, longitudes)
        inside = found[((found >= 0) & (found <= (WIDTH, HEIGHT))).all(axis=1)]
        step = 2 if len(inside) < 2000 else 8
        cells = np.unique((inside // step).astype(np.int64) @ (1, WIDTH))
        dots: list[list[int]] = (np.column_stack([cells % WIDTH, cells // WIDTH]) * step + step // 2).tolist()
        return dots

    def scale(self) -> tuple[float, float]:
        """A round number of kilometres, and its length."""
        latitude = degrees(atan(sinh(pi * (1 - 2 * (self.top + HEIGHT / 2) / self.world))))
        per_km = self.world / (2 * pi * EARTH_KM * cos(radians(latitude)))
        rounds = [digit * 10.0**power for power in range(-2, 4) for digit in (1, 2, 5)]
        km = max((km for km in rounds if km * per_km <= WIDTH / 4), default=rounds[0])
        return km, km * per_km

    def tiles(self, template: str) -> Iterator[tuple[str, float, float, float]]:
        """The address, left, top and side of each tile that the view needs."""
        level = round(log2(self.world / TILE))
        count = 2**level
        side = self.world / count
        for row in range(max(floor(self.top / side), 0), min(floor((self.top + HEIGHT) / side) + 1, count)):
            for column in range(floor(self.left / side), floor((self.left + WIDTH) / side) + 1):
                address = template
                for name, value in ("{z}", level), ("{x}", column % count), ("{y}", row):
                    address = address.replace(name, str(value))
                yield address, column * side - self.left, row * side - self.top, side

    def _positions(self, latitudes: ArrayLike, longitudes: ArrayLike) -> NDArray[Any]:
        return np.asarray(
            np.column_stack(_mercator(latitudes, longitudes)) * self.world - (self.left, self.top)
        )


def _mercator(latitudes: ArrayLike, longitudes: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    north = np.radians(np.clip(latitudes, -85, 85))
    return np.add(longitudes, 180) / 360, (1 - np.arcsinh(np.tan(north)) / pi) / 2
