"""Commands that show and change saved plans."""

import datetime as dt
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import console, print_json, say, table
from platewise.cli.plan_view import show_meals, show_plan, show_warnings
from platewise.errors import PlatewiseError

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen

commands = typer.Typer()
week = typer.Typer(help="Show and change saved plans.")
commands.add_typer(week, name="week")

Day = Annotated[str, typer.Argument(help="Such as 2027-01-08, today, or a weekday of the current plan.")]
Lunch = Annotated[bool, typer.Option("--lunch", help="The lunch, not the dinner.")]
PlanId = Annotated[int | None, typer.Option("--plan", metavar="ID", help="By default, the current plan.")]
UseUp = Annotated[list[str] | None, typer.Option(metavar="FOOD", help="A meal must use this. Repeatable.")]

_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}


def read_date(kitchen: "Kitchen", text: str, *, in_plan: bool = False) -> dt.date:
    """A weekday is the next such day or, `in_plan`, the current plan's."""
    from platewise.app.household import today
    from platewise.app.planning import current_dates
    from platewise.planning.household import WEEKDAYS, weekday_called

    word, now = text.strip().casefold(), today(kitchen)
    if word in _DAYS_FROM_TODAY:
        return now + dt.timedelta(_DAYS_FROM_TODAY[word])
    if word.isalpha():
        weekday = WEEKDAYS.index(weekday_called(word))
        planned = [date for date in (current_dates(kitchen) if in_plan else ()) if date.weekday() == weekday]
        coming = now + dt.timedelta((weekday - now.weekday()) % 7)
        return min(planned, key=lambda date: (date < now, abs(date - now)), default=coming)
    try:
        return dt.date.fromisoformat(word)
    except ValueError as error:
        raise PlatewiseError(f"{text!r} is not a date. Write it as 2027-01-04, or as a weekday.") from error


def _meal(day: str, lunch: bool) -> tuple["Kitchen", dt.date, Literal["lunch", "dinner"]]:
    kitchen = open_kitchen()
    return kitchen, read_date(kitchen, day, in_plan=True), "lunch" if lunch else "dinner"


def _plan(plan_id: int | None) -> tuple["Kitchen", int]:
    from platewise.app.planning import current_plan_id

    kitchen = open_kitchen()
    return kitchen, current_plan_id(kitchen) if plan_id is None else plan_id


@week.callback(invoke_without_command=True)
def show_by_default(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        show(json=json)


@week.command()
def show(plan: PlanId = None, json: Json = False) -> None:
    """Show a saved plan, checked against the household as it is now."""
    from platewise.app.planning import get_plan

    show_plan(get_plan(*_plan(plan)), json)


@week.command()
def day(day: Day = "today", json: Json = False) -> None:
    """Show one day's meals."""
    from platewise.app.planning import meals_between

    kitchen, date, _ = _meal(day, False)
    meals = meals_between(kitchen, date, date)
    if json:
        print_json(meal.to_json() for meal in meals)
    else:
        show_meals(meals) if meals else say(f"Nothing is planned for {date}.")


@week.command("list")
def list_plans(limit: Annotated[int, typer.Option(min=1, max=1000)] = 20, json: Json = False) -> None:
    """List the saved plans, the latest first."""
    from platewise.app.planning import past_plans

    plans = past_plans(open_kitchen(), limit=limit)
    if json:
        print_json(plan.to_json() for plan in plans)
    elif plans:
        rows = (
            (p.id, p.start, p.end, p.rating or "", "; ".join(filter(None, (day.title for day in p.days[:7]))))
            for p in plans
        )
        console().print(table(("Plan", "From", "To", "Stars", "Dinners"), rows))
    else:
        say("No plan is saved yet. Make one with `platewise plan --save`.")


@week.command()
def check(json: Json = False) -> None:
    """Check every saved meal from today on against the allergies, diets and recipes of today."""
    from platewise.app.planning import upcoming_warnings

    warnings = upcoming_warnings(open_kitchen())
    if json:
        print_json(warnings)
    else:
        show_warnings(warnings) if warnings else say("No saved meal breaks a limit.")


@week.command()
def alternatives(
    day: Day, k: Annotated[int, typer.Option("-k")] = 5, lunch: Lunch = False, json: Json = False
) -> None:
    """Rank other dishes for a meal, with what each does to the plan."""
    from platewise.app import planning_choices

    kitchen, date, kind = _meal(day, lunch)
    found = planning_choices.alternatives(kitchen, date, kind=kind, count=k)
    if json:
        print_json(choice.to_json() for choice in found)
    elif found:
        rows = ((a.recipe_id, a.title, a.minutes, a.kcal, f"{a.score_change:+.3f}", a.effect) for a in found)
        numbers = ("Min", "kcal", "Score")
        console().print(table(("Id", "Dish", *numbers, "The plan gets"), rows, right=numbers))
    else:
        say("No other recipe fits that meal.")


@week.command()
def swap(
    day: Day,
    recipe: Annotated[
        str | None, typer.Argument(help="A recipe's id. By default, the best alternative.")
    ] = None,
    lock: Annotated[bool, typer.Option("--lock", help="Lock it too.")] = False,
    lunch: Lunch = False,
    json: Json = False,
) -> None:
    """Put another dish on a day."""
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.swap(kitchen, date, recipe, kind=kind, lock=lock), json)


