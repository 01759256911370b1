"""Commands that read recipe files."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.options import Cluster, Json, open_kitchen
from platewise.cli.output import console, note, print_json, progress_bar, say
from platewise.cli.plan_view import warn_of_saved_meals
from platewise.errors import InputError, PlatewiseError

if TYPE_CHECKING:
    from platewise.app.importing import ImportSummary

commands = typer.Typer()


@commands.command("import")
def import_recipes(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Files, folders, archives, web addresses, or - to paste."),
    ],
    shared: Annotated[
        bool, typer.Option("--shared", help="Add to the library that every household sees.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")
    ] = False,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Add recipes to the cookbook. Importing a file again changes nothing."""
    from platewise.app.executors import cluster_executor
    from platewise.app.importing import import_bytes, import_path

    kitchen = open_kitchen()
    failed = False
    with cluster_executor(cluster) as executor:
        for file in files:
            try:
                pasted = _pasted() if file == "-" else None
                with progress_bar() as progress:
                    options = {
                        "shared": shared,
                        "dry_run": dry_run,
                        "executor": executor,
                        "progress": progress,
                    }
                    if pasted is not None:
                        summary = import_bytes(kitchen, pasted, None, **options)
                    else:
                        summary = import_path(kitchen, file, **options)
            except PlatewiseError as error:
                note(str(error))
                failed = True
            else:
                show_summary(summary, json=json, dry_run=dry_run)
    if not dry_run:
        warn_of_saved_meals(kitchen)
    if failed:
        raise typer.Exit(1)


@commands.command()
def analyze(
    file: Annotated[str, typer.Argument(help="Recipes in any supported format.")], json: Json = False
) -> None:
    """Show recipes' grams, nutrients, health scores and allergens. Stores nothing."""
    from platewise.app.analysing import analyse_path

    for profile in analyse_path(open_kitchen(), file):
        if isinstance(profile, InputError):
            note(str(profile))
        elif json:
            print_json([profile.to_json(profile.recipe.identifier)])
        else:
            from platewise.cli.label import show_profile

            show_profile(console(), profile)


def _pasted() -> bytes:
    if sys.stdin.isatty():
        note("Paste the recipe, then press Ctrl+D (on Windows, Ctrl+Z and Enter).")
    return sys.stdin.buffer.read()


def show_summary(summary: "ImportSummary", *, json: bool, dry_run: bool = False) -> None:
    for reason in summary.reasons:
        note(f"Skipped {reason}")
    if summary.skipped > len(summary.reasons):
        note(f"{summary.skipped - len(summary.reasons):,} more were skipped.")
    if json:
        print_json([summary.to_json()])
        return
    counts = (f"{getattr(summary, name):,} {name}" for name in ("added", "updated", "unchanged", "skipped"))
    say(
        f"{summary.file}: {', '.join(counts)}."
        + (" This was a dry run: nothing was stored." if dry_run else "")
    )
    if summary.left_behind:
        say(
            "Left behind: "
            + ", ".join(f"{kind} ({count:,})" for kind, count in summary.left_behind.items())
            + "."
        )
