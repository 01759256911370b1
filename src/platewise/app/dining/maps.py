"""What a map shows beneath its pins: every restaurant in view, and tiles if a server is set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from platewise.app.dining.index import current_index
from platewise.app.installation import Installation
from platewise.dining.geography import Point
from platewise.dining.maps import View
from platewise.dining.places import tidy
from platewise.errors import PlatewiseError

TILE_SERVER, TILE_CREDIT = "tile_server", "tile_credit"
_TEMPLATE = re.compile(
    r"(https?://[a-z0-9.-]+(?::\d{1,5})?)/(?=.*\{z\})(?=.*\{x\})(?=.*\{y\})[!-~]{1,500}", re.I | re.A
)


@dataclass(frozen=True, slots=True)
class Map:
    view: View
    dots: list[list[int]]
    #: Some dots may be OpenStreetMap's, which asks for credit.
    from_osm: bool
    tiles: list[tuple[str, float, float, float]]
    #: The one outside host that the page must be allowed to load from.
    tile_origin: str | None
    credit: str


def map_around(installation: Installation, points: Sequence[Point], zoom: int = 0) -> Map | None:
    index = current_index(installation)
    if not points and not (points := [centre] if (centre := index.centre()) else []):
        return None
    view = View.fitting(points, zoom)
    dots = view.dots(index.columns["latitude"][index.current], index.columns["longitude"][index.current])
    from_osm = bool(index.columns["from_osm"][index.current].any())
    template, credit = tile_server(installation)
    if server := _TEMPLATE.fullmatch(template):
        return Map(view, dots, from_osm, list(view.tiles(template)), server[1], credit)
    return Map(view, dots, from_osm, [], None, "")


def tile_server(installation: Installation) -> tuple[str, str]:
    """Its address and the credit that it asks for."""
    return installation.setting(TILE_SERVER, ""), installation.setting(TILE_CREDIT, "")


def set_tile_server(installation: Installation, template: str, credit: str = "") -> None:
    """For the installation's owner only. With "" maps load nothing from outside."""
    if (template := template.strip()) and not _TEMPLATE.fullmatch(template):
        raise PlatewiseError("Write the tile server like https://tiles.example.org/{z}/{x}/{y}.png.")
    installation.set_setting(TILE_SERVER, template)
    installation.set_setting(TILE_CREDIT, tidy(credit))
