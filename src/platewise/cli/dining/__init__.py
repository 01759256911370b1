"""The `platewise dining` commands."""

import typer

from platewise.cli.dining import data, demand, diners, estimates, owners

_dining = typer.Typer(help="Eating out: find a restaurant, or run one.", no_args_is_help=True)
for _module in (diners, data, owners, demand, estimates):
    _dining.add_typer(_module.commands)

commands = typer.Typer()
commands.add_typer(_dining, name="dining")
