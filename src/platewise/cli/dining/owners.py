"""Commands for somebody who runs a restaurant."""

from pathlib import Path
from typing import Annotated, Any

import typer

from platewise.cli.dining.options import Country, RestaurantId
from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import console, print_json, say, table

commands = typer.Typer()

PANEL = "For owners"
Text = Annotated[str | None, typer.Option()]
Words = Annotated[list[str] | None, typer.Option(help='Repeatable. Replaces the list; "" empties it.')]


@commands.command(rich_help_panel=PANEL)
def claim(restaurant: RestaurantId) -> None:
    """Manage a restaurant. The command line is the installation's owner's, so this needs no approval."""
    from platewise.app.dining.claims import claim_restaurant, decide_claim

    kitchen = open_kitchen()
    made = claim_restaurant(kitchen, restaurant)
    decide_claim(kitchen.installation, kitchen.household_id, restaurant, approve=True)
    say(f"You manage {made.restaurant}.")


@commands.command(rich_help_panel=PANEL)
def claims(
    approve: Annotated[tuple[int, int] | None, typer.Option(metavar="RESTAURANT HOUSEHOLD")] = None,
    refuse: Annotated[tuple[int, int] | None, typer.Option(metavar="RESTAURANT HOUSEHOLD")] = None,
    json: Json = False,
) -> None:
    """List who manages which restaurant or asks to, and approve or refuse it."""
    from platewise.app.dining.claims import all_claims, decide_claim

    installation = open_kitchen().installation
    for pair, decision in (approve, True), (refuse, False):
        if pair:
            decide_claim(installation, pair[1], pair[0], approve=decision)
    found = all_claims(installation)
    if json:
        return print_json(found)
    rows = (
        (
            f"{c.restaurant_id} {c.restaurant}",
            f"{c.household_id} {c.household}",
            "approved" if c.approved else "waiting",
            c.note,
        )
        for c in found
    )
    return console().print(table(("Restaurant", "Household", "State", "Note"), rows))


@commands.command(rich_help_panel=PANEL)
def edit(
    restaurant: RestaurantId,
    name: Text = None,
    address: Text = None,
    city: Text = None,
    at: Annotated[str | None, typer.Option(metavar="LAT,LON")] = None,
    hours: Annotated[str | None, typer.Option(help='Such as "Mo-Fr 11:00-22:00; Sa 17:00-23:00".')] = None,
    price: Annotated[int | None, typer.Option(help="From 1, for cheap, to 4.")] = None,
    cuisine: Words = None,
    diet: Words = None,
    feature: Words = None,
    website: Text = None,
    timezone: Text = None,
    country: Country = None,
) -> None:
    """Change your restaurant's details. Imports leave it alone from then on."""
    from platewise.app.dining.managing import change_restaurant
    from platewise.app.dining.search import locate

    kitchen = open_kitchen()
    changes = _given(name=name, address=address, city=city, hours=hours, price=price, website=website)
    changes |= _given(cuisines=cuisine, diets=diet, features=feature, timezone=timezone, country=country)
    if point := locate(kitchen, at or ""):
        changes |= point._asdict()
    say(f"Saved {change_restaurant(kitchen, restaurant, may_move=True, **changes).place.name}.")


@commands.command(rich_help_panel=PANEL)
def dish(
    restaurant: RestaurantId,
    name: str,
    description: Text = None,
    price: Annotated[float | None, typer.Option()] = None,
    allergen: Words = None,
    diet: Words = None,
    recipe: Annotated[
        str | None, typer.Option(help='Take its figures from this recipe id; "" undoes it.')
    ] = None,
    ingredients: Annotated[
        Path | None, typer.Option(help="Or from this file, one ingredient a line.")
    ] = None,
    portions: Annotated[float, typer.Option(help="How many the ingredients make.")] = 1,
    remove: Annotated[bool, typer.Option("--remove", help="Take it off the menu.")] = False,
) -> None:
    """Add or change a dish, declare its allergens, or replace its estimate with its recipe."""
    from platewise.app.dining import managing
    from platewise.dining.places import name_key
    from platewise.errors import NotFoundError
    from platewise.formats.sources import Source

    kitchen = open_kitchen()
    _, menu = managing.managed_menu(kitchen, restaurant)
    dish_id = next((stored.id for stored in menu if name_key(stored.dish.name) == name_key(name)), None)
    if remove:
        if dish_id is None:
            raise NotFoundError(f"{name} is not on the menu. `platewise dining show {restaurant}` lists it.")
        managing.remove_dish(kitchen, restaurant, dish_id)
        return say(f"Removed {name}.")
    changes = _given(
        name=None if dish_id else name, description=description, price=price, allergens=allergen, diets=diet
    )
    if ingredients:
        changes["recipe"] = managing.recipe_of_lines(
            kitchen, Source.of_path(ingredients).text().splitlines(), portions
        )
    elif recipe is not None:
        changes["recipe"] = managing.recipe_of_cookbook(kitchen, recipe) if recipe else None
    return say(f"Saved {managing.save_dish(kitchen, restaurant, dish_id, **changes).dish.name}.")


@commands.command(rich_help_panel=PANEL)
def insights(restaurant: RestaurantId, json: Json = False) -> None:
    """Show trends nearby, searches that no menu meets, and when, where and who people search."""
    from platewise.app.dining.insights import insights as insights_of

    found = insights_of(open_kitchen(), restaurant)
    if json:
        return print_json([found])
    for panel in found.trends:
        moves = ", ".join(f"{move.topic} {move.in_words}" for move in panel.movements)
        otherwise = "none beyond chance" if panel.tested else "too little data"
        say(f"Trends in {panel.source}: {moves or otherwise}")
    say("\nPeople who searched nearby in the last 28 days. Groups under five are hidden.")
    panels = {
        "Searched for": found.topics,
        "Met by no menu": found.unmet,
        "Days": found.weekdays,
        "Times": found.day_parts,
        "Squares": {f"{s.latitude:.3f},{s.longitude:.3f}": s.people for s in found.where},
        "Ages": found.ages,
        "Eating": found.parties,
    }
    for title, groups in panels.items():
        listed = ", ".join(f"{name} {people}+" for name, people in groups.items())
        say(f"{title}: {listed or 'too little data'}")
    return None


def _given(**options: Any) -> dict[str, Any]:
    return {
        name: tuple(filter(None, value)) if isinstance(value, list) else value
        for name, value in options.items()
        if value is not None
    }
