"""Options that the dining commands share."""

from typing import Annotated

import typer

Column = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=HEADER", help="Read the column NAME from the file's HEADER. Repeatable."),
]
Country = Annotated[
    str | None, typer.Option(metavar="CODE", help="Use its public holidays: DK, GB-SCT, DE-BW.")
]
Days = Annotated[int, typer.Option(min=1, help="How many days ahead.")]
WasteCost = Annotated[float, typer.Option(help="The cost of a portion thrown away.")]
ShortageCost = Annotated[float, typer.Option(help="The cost of a portion asked for and missing.")]
RestaurantId = Annotated[int, typer.Argument(metavar="RESTAURANT", help="Its number, as search shows it.")]
DishColumns = Annotated[
    list[str] | None,
    typer.Option("--dish", metavar="HEADER", help="Where each dish has a column, read this one. Repeatable."),
]


def headers(columns: list[str] | None) -> dict[str, str]:
    pairs = [column.partition("=") for column in columns or ()]
    if not all(name and header for name, _, header in pairs):
        raise typer.BadParameter("write NAME=HEADER, such as date=Dato", param_hint="--column")
    return {name.strip().lower(): header for name, _, header in pairs}
