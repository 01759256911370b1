"""Options that the dining commands share."""

from typing import Annotated

import typer

from platewise.errors import PlatewiseError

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
    from platewise.formats.dining.columns import named_headers

    try:
        return named_headers(columns or ())
    except PlatewiseError as error:
        raise typer.BadParameter(str(error), param_hint="--column") from None
