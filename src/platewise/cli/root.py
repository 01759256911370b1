"""The `platewise` command: gathers each feature's commands, and turns errors into exit statuses."""

import atexit
import gc
import importlib
import os
import sys
from typing import Annotated

import typer

from platewise.cli.output import note
from platewise.errors import PlatewiseError

#: Modules of this package, in the order of the help. Each has `commands`, which import `app` late.
FEATURES = (
    "planning",
    "week",
    "shopping",
    "household",
    "recipes",
    "importing",
    "ratings",
    "taste",
    "evaluating",
    "exporting",
    "dining",
    "review",
    "serving",
    "home",
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"platewise {version('platewise')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """What's for dinner this week? Start with `platewise plan`."""


def create_cli() -> typer.Typer:
    cli = typer.Typer(callback=_root, no_args_is_help=True, pretty_exceptions_enable=False)
    for feature in FEATURES:
        cli.add_typer(importlib.import_module(f"platewise.cli.{feature}").commands)
    return cli


def main(arguments: list[str] | None = None) -> None:
    # The arrays here are small, and idle BLAS threads cost more to start than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments is None:
        # Most of a command's objects live until it ends, so looking for garbage early, or then, is wasted.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        create_cli()(args=arguments, prog_name="platewise")
    except PlatewiseError as error:
        note(f"{error} {error.on_command_line}".rstrip())
        sys.exit(1)
    except UnicodeEncodeError as error:
        note(f"{error.object[:80]!a} is not {error.encoding} text. Set the terminal to UTF-8 and try again.")
        sys.exit(1)
    except OSError as error:
        note(f"{error.filename or 'The system refused'}: {error.strerror or error}.")
        sys.exit(1)
