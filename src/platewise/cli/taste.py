"""Commands that train taste models and ask them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.options import Avoid, Cluster, Course, Diet, Json, MaxMinutes, Seed, open_kitchen
from platewise.cli.output import console, note, print_json, progress_bar, say, table
from platewise.cli.ratings import Member, RecipeId, member_id

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen
    from platewise.app.people import Person
    from platewise.app.taste import Suggestion, Taste
    from platewise.catalog.filters import RecipeFilter

commands = typer.Typer()

Model = Annotated[
    str, typer.Option(metavar="NAME", help="hybrid, popular, item-jaccard, svd, knn or doc2vec.")
]
User = Annotated[str | None, typer.Option(metavar="ID", help="An imported user, not the household.")]
Count = Annotated[int, typer.Option("-k", min=1, help="How many.")]


@commands.command()
def train(model: Model = "hybrid", seed: Seed = 0, json: Json = False) -> None:
    """Fit a taste model to the ratings. Models also retrain by themselves when they are due."""
    from platewise.app import training

    with progress_bar() as progress:
        progress("Training", 0, None)
        done = training.train(open_kitchen(), model, seed)
    if json:
        print_json([{name: getattr(done, name) for name in ("model", "recipes", "ratings", "raters")}])
    else:
        say(f"Trained {done.model} on {done.recipes:,} recipes and {done.ratings:,} ratings.")


@commands.command()
def recommend(
    user: User = None,
    users: Annotated[Path | None, typer.Option(metavar="FILE", help="One user id a line.")] = None,
    member: Member = None,
    k: Count = 10,
    model: Model = "hybrid",
    health: Annotated[float, typer.Option(min=0, max=1, help="0 is taste alone, 1 the FSA score alone.")] = 0,
    avoid: Avoid = None,
    diet: Diet = None,
    course: Course = None,
    max_minutes: MaxMinutes = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Show the best recipes that the household, or a user, has not rated.

    The household's allergies, diets and dislikes always hold for it and its members.
    """
    from platewise.app.executors import cluster_executor
    from platewise.app.taste import Taste

    kitchen = open_kitchen()
    people, taste = _people(kitchen, user, member, users), Taste(kitchen)
    only = _limits(taste, avoid, diet, course, max_minutes)
    if users is None:
        if user is None and not any(person.history for person in people):
            note("Nothing is rated yet, so this list is not personal. Start with `platewise first-ratings`.")
        _show(user, taste.recommend(people, k, model=model, health=health, only=only), json)
    else:
        with cluster_executor(cluster) as executor:
            lists = taste.recommend_each(people, k, model=model, health=health, only=only, executor=executor)
            for person, suggestions in zip(people, lists, strict=True):
                _show(person.name, suggestions, json)


@commands.command()
def predict(
    file: Annotated[Path, typer.Argument(help="A table: user_id, recipe_id.")],
    model: Model = "hybrid",
    json: Json = False,
) -> None:
    """Predict ratings, on the scale that was imported."""
    from platewise.app.taste import Taste
    from platewise.formats.ratings import read_pairs

    pairs = read_pairs(file)
    ratings = Taste(open_kitchen()).predict(pairs, model)
    if unknown := [recipe for (_, recipe), rating in zip(pairs, ratings, strict=True) if rating is None]:
        note(f"{len(unknown):,} of the rows name no recipe in the cookbook, such as {unknown[0]!r}.")
    rows = [(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True)]
    if json:
        print_json({"user": user, "recipe": recipe, "rating": rating} for user, recipe, rating in rows)
    else:
        cells = (
            (user, recipe, rating if rating is None else f"{rating:.2f}") for user, recipe, rating in rows
        )
        console().print(table(["User", "Recipe", "Rating"], cells, right=["Rating"]))


