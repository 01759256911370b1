"""Commands for the review queue, corrections and a household's own foods."""

import sys
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from platewise.cli.options import Json, Yes, open_kitchen
from platewise.cli.output import console, note, print_json, printable, say, table
from platewise.cli.plan_view import warn_of_saved_meals
from platewise.errors import PlatewiseError

Result = TypeVar("Result")

commands = typer.Typer()
review = typer.Typer(help="See the ingredient lines that were not understood, and correct them.")
commands.add_typer(review, name="review")

Name = Annotated[str, typer.Argument(help="The food's name, as the recipes write it.")]
GramsEach = Annotated[float | None, typer.Option(help="What one of them weighs.")]
Per100g = Annotated[float | None, typer.Option(help="In 100 g.")]


@review.callback(invoke_without_command=True)
def queue(
    context: typer.Context,
    limit: Annotated[int | None, typer.Option(min=1, help="30 by default, all with --json.")] = None,
    json: Json = False,
) -> None:
    if context.invoked_subcommand:
        return
    from platewise.app.review import review_queue

    items = review_queue(open_kitchen())
    if json:
        print_json(items[:limit])
    elif items:
        rows = [(item.count, item.name, item.doubt, item.example) for item in items[: limit or 30]]
        console().print(table(("Lines", "Name", "Why", "For example"), rows, right=("Lines",)))
        say(f'\n{len(items):,} to review. Correct one with: platewise review fix "NAME" "FOOD"')
    else:
        say("Every line is understood. There is nothing to review.")


@review.command()
def fix(
    name: Name,
    food: Annotated[str, typer.Argument(help="The food of the table that it means.")],
    grams_each: GramsEach = None,
    yes: Yes = False,
) -> None:
    """Say what a name means, in every recipe and at any amount."""
    from platewise.app.review import correct

    kitchen = open_kitchen()
    done = _asking_first(yes, lambda confirmed: correct(kitchen, name, food, grams_each, confirmed=confirmed))
    say(f'"{name}" now means {done.food}. `platewise review undo` takes it back.')
    warn_of_saved_meals(kitchen)


@review.command("add-food")
def add_food(
    name: Name,
    like: Annotated[str | None, typer.Option(help="Borrow nutrients and weights from this food.")] = None,
    allergens: Annotated[str | None, typer.Option(help='From the label: "milk,soy", or "none".')] = None,
    not_for: Annotated[str | None, typer.Option(help='Diets that exclude it: "vegan", or "none".')] = None,
    grams_each: GramsEach = None,
    kcal: Per100g = None,
    protein_g: Per100g = None,
    fat_g: Per100g = None,
    saturates_g: Per100g = None,
    carbohydrate_g: Per100g = None,
    sugars_g: Per100g = None,
    fibre_g: Per100g = None,
    sodium_mg: Per100g = None,
    yes: Yes = False,
) -> None:
    """Add a food of your own. Its allergens and diets are unknown until you give them."""
    from platewise.app import review
    from platewise.catalog.knowledge import OwnFood

    nutrients = kcal, protein_g, fat_g, saturates_g, carbohydrate_g, sugars_g, fibre_g, sodium_mg
    food = OwnFood(
        name, nutrients, allergens=_listed(allergens), breaks_diets=_listed(not_for), grams_each=grams_each
    )
    kitchen = open_kitchen()
    added = _asking_first(
        yes, lambda confirmed: review.add_food(kitchen, food, like=like, confirmed=confirmed)
    )
    say(f"Added {added.name}.")
    if added.allergens is None or added.breaks_diets is None:
        note("Until you give --allergens and --not-for, its recipes pass no allergy or diet filter.")
    warn_of_saved_meals(kitchen)


@review.command()
def undo(name: Name, yes: Yes = False) -> None:
    """Take back a correction or a food of your own."""
    from platewise.app import review

    kitchen = open_kitchen()
    _asking_first(yes, lambda confirmed: review.undo(kitchen, name, confirmed=confirmed))
    say(f'"{name}" is read as it was before.')
    warn_of_saved_meals(kitchen)


@review.command()
def changes(json: Json = False) -> None:
    """List this household's corrections and foods."""
    knowledge = open_kitchen().knowledge()
    if json:
        print_json(knowledge.corrections)
        return
    own = {food.name for food in knowledge.foods}
    rows = [
        (c.name, "a food of your own" if c.food in own else c.food, c.grams_each or "")
        for c in knowledge.corrections
    ]
    console().print(table(("Name", "Means", "Grams each"), rows) if rows else "Nothing has been corrected.")


@review.command()
def foods(text: Annotated[str, typer.Argument(help="Part of a name.")], json: Json = False) -> None:
    """Look a food up in the table."""
    from platewise.app.review import suggest_foods

    found = suggest_foods(open_kitchen().knowledge().table, text, 15)
    rows = [
        {
            "food": food.name,
            "kcal": food.nutrients[0],
            "allergens": None if food.allergens is None else sorted(food.allergens),
        }
        for food in found
    ]
    if json:
        print_json(rows)
    else:
        listed = [
            "unknown" if food.allergens is None else ", ".join(sorted(food.allergens)) for food in found
        ]
        cells = (
            (food.name, f"{food.nutrients[0]:.0f}", text) for food, text in zip(found, listed, strict=True)
        )
        console().print(table(("Food", "kcal in 100 g", "Allergens"), cells, right=("kcal in 100 g",)))


def _listed(text: str | None) -> tuple[str, ...] | None:
    """Only the word "none" means none. An empty answer stays unknown."""
    words = [word.strip() for word in (text or "").split(",") if word.strip()]
    return tuple(word for word in words if word.casefold() != "none") if words else None


def _asking_first(yes: bool, change: Callable[[bool], Result]) -> Result:
    from platewise.app.review import AllergenRemovalError

    try:
        return change(yes)
    except AllergenRemovalError as warning:
        if sys.stdin.isatty() and typer.confirm(f"{printable(warning)} Go on?", err=True):
            return change(True)
        raise PlatewiseError(f"{warning} Nothing was changed. If you are sure, add --yes.") from warning
