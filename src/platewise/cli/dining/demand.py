"""Commands that turn sales into forecasts and prep sheets."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.dining.options import (
    Column,
    Country,
    Days,
    DishColumns,
    RestaurantId,
    ShortageCost,
    WasteCost,
    headers,
)
from platewise.cli.dining.owners import PANEL
from platewise.cli.options import Json, Yes, open_kitchen
from platewise.cli.output import console, note, print_json, say, table

if TYPE_CHECKING:
    from platewise.app.dining.demand import Outlook

commands = typer.Typer()

_INTERVAL_ROWS = {"expected": "value", "80% from": "low", "80% to": "high"}

Till = Annotated[Path, typer.Argument(help="A till log or daily counts: CSV, xlsx or JSON Lines.")]
Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE")]
Ranges = Annotated[bool, typer.Option("--intervals", help="Show expected demand and its 80% interval too.")]


@commands.command(rich_help_panel=PANEL)
def prep(
    file: Till,
    days: Days = 7,
    start: Day = None,
    country: Country = None,
    waste_cost: WasteCost = 1.0,
    shortage_cost: ShortageCost = 2.0,
    intervals: Ranges = False,
    column: Column = None,
    dish: DishColumns = None,
    json: Json = False,
) -> None:
    """Print how much of each dish to prepare this week, from a till file alone. Nothing is stored."""
    from platewise.app.dining.demand import Wanted, outlook_of_file
    from platewise.dining.forecast.predict import Costs
    from platewise.formats.sources import Source

    wanted = Wanted(days, start.date() if start else None, Costs(waste_cost, shortage_cost), country)
    _show(outlook_of_file(Source.of_path(file), wanted, headers(column), dish or ()), intervals, json)


@commands.command(rich_help_panel=PANEL)
def upload(
    restaurant: RestaurantId, file: Till, column: Column = None, dish: DishColumns = None, json: Json = False
) -> None:
    """Add sales to your restaurant. Files may overlap."""
    from platewise.app.dining.demand import upload_sales
    from platewise.formats.sources import Source

    done = upload_sales(open_kitchen(), restaurant, Source.of_path(file), headers(column), dish or ())
    for text in done.notes:
        note(text)
    print_json([done]) if json else say(str(done))


@commands.command(rich_help_panel=PANEL)
def demand(
    restaurant: RestaurantId,
    days: Days = 7,
    start: Day = None,
    waste_cost: WasteCost = 1.0,
    shortage_cost: ShortageCost = 2.0,
    intervals: Ranges = False,
    json: Json = False,
) -> None:
    """Forecast your restaurant's guests and dishes from its uploaded sales, with a backtest."""
    from platewise.app.dining.demand import Wanted, restaurant_outlook
    from platewise.dining.forecast.predict import Costs

    wanted = Wanted(days, start.date() if start else None, Costs(waste_cost, shortage_cost), backtest=True)
    outlook = restaurant_outlook(open_kitchen(), restaurant, wanted)
    _show(outlook, intervals, json)
    if outlook.series and not json:
        say(outlook.backtest_in_words)


@commands.command(rich_help_panel=PANEL)
def delete_sales(restaurant: RestaurantId, first: Day = None, last: Day = None, yes: Yes = False) -> None:
    """Delete your uploaded sales, or those from --first to --last."""
    from platewise.app.dining.demand import delete_sales as delete

    if not yes:
        typer.confirm("Delete these sales for good?", abort=True)
    count = delete(open_kitchen(), restaurant, first.date() if first else None, last.date() if last else None)
    say(f"Deleted {count:,} entries.")


def _show(outlook: "Outlook", intervals: bool, json: bool) -> None:
    for text in outlook.notes:
        note(text)
    if json:
        return print_json(outlook.series)
    rows = []
    for series in outlook.sheet:
        rows.append((series.name, *("–" if n is None else n for n in series.amounts), series.total))
        for label, field in _INTERVAL_ROWS.items() if intervals else ():
            figures = ("" if day.usually_closed else round(getattr(day, field)) for day in series.days)
            rows.append((f"  {label}", *figures, ""))
    if rows:
        columns = (*(f"{day:%a}\n{day.day}" for day in outlook.dates), "Total")
        say(f"Prep sheet from {outlook.dates[0]}. Meant to be enough on {outlook.service_level:.0%} of days.")
        console().print(table(("", *columns), rows, right=columns))
        say("– is a day when it is usually closed or off the menu.")
    for title, names in outlook.left_out.items():
        say(f"{title}: {', '.join(names)}.")
    return None
