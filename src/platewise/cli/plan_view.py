"""A plan as people read it in a terminal."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from platewise.cli.output import console, note, print_json, printable, table

if TYPE_CHECKING:
    from rich.text import Text

    from platewise.app.kitchen import Kitchen
    from platewise.app.planning_results import MealWarning, Plan, PlannedMeal
    from platewise.planning.balance import Balance


def show_plan(plan: "Plan", json: bool, title: str = "") -> None:
    if json:
        print_json([plan.to_json()])
        for message in plan.notes:
            note(message)
        return
    out = console()
    whose = f" for user {plan.user}" if plan.user else ""
    saved = f" (plan {plan.id})" if plan.id else ""
    dates = (
        f"{plan.start:%a} {plan.start.day} {plan.start:%b} to {plan.end:%a} {plan.end.day} {plan.end:%b %Y}"
    )
    out.print(printable(f"{title}{dates}{whose}{saved}"), style="bold")
    show_meals(plan.meals)
    out.print("kcal is one adult portion with its side. FSA runs from 4 (all green) to 12.", style="dim")
    if plan.balance:
        _show_balance(plan.balance)
    if plan.cost:
        out.print(f"The food used costs about {plan.cost:,.0f} {plan.currency}, at estimated prices.")
    for message in plan.notes:
        out.print(printable(message))
    for message in plan.warnings:
        out.print(printable(f"Warning: {message}."), style="bold red")


def show_meals(meals: Sequence["PlannedMeal"]) -> None:
    rows: list[tuple[object, ...]] = []
    for meal in meals:
        day = f"{meal.date:%a} {meal.date.day}" + (" lunch" if meal.meal == "lunch" else "")
        if meal.state == "out":
            rows.append((day, _dish(meal), "", "", "", ""))
        else:
            minutes = (
                "" if meal.leftovers_of else f"~{meal.minutes}" if meal.minutes_estimated else meal.minutes
            )
            rows.append((day, _dish(meal), minutes, meal.kcal, _fsa(meal.fsa), f"{meal.servings:g}"))
    numbers = ("Min", "kcal", "FSA", "Serves")
    shown = table(("Day", "Dish", *numbers), rows, right=numbers)
    shown.columns[0].no_wrap = True
    console().print(shown)
    show_warnings(warning for meal in meals for warning in meal.warnings)


def show_warnings(warnings: Iterable["MealWarning"]) -> None:
    for warning in warnings:
        when = f"{warning.date:%a} {warning.date.day} {warning.date:%b}, {warning.meal}"
        console().print(printable(f"Warning for {when}. {warning.message}."), style="bold red")


def warn_of_saved_meals(kitchen: "Kitchen") -> None:
    """Tell standard error which saved meals a change to the household or its recipes has made unfit."""
    from platewise.app.planning import upcoming_warnings

    for warning in upcoming_warnings(kitchen):
        note(f"Warning for the saved {warning.meal} on {warning.date}. {warning.message}.")


def _dish(meal: "PlannedMeal") -> "Text":
    from rich.text import Text

    text = Text(printable(meal.title or "Not at home"), style="bold" if meal.state == "planned" else "")
    marks: list[str] = [meal.state] if meal.state in ("cooked", "skipped") else []
    marks += ["locked"] * meal.locked
    if marks:
        text.append(f" [{', '.join(marks)}]", style="not bold cyan")
    if meal.side:
        text.append(printable(f"\nwith {meal.side.title}"), style="not bold")
    if remark := ". ".join(filter(None, (meal.why, meal.note))):
        text.append(printable(f"\n{remark}"), style="not bold dim")
    return text


def _fsa(score: int | None) -> "Text | None":
    from rich.text import Text

    return (
        None
        if score is None
        else Text(str(score), "green" if score <= 6 else "yellow" if score <= 9 else "red")
    )


def _show_balance(balance: "Balance") -> None:
    from rich.text import Text

    from platewise.planning.balance import TIER_NAMES

    out, tiers = console(), {tier.tier: tier for tier in balance.pyramid}
    out.print(f"\nPyramid balance: {balance.pyramid_score:.2f} out of 1", style="bold")
    rows = (
        (name, f"{tiers[tier].share:.0%}", f"{tiers[tier].target:.0%}") for tier, name in TIER_NAMES.items()
    )
    out.print(table(("By weight", "This plan", "Target"), rows, right=("This plan", "Target")))
    levels = []
    for level in balance.nutrients:
        name, amount, target = level.in_words()
        levels.append((name, Text(amount, "green" if level.met else "yellow"), target))
    out.print()
    out.print(table(("An average portion", "This plan", "Target"), levels, right=("This plan",)))
