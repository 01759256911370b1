"""Commands that list, search, show and remove recipes."""

from typing import Annotated, Literal

import typer

from platewise.cli.options import Avoid, Course, Diet, Json, MaxMinutes, open_kitchen
from platewise.cli.output import console, note, print_json, say, table
from platewise.cli.plan_view import warn_of_saved_meals

commands = typer.Typer()
recipes = typer.Typer(help="List, search and show the cookbook.")
commands.add_typer(recipes, name="recipes")

RecipeId = Annotated[str, typer.Argument(metavar="RECIPE", help="A recipe's id.")]


@recipes.callback(invoke_without_command=True)
def list_by_default(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        search(json=json)


@recipes.command("list", help="List recipes.")
@recipes.command(help="Find recipes by words of their title or ingredients.")
def search(
    words: Annotated[list[str] | None, typer.Argument(help="Words to look for.")] = None,
    avoid: Avoid = None,
    diet: Diet = None,
    course: Course = None,
    cuisine: Annotated[str | None, typer.Option(help="Such as italian or thai.")] = None,
    max_minutes: MaxMinutes = None,
    order: Annotated[Literal["relevance", "newest", "quickest", "healthiest"], typer.Option()] = "relevance",
    limit: Annotated[
        int | None, typer.Option(min=1, help="At most this many: 50 by default, all with --json.")
    ] = None,
    json: Json = False,
) -> None:
    from platewise.app.cookbook import find_recipes
    from platewise.catalog.filters import RecipeFilter

    kitchen = open_kitchen()
    catalog = kitchen.catalog()
    wanted = RecipeFilter.of(
        catalog.table,
        avoid=avoid or (),
        diets=diet or (),
        course=course,
        cuisine=cuisine,
        max_minutes=max_minutes,
    )
    limit = limit or (len(catalog) if json else 50)
    page = find_recipes(kitchen, " ".join(words or ()), wanted, order=order, limit=limit)
    if json:
        print_json(page.recipes)
    elif page.recipes:
        rows = (
            (card.id, card.title, card.course, card.minutes, card.kcal, card.fsa) for card in page.recipes
        )
        console().print(
            table(("Id", "Recipe", "Course", "Min", "kcal", "FSA"), rows, right=("Min", "kcal", "FSA"))
        )
    else:
        note(
            "No recipe matches."
            if len(catalog)
            else "The cookbook is empty. Add to it with `platewise import`."
        )
    if page.total > len(page.recipes):
        note(f"The first {len(page.recipes):,} of {page.total:,}. Use --limit for more.")


@recipes.command()
def show(recipe_id: RecipeId, json: Json = False) -> None:
    """Show a recipe with its nutrition and allergens."""
    from platewise.app.cookbook import get_recipe
    from platewise.cli.label import show_profile

    detail = get_recipe(open_kitchen(), recipe_id)
    if json:
        print_json([detail.to_json()])
        return
    show_profile(console(), detail.profile)
    number = 0
    for step in detail.stored.recipe.steps:
        number += not step.startswith("# ")
        say(f"\n{step[2:]}" if step.startswith("# ") else f"{number}. {step}")
    if detail.stored.recipe.notes:
        say(f"\n{detail.stored.recipe.notes}")


@recipes.command()
def delete(recipe_id: RecipeId) -> None:
    """Take a recipe out of this household's cookbook."""
    from platewise.app.cookbook import delete_recipe

    kitchen = open_kitchen()
    stored = delete_recipe(kitchen, recipe_id)
    say(f"Deleted {stored.recipe.title}. `platewise recipes restore {stored.id}` brings it back.")
    warn_of_saved_meals(kitchen)


@recipes.command()
def restore(recipe_id: RecipeId) -> None:
    """Bring back a deleted recipe."""
    from platewise.app.cookbook import restore_recipe

    say(f"Restored {restore_recipe(open_kitchen(), recipe_id).recipe.title}.")
