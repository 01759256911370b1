"""Drawing SVG: colours, rough shapes, and pieces of food that cast shadows.

Shadows are shapes and never filters, which are slow on phones and blurred in Safari.
"""

import colorsys
import math
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from string import Template
from typing import Any, NamedTuple

Point = tuple[float, float]

SHADOW = "#2c1404"
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Look(NamedTuple):
    #: A name in pieces.toml.
    piece: str
    colour: str
    #: How much of it there is, beside the other foods of a heap.
    weight: float = 1


class Area(NamedTuple):
    """An ellipse, or the rectangle around it. The picture's middle is (0, 0)."""

    x: float
    y: float
    rx: float
    ry: float
    square: bool = False

    def scaled(self, factor: float) -> "Area":
        return self._replace(rx=self.rx * factor, ry=self.ry * factor)


def disc(radius: float, x: float = 0, y: float = 0) -> Area:
    return Area(x, y, radius, radius)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(colour: str, share: float = 0.32) -> str:
    return mix(colour, "#fff8dc", share)


def darker(colour: str, share: float = 0.18) -> str:
    """Yellows turn towards red, as food does when it browns."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    hue -= 0.06 * share if 0.05 < hue < 0.18 else 0
    shaded = colorsys.hls_to_rgb(hue, light * (1 - share), min(saturation, 0.72))
    return "#" + bytes(round(part * 255) for part in shaded).hex()


def stained(colour: str, dye: str, share: float) -> str:
    """Rice and noodles take a sauce's hue but stay bright. A plain mix would make them grey or pink."""
    hue = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(dye[1:])))[0]
    hue = min(hue * 0.6 + 0.065, 0.125) if hue < 0.5 else 0.02
    bright = "#" + bytes(round(part * 255) for part in colorsys.hls_to_rgb(hue, 0.5, 0.85)).hex()
    return mix(colour, bright, share)


