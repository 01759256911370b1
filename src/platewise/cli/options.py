"""The options that several commands share, and the household that commands act for."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen

Json = Annotated[bool, typer.Option("--json", help="Write JSON Lines.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run the work on this Dask scheduler.")]
Avoid = Annotated[
    list[str] | None, typer.Option(metavar="ALLERGEN_OR_FOOD", help="Leave this out. Repeatable.")
]
Diet = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="pescatarian, vegetarian, vegan, no-pork or no-alcohol."),
]
Course = Annotated[
    str | None, typer.Option(help="main, side, appetizer, dessert, breakfast, drink or other.")
]
MaxMinutes = Annotated[int | None, typer.Option(min=1, help="The longest that a dish may take.")]


def open_kitchen() -> "Kitchen":
    from platewise.app.installation import Installation
    from platewise.app.kitchen import Kitchen

    return Kitchen.default(Installation())
