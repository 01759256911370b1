"""The command that writes recipe files."""

from pathlib import Path
from typing import Annotated

import typer

from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import print_json, progress_bar, say

commands = typer.Typer()


@commands.command()
def export(
    file: Annotated[Path, typer.Argument(help="The file to write, such as recipes.json.")],
    recipes: Annotated[
        list[str] | None, typer.Argument(metavar="[RECIPE]...", help="Recipe ids. The default is all.")
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="json, jsonl, csv, paprika, nextcloud, cooklang or markdown, if the name does not show it.",
        ),
    ] = None,
    own: Annotated[bool, typer.Option("--own", help="Leave out the shared library.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the file if it exists.")] = False,
    json: Json = False,
) -> None:
    """Write recipes, with photos and your ratings, for other programs. Mealie and Tandoor read paprika."""
    from platewise.app.exporting import export_to_path

    with progress_bar() as progress:
        count = export_to_path(
            open_kitchen(), file, format_name, recipes or (), own_only=own, replace=replace, progress=progress
        )
    if json:
        print_json([{"file": str(file), "recipes": count}])
    else:
        say(f"Wrote {count:,} {'recipe' if count == 1 else 'recipes'} to {file}.")
