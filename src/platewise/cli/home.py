"""Commands that look after the installation."""

from typing import Annotated

import typer

from platewise.cli.options import Json
from platewise.cli.output import note

commands = typer.Typer()


@commands.command()
def init(
    empty: Annotated[bool, typer.Option("--empty", help="Leave out the starter cookbook.")] = False,
    json: Json = False,
) -> None:
    """Create the home folder. Any other command does this too, when it must."""
    from platewise.app.installation import Installation

    installation = Installation(empty=empty)
    if installation.created:
        note(
            f"Created {installation.home}"
            + (", with no recipes." if empty else ", with the starter cookbook.")
        )
    else:
        note(f"{installation.home} is set up already. Nothing was changed.")