@week.command("unlock", help="Let a meal change again.")
@week.command(help="Keep a meal when the plan is rebalanced, rolled or made again.")
def lock(context: typer.Context, day: Day, lunch: Lunch = False, json: Json = False) -> None:
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.lock(kitchen, date, context.info_name == "lock", kind=kind), json)


@week.command()
def rebalance(plan: PlanId = None, use_up: UseUp = None, json: Json = False) -> None:
    """Plan again around the locked, cooked and past meals."""
    from platewise.app import planning_changes as changes

    show_plan(changes.rebalance(*_plan(plan), use_up=use_up or None), json)


@week.command()
def roll(plan: PlanId = None, json: Json = False) -> None:
    """Replace every meal that is not locked, cooked or past with a different one."""
    from platewise.app import planning_changes as changes

    show_plan(changes.roll(*_plan(plan)), json)


@week.command()
def undo(plan: PlanId = None, json: Json = False) -> None:
    """Take back the last change to a plan's meals."""
    from platewise.app import planning_changes as changes

    show_plan(changes.undo(*_plan(plan)), json)


@week.command()
def move(day: Day, to: Day, lunch: Lunch = False, json: Json = False) -> None:
    """Move a meal to another day, and that day's meal to this one."""
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.move(kitchen, date, read_date(kitchen, to, in_plan=True), kind=kind), json)


@week.command()
def leftovers(day: Day, again: Day, lunch: Lunch = False, json: Json = False) -> None:
    """Cook once and eat twice: DAY's dinner comes back on AGAIN."""
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(
        changes.cook_twice(kitchen, date, read_date(kitchen, again, in_plan=True), again_kind=kind), json
    )


@week.command("restore", help="Undo cooked, skip or out.")
@week.command("out", help="Eat out. This says nothing about the dish.")
@week.command("skip", help="Mark a meal skipped, which counts a little against the dish.")
@week.command("cooked", help="Mark a meal cooked, which counts for the dish.")
def mark(
    context: typer.Context,
    day: Day = "today",
    note: Annotated[str | None, typer.Option(help="Such as where you will eat.")] = None,
    lunch: Lunch = False,
    json: Json = False,
) -> None:
    from platewise.app import planning_changes as changes

    states: dict[Any, Any] = {"restore": "planned", "out": "out", "skip": "skipped", "cooked": "cooked"}
    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.mark(kitchen, date, states[context.info_name], kind=kind, note=note), json)


@week.command()
def people(
    day: Day,
    portions: Annotated[
        float | None, typer.Argument(help="Adult portions. By default, the usual number.")
    ] = None,
    lunch: Lunch = False,
    json: Json = False,
) -> None:
    """Cook one meal for more or fewer people."""
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.set_people(kitchen, date, portions, kind=kind), json)


@week.command()
def side(
    day: Day,
    recipe: Annotated[str | None, typer.Argument(help="A recipe's id. By default, no side.")] = None,
    lunch: Lunch = False,
    json: Json = False,
) -> None:
    """Choose a meal's side, or do without."""
    from platewise.app import planning_changes as changes

    kitchen, date, kind = _meal(day, lunch)
    show_plan(changes.set_side(kitchen, date, recipe, kind=kind), json)


@week.command()
def rate(stars: int, plan: PlanId = None, json: Json = False) -> None:
    """Give a whole plan 1 to 5 stars."""
    from platewise.app import planning_changes as changes

    rated = changes.rate_plan(*_plan(plan), stars)
    print_json([rated.to_json()]) if json else say(f"Plan {rated.id} has {stars} of 5 stars.")


@week.command()
def delete(plan: Annotated[int, typer.Argument(help="A plan's id.")]) -> None:
    """Delete a saved plan."""
    from platewise.app.planning import delete_plan

    delete_plan(open_kitchen(), plan)
    say(f"Deleted plan {plan}.")
