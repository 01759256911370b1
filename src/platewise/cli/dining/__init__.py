"""The `platewise dining` commands."""

import typer

from platewise.cli.dining import estimates

_dining = typer.Typer(help="Eating out: reviews, menus and demand.", no_args_is_help=True)
_dining.add_typer(estimates.commands)

commands = typer.Typer()
commands.add_typer(_dining, name="dining")