class Canvas:
    def __init__(self, seed: str) -> None:
        self.random = Random(seed)
        self._definitions: list[str] = []
        self._shapes: list[str] = []
        self._defined: dict[tuple[str, str], int] = {}

    def svg(self) -> str:
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-200 -150 400 300" width="400" height="300" '
            'fill="none" stroke-linecap="round" stroke-linejoin="round">'
            f"<defs>{''.join(self._definitions)}</defs>{''.join(self._shapes)}</svg>"
        )

    def add(self, markup: str) -> None:
        self._shapes.append(markup)

    def fill(self, path: str, paint: str, opacity: float = 1, lift: float = 0) -> None:
        """`lift` is how far above its ground the shape lies, which gives it a shadow."""
        for reach in (1, 0.5) if lift else ():
            move = f"translate({lift * reach * 0.6:.1f} {lift * reach:.1f})"
            self.add(f'<path d="{path}" fill="{SHADOW}" fill-opacity=".11" transform="{move}"/>')
        self.add(
            f'<path d="{path}" fill="{paint}"' + (f' fill-opacity="{opacity}"/>' if opacity < 1 else "/>")
        )

    def stroke(self, path: str, colour: str, width: float, opacity: float = 1) -> None:
        faint = f' stroke-opacity="{opacity}"' if opacity < 1 else ""
        self.add(f'<path d="{path}" stroke="{colour}" stroke-width="{width:g}"{faint}/>')

    def glow(
        self, middle: str, edge: str, start: float = 0.45, opacities: tuple[float, float] = (1, 1)
    ) -> str:
        """Return a paint that turns from `middle` to `edge`, lit from the upper left."""
        name = f"g{len(self._definitions)}"
        self._definitions.append(
            f'<radialGradient id="{name}" fx=".44" fy=".42">'
            f'<stop offset="{start}" stop-color="{middle}" stop-opacity="{opacities[0]}"/>'
            f'<stop offset="1" stop-color="{edge}" stop-opacity="{opacities[1]}"/></radialGradient>'
        )
        return f"url(#{name})"

    def blob(self, area: Area, roughness: float = 0.07, corners: int = 12) -> str:
        if area.square:
            return outline(area)
        reaches = [1 + self.random.uniform(-roughness, roughness) for _ in range(corners)]
        around = (polar(reach, 360 * n / corners) for n, reach in enumerate(reaches))
        points = [(area.x + x * area.rx, area.y + y * area.ry) for x, y in around]
        curves = [
            (f"{x:.0f} {y:.0f}", f"{(x + next_x) / 2:.1f} {(y + next_y) / 2:.1f}")
            for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True)
        ]
        return f"M{curves[-1][1]}" + "".join(f"Q{corner} {end}" for corner, end in curves) + "z"

    def spots(self, area: Area, count: int) -> list[Point]:
        """Spread points evenly but not regularly, the outermost first, so that later ones pile on top."""
        shake, start = self.random.uniform, self.random.uniform(0, 7)
        points = []
        for n in reversed(range(count)):
            reach, angle = math.sqrt((n + 0.4) / count), start + n * _GOLDEN_ANGLE
            x, y = math.cos(angle), math.sin(angle)
            if area.square:
                reach /= max(abs(x), abs(y)) ** 0.85
            slack = 0.3 / math.sqrt(count)
            x, y = x * reach + shake(-slack, slack), y * reach + shake(-slack, slack)
            points.append((area.x + x * area.rx, area.y + y * area.ry))
        return points

    def put(self, look: Look, at: Point, scale: float = 1, turn: float | None = None) -> None:
        number = self._define(look)
        turn = self.random.uniform(0, 360) if turn is None else turn
        pose = f"rotate({turn:.0f})scale({scale:.2f})"
        drop = 1 + size_of(look) * scale / 12
        self.add(
            f'<use href="#s{number}" transform="translate({at[0] + drop / 2:.1f} {at[1] + drop:.1f}){pose}"/>'
            f'<use href="#p{number}" transform="translate({at[0]:.1f} {at[1]:.1f}){pose}"/>'
        )

    def heap(self, looks: Sequence[Look], area: Area, cover: float = 1, scale: float = 1) -> None:
        """Strew pieces over about `cover` of an area, each food by its weight and at least once."""
        if not looks:
            return
        whole = sum(look.weight for look in looks)
        room = cover * area.rx * area.ry * (1.27 if area.square else 1) / whole
        pieces = [
            look
            for look in looks
            for _ in range(max(1, round(room * look.weight / (size_of(look) * scale) ** 2)))
        ]
        self.random.shuffle(pieces)
        placed = zip(pieces, self.spots(area, len(pieces)), strict=True)
        # The food that comes first names the dish, so it lies on top, unless it would bury the rest.
        for look, at in sorted(placed, key=lambda pair: pair[0] == looks[0] and cover < 1):
            self.put(look, at, scale * self.random.uniform(0.88, 1.12))

    def specks(
        self, area: Area, count: int, colour: str, width: float, length: float = 0.1, opacity: float = 1
    ) -> None:
        dashes = (
            "M{:.0f} {:.0f}l{:.1f} {:.1f}".format(*at, *polar(length, self.random.uniform(0, 360)))
            for at in self.spots(area, count)
        )
        self.stroke("".join(dashes), colour, width, opacity)

    def _define(self, look: Look) -> int:
        if look[:2] not in self._defined:
            number = self._defined[look[:2]] = len(self._defined)
            piece, colour = data("pieces")[look.piece], look.colour
            detail = Template(piece["detail"]).substitute(
                c=colour,
                light=lighter(colour),
                pale=lighter(colour, 0.72),
                dark=darker(colour),
                deep=darker(colour, 0.42),
            )
            self._definitions.append(
                f'<path id="s{number}" d="{piece["outline"]}" fill="{SHADOW}" fill-opacity=".24"/>'
                f'<g id="p{number}"><path d="{piece["outline"]}" fill="{colour}"/>{detail}</g>'
            )
        return self._defined[look[:2]]


def size_of(look: Look) -> float:
    return float(data("pieces")[look.piece]["size"])


def outline(area: Area, corner: float = 20) -> str:
    x, y, rx, ry, square = area
    if not square:
        arc = f"a{rx:.1f} {ry:.1f} 0 1 0"
        return f"M{x - rx:.1f} {y:.1f}{arc} {2 * rx:.1f} 0{arc} {-2 * rx:.1f} 0z"
    across, down, c = 2 * (rx - corner), 2 * (ry - corner), corner
    return (
        f"M{x - rx + c:.0f} {y - ry:.0f}h{across:.0f}q{c} 0 {c} {c}v{down:.0f}q0 {c} {-c} {c}"
        f"h{-across:.0f}q{-c} 0 {-c} {-c}v{-down:.0f}q0 {-c} {c} {-c}z"
    )
