"""Commands that add and erase ratings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.importing import show_summary
from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import print_json, progress_bar, say

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen

commands = typer.Typer()

RecipeId = Annotated[str, typer.Argument(metavar="RECIPE", help="A recipe's id.")]
Member = Annotated[str | None, typer.Option(metavar="NAME", help="One member, not the whole household.")]


def member_id(kitchen: "Kitchen", name: str | None) -> int | None:
    from platewise.app.household import member_called

    return None if name is None else member_called(kitchen, name).id


@commands.command()
def rate(
    recipe: RecipeId,
    stars: Annotated[float, typer.Argument(help="From 1 to 5.")],
    member: Member = None,
    json: Json = False,
) -> None:
    """Rate a recipe. It counts from the next plan or recommendation."""
    from platewise.app import ratings

    kitchen = open_kitchen()
    stored = ratings.rate(kitchen, recipe, stars, member=member_id(kitchen, member))
    if json:
        print_json([{"recipe": stored.id, "title": stored.recipe.title, "rating": stars, "member": member}])
    else:
        say(f"{stored.recipe.title}: {stars:g} of 5 stars.")


@commands.command()
def unrate(recipe: RecipeId, member: Member = None) -> None:
    """Take a rating back."""
    from platewise.app import ratings

    kitchen = open_kitchen()
    stored = ratings.rate(kitchen, recipe, None, member=member_id(kitchen, member))
    say(f"{stored.recipe.title} has no rating now.")


@commands.command()
def favourite(
    recipe: RecipeId,
    member: Member = None,
    remove: Annotated[bool, typer.Option("--remove", help="It is no longer a favourite.")] = False,
) -> None:
    """Mark a recipe as a favourite."""
    from platewise.app.ratings import record_event

    kitchen = open_kitchen()
    stored = record_event(kitchen, recipe, "favourite", member=member_id(kitchen, member), undo=remove)
    say(f"{stored.recipe.title} is {'no longer ' if remove else ''}a favourite.")


@commands.command("import-ratings")
def import_ratings(
    file: Annotated[
        Path, typer.Argument(help="A table: user_id, recipe_id and optionally rating, time, event, weight.")
    ],
    scale: Annotated[str, typer.Option(help="The lowest and the highest rating.")] = "1-5",
    shared: Annotated[bool, typer.Option("--shared", help="Let every household learn from them.")] = False,
    json: Json = False,
) -> None:
    """Add other people's ratings or a site's log. With no rating column, each row is a like."""
    from platewise.app import rating_imports
    from platewise.app.jobs import run_waiting_jobs
    from platewise.app.training import queue_due_training

    kitchen, ends = open_kitchen(), rating_imports.parse_scale(scale)
    with progress_bar() as progress:
        summary = rating_imports.import_ratings(kitchen, file, scale=ends, shared=shared, progress=progress)
    show_summary(summary, json=json)
    queue_due_training(kitchen)
    run_waiting_jobs(kitchen.installation)


@commands.command("erase-user")
def erase_user(
    user: Annotated[str, typer.Argument(help="An imported user's id.")],
    shared: Annotated[bool, typer.Option("--shared", help="The user is in the shared ratings.")] = False,
) -> None:
    """Delete an imported user's ratings and events, and every saved model that learned from them."""
    from platewise.app import training

    training.erase_user(open_kitchen(), user, shared=shared)
    say(f"User {user} is erased. Models are trained again when they are next needed.")
