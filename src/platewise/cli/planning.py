"""The `plan` command, and the report on which recipes can be planned."""

import datetime as dt
from pathlib import Path
from typing import Annotated, Literal

import typer

from platewise.cli.options import Avoid, Cluster, Diet, Json, MaxMinutes, Seed, open_kitchen
from platewise.cli.output import console, note, print_json, progress_bar, say, table
from platewise.cli.plan_view import show_plan, warn_of_saved_meals
from platewise.cli.shopping import show_list
from platewise.cli.week import UseUp, read_date
from platewise.errors import PlatewiseError

commands = typer.Typer()
plannable = typer.Typer(help="See how many recipes can be planned and why the others cannot, and fix them.")
commands.add_typer(plannable, name="plannable")

_REVIEW = "`platewise review` lists the names; one correction mends every recipe that uses it."
#: By an obstacle's code, its fix as a command.
_COMMANDS = {
    "course": "If some are dinners: `platewise plannable fix ID... --course main`.",
    "serving": "`platewise plannable fix --reason serving --resize` sets their servings.",
    "unread": _REVIEW,
    "inexact": _REVIEW,
}

Reason = Annotated[str | None, typer.Option(metavar="CODE", help="The recipes held back for this reason.")]


@commands.command()
def plan(
    user: Annotated[str | None, typer.Option(metavar="ID", help="Plan for an imported user's taste.")] = None,
    users: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The same, for one user id a line.")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=28)] = 7,
    start: Annotated[
        str, typer.Option(metavar="DATE", help="Such as 2027-01-04, tomorrow or monday.")
    ] = "today",
    people: Annotated[float | None, typer.Option(help="Adult portions, in place of the household's.")] = None,
    avoid: Avoid = None,
    diet: Diet = None,
    max_minutes: MaxMinutes = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="DAY=RECIPE_ID", help="Day 1 is the first. Repeatable.")
    ] = None,
    rule: Annotated[list[str] | None, typer.Option(help='Such as "fish at least once". Repeatable.')] = None,
    budget: Annotated[float | None, typer.Option(help="The most that seven days may cost.")] = None,
    use_up: UseUp = None,
    lunches: Annotated[bool, typer.Option("--lunches", help="Plan lunches too.")] = False,
    method: Annotated[Literal["search", "bobo"], typer.Option()] = "search",
    preset: Annotated[str | None, typer.Option(metavar="NAME", help="Such as Equal or Health+Div.")] = None,
    effort: Annotated[float, typer.Option(metavar="X", help="Search X times as long.")] = 1,
    seed: Seed = 0,
    plans: Annotated[int, typer.Option(min=1, max=15, help="Show this many plans to choose from.")] = 1,
    choose: Annotated[int | None, typer.Option(min=1, help="Take this one of the --plans.")] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep the plan, to shop for it and change it.")
    ] = False,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Plan a week of dinners."""
    if users and (user or save or choose):
        raise typer.BadParameter("--users goes with none of --user, --save and --choose.")
    if (choose or 1) > plans or (save and plans > 1 and not choose):
        raise typer.BadParameter("Say which of the --plans to take, with --choose.")
    from platewise.app.executors import cluster_executor
    from platewise.app.planning import make_plans, plan_for_users, save_plan
    from platewise.planning.household import PlanRequest

    kitchen = open_kitchen()
    first = read_date(kitchen, start)
    request = PlanRequest(
        start=first,
        days=days,
        people=people,
        avoid=tuple(avoid or ()),
        diets=tuple(diet or ()),
        max_minutes=max_minutes,
        budget=budget,
        rules=tuple(rule or ()),
        use_up=tuple(use_up or ()),
        lunches=lunches,
        locks=_read_locks(lock or [], first),
        method=method,
        preset=preset,
        effort=effort,
        seed=seed,
        user=user,
    )
    if users:
        from platewise.formats.ratings import read_users

        names = read_users(users)
        with cluster_executor(cluster) as executor, progress_bar() as progress:
            for done, made in enumerate(plan_for_users(kitchen, names, request, plans, executor), 1):
                show_plan(made, json)
                progress("Planning", done, len(names) * plans)
        return

    found = make_plans(kitchen, request, plans)
    if len(found) < (choose or 0):
        raise PlatewiseError(f"The recipes that fit make only {len(found)} plans. Choose one of those.")
    if len(found) < plans:
        note(f"The recipes that fit make only {len(found)} different plans.")
    if plans > 1 and not choose:
        for number, made in enumerate(found, 1):
            show_plan(made, json, f"\nChoice {number}: ")
        return
    made = found[(choose or 1) - 1]
    show_plan(save_plan(kitchen, made) if save else made, json)
    if not json:
        from platewise.app.shopping import list_for_plan

        say("")
        show_list(list_for_plan(kitchen, made))


def _read_locks(texts: list[str], first: dt.date) -> dict[int, str]:
    from platewise.planning.household import WEEKDAYS, weekday_called

    locks: dict[int, str] = {}
    for text in texts:
        day, _, recipe_id = (part.strip() for part in text.partition("="))
        if not (day and recipe_id) or len(day) > 9:
            raise typer.BadParameter(f"Write --lock as DAY=RECIPE_ID, such as 5=1546, not {text!r}.")
        number = (
            int(day) if day.isdecimal() else (WEEKDAYS.index(weekday_called(day)) - first.weekday()) % 7 + 1
        )
        if locks.setdefault(number, recipe_id) != recipe_id:
            raise PlatewiseError(f"Day {number} is locked to two recipes. Keep one of them.")
    return locks


@plannable.callback(invoke_without_command=True)
def report(context: typer.Context, reason: Reason = None, json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from platewise.app import planning_coverage as coverage

    kitchen = open_kitchen()
    if reason:
        cards = coverage.held_back(kitchen, reason, limit=None if json else 200)
        rows = ((card.id, card.title, card.course, card.kcal) for card in cards)
        print_json(cards) if json else console().print(table(("Id", "Recipe", "Course", "kcal"), rows))
        return
    found = coverage.plannable(kitchen)
    if json:
        print_json([found])
        return
    say(f"{found.plannable:,} of {found.recipes:,} recipes can be planned as a dinner for everyone.")
    if found.obstacles:
        reasons = ((f"{o.count:,}", o.code, o.reason, _COMMANDS.get(o.code, o.fix)) for o in found.obstacles)
        console().print(table(("Recipes", "Code", "Each", "To fix"), reasons, right=("Recipes",)))
        say("`platewise plannable --reason CODE` lists them.")


@plannable.command()
def fix(
    recipe_ids: Annotated[list[str] | None, typer.Argument(metavar="RECIPE...", help="Recipes' ids.")] = None,
    reason: Reason = None,
    course: Annotated[str | None, typer.Option(help="Make them this course, such as main or side.")] = None,
    servings: Annotated[float | None, typer.Option(help="Say that each serves this many.")] = None,
    minutes: Annotated[int | None, typer.Option(help="Say that each takes this long.")] = None,
    resize: Annotated[bool, typer.Option("--resize", help="Set servings to give 600 kcal each.")] = False,
) -> None:
    """Change the course, servings or time of many recipes at once."""
    if bool(recipe_ids) == bool(reason):
        raise typer.BadParameter("Name the recipes, or give --reason.")
    from platewise.app import planning_coverage as coverage

    kitchen = open_kitchen()
    ids = recipe_ids or [card.id for card in coverage.held_back(kitchen, reason or "", limit=None)]
    changed = coverage.fix_recipes(
        kitchen, ids, course=course, servings=servings, minutes=minutes, resize=resize
    )
    say(f"Changed {changed:,}. {coverage.plannable(kitchen).plannable:,} recipes can now be planned.")
    warn_of_saved_meals(kitchen)
