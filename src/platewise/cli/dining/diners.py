"""Commands for somebody who wants to eat out."""

from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.dining.estimates import lights_in_colour
from platewise.cli.dining.options import RestaurantId
from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import console, note, print_json, say, table

if TYPE_CHECKING:
    from platewise.app.dining.search import MenuEntry

commands = typer.Typer()

PANEL = "For diners"
_OPEN = {True: "open now", False: "closed now", None: "hours unknown"}
_CREDIT = "Places © OpenStreetMap contributors (ODbL)."


@commands.command(rich_help_panel=PANEL)
def search(
    words: Annotated[
        list[str] | None, typer.Argument(help="A cuisine, a dish, an occasion or a name.")
    ] = None,
    near: Annotated[str, typer.Option(metavar="LAT,LON", help="Where you are, or a town's name.")] = "",
    within: Annotated[float | None, typer.Option(metavar="KM", help="No further than this.")] = None,
    open_now: Annotated[bool, typer.Option("--open", help="Only those known to be open now.")] = False,
    max_price: Annotated[int | None, typer.Option(help="From 1, for cheap, to 4.")] = None,
    diet: Annotated[
        list[str] | None, typer.Option(help="vegetarian, vegan, halal, kosher or gluten-free. Repeatable.")
    ] = None,
    healthy: Annotated[bool, typer.Option("--healthy", help="Only those with a healthier dish.")] = False,
    limit: Annotated[int, typer.Option("--limit", "-k", help="How many to show.")] = 10,
    json: Json = False,
) -> None:
    """Find restaurants, ranked by match, distance, reviews and your taste."""
    from platewise.app.dining.search import find_restaurants, locate
    from platewise.app.dining.searches import record_search
    from platewise.dining.search.query import Search

    kitchen = open_kitchen()
    diets = tuple(name.lower() for name in diet or ())
    asked = Search(
        " ".join(words or ()), locate(kitchen, near), within, open_now, max_price, diets, healthy, 0, limit
    )
    results = find_restaurants(kitchen, asked)
    record_search(kitchen, asked, results)
    for text in results.notes:
        note(text)
    if json:
        return print_json(results.restaurants)
    for found in results.restaurants:
        say(f"{found.id:>5}  {found.place.name}{' (made up)' * found.demo}, {_OPEN[found.open_now]}")
        for line in filter(None, (" · ".join(found.why), found.allergy_warning)):
            say(f"       {line}")
    if not results.total:
        return say(
            "No restaurant matches. Ease the filters, or add places with `platewise dining import` or `demo`."
        )
    credit = _CREDIT * any(found.place.from_osm for found in results.restaurants)
    return say(f"{len(results.restaurants)} of {results.total:,}. {credit}".strip())


@commands.command(rich_help_panel=PANEL)
def show(restaurant: RestaurantId, json: Json = False) -> None:
    """Show a restaurant: its hours, what reviews say, and its dishes."""
    from platewise.app.dining.search import view_restaurant

    view = view_restaurant(open_kitchen(), restaurant)
    if json:
        return print_json([view])
    place = view.place
    say(f"{place.name}{' (made up)' * view.demo}, {_OPEN[view.open_now]}")
    details = (place.address, place.city), (*place.cuisines, *place.diets), (place.hours,), (place.website,)
    for parts in filter(any, details):
        say(", ".join(filter(None, parts)))
    say("")
    for aspect, opinion in view.sentiment.items():
        say(f"{aspect.capitalize():<9} {opinion.verdict or 'too few reviews'} ({opinion.reviews:,})")
    if view.menu:
        columns = ("No.", "Dish", "Figures", "Fat", "Saturates", "Sugars", "Salt", "Allergens")
        say("")
        console().print(table(columns, map(_dish_row, view.menu), right=["No."]))
        say("Any dish may hold allergens that are not listed.")
    if view.household_avoids:
        say(f"Ask the restaurant about {', '.join(view.household_avoids)}.")
    return say(_CREDIT) if place.from_osm else None


def _dish_row(dish: "MenuEntry") -> tuple[object, ...]:
    facts = dish.facts
    lists = ("YOU AVOID", dish.warnings), ("contains", facts.allergens), ("likely", facts.likely_allergens)
    allergens = "; ".join(f"{label} {', '.join(names)}".replace("_", " ") for label, names in lists if names)
    source = "estimate" if facts.estimated else "recipe"
    return dish.id, dish.name, source, *lights_in_colour(facts.lights), allergens or None


@commands.command(rich_help_panel=PANEL)
def privacy(
    count: Annotated[bool | None, typer.Option(help="Whether your searches count in owners' panels.")] = None,
    age: Annotated[
        str | None, typer.Option(help='Share an age band such as "25 to 34", or "" for none.')
    ] = None,
    party: Annotated[str | None, typer.Option(help='Share how you eat out, such as "alone", or "".')] = None,
    json: Json = False,
) -> None:
    """Show or change what owners may learn from your searches."""
    from dataclasses import replace

    from platewise.app.dining.searches import get_sharing, set_sharing
    from platewise.dining.audience import KEEP_DAYS

    kitchen = open_kitchen()
    old = get_sharing(kitchen)
    new = replace(
        old,
        counted=old.counted if count is None else count,
        age=old.age if age is None else age or None,
        party=old.party if party is None else party or None,
    )
    if new != old:
        set_sharing(kitchen, new)
    if json:
        return print_json([new])
    if not new.counted:
        return say("Your searches are not kept.")
    shared = ", ".join(filter(None, (new.age, new.party))) or "nothing"
    return say(f"Searches are kept for {KEEP_DAYS} days under a pseudonym. About you they say: {shared}.")