@commands.command()
def similar(
    recipe: RecipeId,
    k: Count = 10,
    avoid: Avoid = None,
    diet: Diet = None,
    course: Course = None,
    max_minutes: MaxMinutes = None,
    json: Json = False,
) -> None:
    """Show the recipes that are most like one recipe, of those that everybody may eat."""
    from platewise.app.browsing import everyones_filter
    from platewise.app.taste import Taste

    kitchen = open_kitchen()
    taste = Taste(kitchen)
    found = taste.similar(
        recipe, k, everyones_filter(kitchen) | _limits(taste, avoid, diet, course, max_minutes)
    )
    if json:
        print_json(found)
    else:
        _show(None, found, json=False)


@commands.command("first-ratings")
def first_ratings(
    user: User = None,
    member: Member = None,
    k: Count = 10,
    avoid: Avoid = None,
    diet: Diet = None,
    course: Course = "main",
    json: Json = False,
) -> None:
    """Show the recipes whose ratings would tell most about somebody's taste."""
    from platewise.app.people import household
    from platewise.app.taste import Taste

    kitchen = open_kitchen()
    taste = Taste(kitchen)
    (person,) = household(kitchen, ()) if user is None and member is None else _people(kitchen, user, member)
    cards = taste.first_ratings(person, k, _limits(taste, avoid, diet, course))
    if json:
        print_json(cards)
    elif cards:
        console().print(table(["Id", "Recipe", "Cuisine"], ((c.id, c.title, c.cuisine) for c in cards)))
        whose = "" if member is None else " --member NAME"
        if user is None:
            say(f"Rate those that you know with `platewise rate ID STARS{whose}`.")
    else:
        say("No recipe is left to rate within these limits.")


@commands.command()
def likes(user: User = None, member: Member = None, k: Count = 10, json: Json = False) -> None:
    """Show the ingredients that somebody likes and dislikes, going by their ratings."""
    from platewise.app.taste import Taste

    kitchen = open_kitchen()
    taste = Taste(kitchen)
    for person in _people(kitchen, user, member):
        liked, disliked = taste.foods(person, k)
        if json:
            print_json([{"user": person.name, "likes": liked, "dislikes": disliked}])
            continue
        who = (person.name or member or "The household") if user is None else f"User {user}"
        for verb, foods in ("likes", liked), ("dislikes", disliked):
            listed = "; ".join(opinion.food for opinion in foods) or "nothing so far"
            say(f"{who} {verb}: {listed}.")


def _people(
    kitchen: "Kitchen", user: str | None, member: str | None, users: Path | None = None
) -> "list[Person]":
    from platewise.app.people import household, imported_users
    from platewise.formats.ratings import read_users

    if sum(option is not None for option in (user, member, users)) > 1:
        raise typer.BadParameter("Give only one of --user, --users and --member.")
    if user is None and users is None:
        chosen = member_id(kitchen, member)
        return household(kitchen, None if chosen is None else [chosen])
    people = imported_users(kitchen, read_users(users) if users else [str(user)])
    if new := [person.name for person in people if not person.history]:
        others = f" and {len(new) - 1:,} more" if len(new) > 1 else ""
        note(f"No ratings are known for user {new[0]!r}{others}, so they count as new.")
    return people


def _limits(
    taste: "Taste",
    avoid: list[str] | None,
    diet: list[str] | None,
    course: str | None,
    minutes: int | None = None,
) -> "RecipeFilter":
    from platewise.catalog.filters import RecipeFilter

    return RecipeFilter.of(
        taste.catalog.table, avoid=avoid or (), diets=diet or (), course=course, max_minutes=minutes
    )


def _show(user: str | None, suggestions: "list[Suggestion]", json: bool) -> None:
    if json:
        print_json([{"user": user, "recipes": suggestions}])
        return
    if user is not None:
        say(f"User {user}")
    if not suggestions:
        say("No recipe fits. Loosen the limits, rate some recipes, or add recipes with `platewise import`.")
        return
    headers = ["Id", "Recipe", "Score", "FSA", "Why"][: 5 if any(one.why for one in suggestions) else 4]
    rows = ([s.id, s.title, f"{s.score:.2f}", s.fsa, s.why or ""][: len(headers)] for s in suggestions)
    console().print(table(headers, rows, right=["Score", "FSA"]))
