"""Commands that look after the installation."""

from pathlib import Path
from typing import Annotated

import typer

from platewise.cli.options import Json
from platewise.cli.output import note, print_json, say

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


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")], json: Json = False) -> None:
    """Save the whole installation, photos too, as one file. The server may keep running."""
    from platewise.app.backups import back_up
    from platewise.app.installation import Installation

    _report("Saved", file, back_up(Installation(), file), json)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace this installation's data, saving it first.")
    ] = False,
    json: Json = False,
) -> None:
    """Bring back a backup, into SQLite or PostgreSQL."""
    from platewise.app import backups
    from platewise.app.installation import Installation

    counts, saved = backups.restore(Installation(), file, replace=replace)
    if saved:
        note(f"The data that was here is saved in {saved}.")
    _report("Restored", file, counts, json)


@commands.command()
def doctor(
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="First rebuild the catalogue and indexes.")
    ] = False,
    json: Json = False,
) -> None:
    """Check the installation, and say how to mend what is wrong."""
    from platewise.app.doctor import examine

    sound = True
    for finding in examine(rebuild=rebuild):
        sound &= finding.ok
        if json:
            print_json([finding])
        else:
            say(f"{'ok' if finding.ok else 'FAULT':6}{finding.check}: {finding.message}")
    raise typer.Exit(0 if sound else 1)


def _report(verb: str, file: Path, counts: dict[str, int], json: bool) -> None:
    if json:
        print_json([{"file": str(file), "rows": counts}])
    else:
        say(f"{verb} {file}: {counts['recipes']:,} recipes, {sum(counts.values()):,} rows in all.")
