"""Commands that bring restaurants in and take them out."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from platewise.cli.dining.options import Column, Country, RestaurantId, headers
from platewise.cli.options import Json, Yes, open_kitchen
from platewise.cli.output import note, print_json, say

commands = typer.Typer()

PANEL = "Data"
SHOWN_NOTES = 10


class Kind(StrEnum):
    RESTAURANTS = "restaurants"
    MENUS = "menus"
    REVIEWS = "reviews"
    POSTS = "posts"


@commands.command("import", rich_help_panel=PANEL)
def import_file(
    kind: Kind,
    file: Annotated[Path, typer.Argument(help="CSV, xlsx or JSON Lines; for restaurants GeoJSON too.")],
    column: Column = None,
    restaurant: Annotated[int | None, typer.Option(help="Every row is about this restaurant.")] = None,
    scale: Annotated[tuple[float, float], typer.Option(help="The lowest and highest rating.")] = (1, 5),
    timezone: Annotated[
        str | None, typer.Option(help="For restaurants; by default their position's.")
    ] = None,
    country: Country = None,
    city: Annotated[str, typer.Option(help="For restaurants whose rows name no town.")] = "",
    json: Json = False,
) -> None:
    """Import restaurants, menus, reviews or posts. Importing a file again changes nothing."""
    from platewise.app.dining import importing
    from platewise.formats.sources import Source

    options = importing.Options(headers(column), restaurant, scale, timezone, country, city)
    summary = importing.import_file(open_kitchen().installation, kind.value, Source.of_path(file), options)
    if json:
        return print_json([summary])
    for text in summary.notes[:SHOWN_NOTES]:
        note(text)
    if len(summary.notes) > SHOWN_NOTES:
        note(f"There are {len(summary.notes) - SHOWN_NOTES:,} more such notes. --json lists all.")
    return say(f"{kind.capitalize()}: {summary}")


@commands.command(rich_help_panel=PANEL)
def demo(remove: Annotated[bool, typer.Option("--remove", help="Take the town out again.")] = False) -> None:
    """Load Exampleton, a small made-up town with menus, reviews, sales and searches."""
    from platewise.app.dining.demo import load_demo, remove_demo

    kitchen = open_kitchen()
    if remove:
        return say(f"Removed {remove_demo(kitchen.installation)} made-up restaurants.")
    own = load_demo(kitchen)
    return say(
        f"Loaded Exampleton. All of it is made up, and you manage its restaurant {own}. Try:\n"
        "  platewise dining search ramen --near Exampleton\n"
        f"  platewise dining demand {own}\n"
        f"  platewise dining insights {own}\n"
        "`platewise dining demo --remove` takes it out again."
    )


@commands.command(rich_help_panel=PANEL)
def add(
    name: str,
    at: Annotated[str, typer.Option(metavar="LAT,LON", help="Its position, or a town that is known.")] = "",
) -> None:
    """Add one restaurant. Claim it to fill in the rest."""
    from platewise.app.dining.managing import add_restaurant
    from platewise.app.dining.search import locate
    from platewise.dining.places import Place

    kitchen = open_kitchen()
    place = Place(name, "", *(locate(kitchen, at) or (None, None)))
    say(f"Added restaurant {add_restaurant(kitchen.installation, place)}.")


@commands.command(rich_help_panel=PANEL)
def remove(restaurant: RestaurantId, yes: Yes = False) -> None:
    """Remove a restaurant with its menu, its reviews and all sales of it."""
    from platewise.app.dining.managing import remove_restaurant

    if not yes:
        typer.confirm(f"Remove restaurant {restaurant} with its menu, reviews and sales?", abort=True)
    say(f"Removed {remove_restaurant(open_kitchen().installation, restaurant).place.name}.")


@commands.command(rich_help_panel=PANEL)
def tiles(
    address: Annotated[str, typer.Argument(help='Such as https://tiles.example.org/{z}/{x}/{y}.png, or "".')],
    credit: Annotated[str, typer.Option(help="The credit that the server asks for.")] = "",
) -> None:
    """Draw maps on a tile server's pictures. The server then sees which areas people look at."""
    from platewise.app.dining.maps import set_tile_server

    set_tile_server(open_kitchen().installation, address, credit)
    say("Maps now use that server." if address else "Maps now load nothing from outside.")
