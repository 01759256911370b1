"""Commands that estimate from a file and store nothing."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from platewise.cli.dining.options import Column, Country, Days, ShortageCost, WasteCost, headers
from platewise.cli.options import Json
from platewise.cli.output import console, note, print_json, say, table

commands = typer.Typer()

PANEL = "Estimates from a file"
Counts = Annotated[
    Path, typer.Argument(help="A table of series, date and value; closed and sold_out are optional.")
]


@commands.command(rich_help_panel=PANEL)
def sentiment(
    file: Annotated[Path, typer.Argument(help="A table with a text column, in English.")],
    large: Annotated[
        bool, typer.Option("--large", help="Add Flan-T5: better, far slower, a 1 GB download.")
    ] = False,
    model_folder: Annotated[Path | None, typer.Option(help="Load the large model from this folder.")] = None,
    column: Column = None,
    json: Json = False,
) -> None:
    """Score reviews from -1 to 1, overall and on food, service, price and ambience."""
    from platewise.app.dining.estimates import sentiment_of_file

    reviews = sentiment_of_file(file, headers(column), large=large, model_folder=model_folder)
    if json:
        return print_json(reviews)
    scores = ("Score", "Food", "Service", "Price", "Ambience")
    rows = (
        (r["text"], _shown(r["score"], "+.2f"), *(_shown(s, "+.2f") or "" for s in r["aspects"].values()))
        for r in reviews
    )
    return console().print(table(("Review", *scores), rows, right=scores))


@commands.command(rich_help_panel=PANEL)
def forecast(
    file: Counts,
    days: Days = 14,
    country: Country = None,
    waste_cost: WasteCost = 1.0,
    shortage_cost: ShortageCost = 2.0,
    column: Column = None,
    json: Json = False,
) -> None:
    """Forecast each series from its own last date, with an 80% interval and an amount to prepare."""
    from platewise.app.dining.estimates import forecast_of_file
    from platewise.dining.forecast.predict import Costs

    found = forecast_of_file(
        file, headers(column), days=days, country=country, costs=Costs(waste_cost, shortage_cost)
    )
    for series, reason in {day["series"]: day["note"] for day in found if day["note"]}.items():
        note(f"{series}: {reason}")
    if not country and (guessed := sorted({day["country"] for day in found if day["country"]})):
        note(f"Using the public holidays of {' or '.join(guessed)}, which the data follows. See --country.")
    if json:
        print_json(found)
    elif rows := [_forecast_row(day) for day in found if not day["note"]]:
        figures = ("Expected", "80% interval", "Prepare")
        console().print(table(("Series", "Day", *figures, ""), rows, right=figures))


def _forecast_row(day: Mapping[str, Any]) -> tuple[object, ...]:
    remark = "usually closed" if day["usually_closed"] else "holiday" if day["holiday"] else ""
    interval = f"{day['low']:.0f} to {day['high']:.0f}"
    return (
        day["series"],
        f"{day['date']:%a %Y-%m-%d}",
        f"{day['value']:.0f}",
        interval,
        day["prepare"],
        remark,
    )


@commands.command(rich_help_panel=PANEL)
def backtest(
    file: Counts, days: Days = 14, country: Country = None, column: Column = None, json: Json = False
) -> None:
    """Forecast the last four stretches of each series, and compare with the eight-week weekday mean."""
    from platewise.app.dining.estimates import backtest_of_file

    results = backtest_of_file(file, headers(column), days=days, country=country)
    if json:
        return print_json(results)
    formats = {"days": "d", "error": ".1f", "baseline_error": ".1f", "error_ratio": ".2f", "coverage": ".0%"}
    figures = ("Days", "Error", "Baseline's", "Ratio", "In interval")
    rows = ((r["series"], *(_shown(r[field], style) for field, style in formats.items())) for r in results)
    console().print(table(("Series", *figures), rows, right=figures))
    return say("A ratio below 1 beats the baseline. ? is too little data.")


@commands.command(rich_help_panel=PANEL)
def dishes(
    file: Annotated[Path, typer.Argument(help="A table of name and, optionally, description.")],
    column: Column = None,
    json: Json = False,
) -> None:
    """Estimate dishes' nutrients, traffic lights and likely allergens from their names."""
    from platewise.app.dining.estimates import dishes_of_file

    found = dishes_of_file(file, headers(column))
    if json:
        return print_json(found)
    columns = ("Dish", "FSA", "Fat", "Saturates", "Sugars", "Salt", "Likely allergens")
    console().print(table(columns, map(_dish_row, found), right=["FSA"]))
    return say("Estimates per 100 g, from the words alone. Any dish may hold allergens that are not listed.")


def _dish_row(dish: Mapping[str, Any]) -> tuple[object, ...]:
    allergens = ", ".join(dish["likely_allergens"]).replace("_", " ")
    return dish["name"], dish["fsa"], *lights_in_colour(dish["lights"]), allergens or None


def lights_in_colour(lights: Mapping[str, str | None] | None) -> list[object]:
    from rich.text import Text

    colours = lights.values() if lights else [None] * 4
    return [light and Text(light, style="yellow" if light == "amber" else light) for light in colours]


def _shown(number: float | None, style: str) -> str | None:
    return None if number is None else format(number, style)
