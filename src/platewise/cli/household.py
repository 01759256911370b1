"""Commands for the household's members and its standing limits."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from platewise.cli.options import Avoid, Diet, Json, Yes, open_kitchen
from platewise.cli.output import console, print_json, printable, say, table
from platewise.cli.plan_view import warn_of_saved_meals
from platewise.errors import PlatewiseError

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen

commands = typer.Typer()
household = typer.Typer(help="Say who eats, and what every plan must keep to.")
commands.add_typer(household, name="household")

Name = Annotated[str, typer.Argument(help="The member's name.")]
Drop = Annotated[list[str] | None, typer.Option(metavar="WORD", help="Take this off again. Repeatable.")]


@household.callback(invoke_without_command=True)
def show(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        _show(open_kitchen(), json)


@household.command("edit", help="Change a member. Lists grow; --drop takes an entry off.")
@household.command("add", help="Add a member.")
def save(
    context: typer.Context,
    name: Name,
    age: Annotated[float | None, typer.Option(help="Children eat smaller portions.")] = None,
    kcal: Annotated[float | None, typer.Option(help="Energy need in a day, in place of the age.")] = None,
    allergy: Annotated[list[str] | None, typer.Option(help="An allergen or a food. Repeatable.")] = None,
    diet: Diet = None,
    dislike: Annotated[
        list[str] | None, typer.Option(help="A food that they will not eat. Repeatable.")
    ] = None,
    away: Annotated[list[str] | None, typer.Option(help="A weekday on which they eat elsewhere.")] = None,
    drop: Drop = None,
    rename: Annotated[str | None, typer.Option(help="A new name.")] = None,
    json: Json = False,
) -> None:
    from platewise.app.household import member_called, save_member
    from platewise.planning.household import Member

    kitchen = open_kitchen()
    member = Member(name) if context.info_name == "add" else member_called(kitchen, name)
    changes = _edited(member, drop, allergies=allergy, diets=diet, dislikes=dislike, away=away)
    save_member(kitchen, replace(member, **changes, **_given(age=age, kcal_a_day=kcal, name=rename)))
    _show(kitchen, json)
    warn_of_saved_meals(kitchen)


@household.command()
def remove(name: Name, yes: Yes = False) -> None:
    """Remove a member, with their limits and ratings."""
    from platewise.app.household import member_called, remove_member

    kitchen = open_kitchen()
    member = member_called(kitchen, name)
    if not yes:
        typer.confirm(
            printable(f"Remove {member.name}, with their allergies and ratings?"), abort=True, err=True
        )
    remove_member(kitchen, member.id or 0)
    say(f"Removed {member.name}.")
    warn_of_saved_meals(kitchen)


@household.command("set")
def change(
    people: Annotated[float | None, typer.Option(help="Adult portions, when there are no members.")] = None,
    avoid: Avoid = None,
    diet: Diet = None,
    max_minutes: Annotated[
        list[str] | None,
        typer.Option(metavar="[DAY=]N", help="Such as 45, weekdays=30 or fri=20. 0 is no limit. Repeatable."),
    ] = None,
    without: Annotated[list[str] | None, typer.Option(help="Equipment that you lack. Repeatable.")] = None,
    budget: Annotated[float | None, typer.Option(help="For seven days. 0 is no budget.")] = None,
    rule: Annotated[list[str] | None, typer.Option(help='Such as "red meat at most twice".')] = None,
    drop: Drop = None,
    preset: Annotated[str | None, typer.Option(help="A preset of the thesis, or none.")] = None,
    weight: Annotated[list[str] | None, typer.Option(metavar="TERM=X", help="Such as cost=0.2.")] = None,
    sides: Annotated[bool | None, typer.Option("--sides/--no-sides", help="Offer side dishes.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Such as Europe/Copenhagen.")] = None,
    name: Annotated[str | None, typer.Option(help="The household's name.")] = None,
    json: Json = False,
) -> None:
    """Change what holds for every plan. Lists grow; --drop takes an entry off."""
    from platewise.app.household import change_settings, get_household

    kitchen = open_kitchen()
    current = get_household(kitchen)
    settings = current.settings
    changes = _edited(settings, drop, avoid=avoid, diets=diet, missing_equipment=without, rules=rule)
    changes |= _given(people=people, sides=sides, timezone=timezone, name=name)
    if budget is not None:
        changes["budget"] = budget or None
    if preset is not None:
        changes["preset"] = None if preset.casefold() == "none" else preset
    minutes = {**settings.max_minutes}
    for days, number in map(_pair, max_minutes or ()):
        minutes |= dict.fromkeys(_weekdays(days), round(number))
    changes["max_minutes"] = {day: limit for day, limit in minutes.items() if limit}
    changes["weights"] = {**settings.weights, **dict(map(_pair, weight or ()))}
    change_settings(kitchen, version=current.version, **changes)
    _show(kitchen, json)
    warn_of_saved_meals(kitchen)


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _edited(old: object, drop: list[str] | None, **added: list[str] | None) -> dict[str, Any]:
    """Return each list with its additions, and without the words to drop. No allergy goes by accident."""
    from platewise.catalog.filters import plain

    lists = {name: getattr(old, name) for name in added}
    for word in drop or ():
        if plain(word) not in {plain(entry) for entries in lists.values() for entry in entries}:
            raise PlatewiseError(f"There is no {word!r} to drop. `platewise household` shows what there is.")
    dropped = set(map(plain, drop or ()))
    return {
        name: tuple(dict.fromkeys([*(e for e in entries if plain(e) not in dropped), *(added[name] or ())]))
        for name, entries in lists.items()
    }


def _pair(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    if not (len(number) < 10 and number.strip().replace(".", "", 1).isdecimal()):
        raise typer.BadParameter(f"{text!r} does not end in a number.")
    return name.strip().casefold(), float(number)


def _weekdays(word: str) -> tuple[str, ...]:
    from platewise.planning.household import WEEKDAYS, weekday_called

    named = {"": WEEKDAYS, "weekdays": WEEKDAYS[:5], "weekend": WEEKDAYS[5:], "weekends": WEEKDAYS[5:]}
    return named.get(word) or (weekday_called(word),)


def _show(kitchen: "Kitchen", json: bool) -> None:
    from platewise.app.household import get_household

    found = get_household(kitchen)
    if json:
        print_json([asdict(found)])
        return
    settings = found.settings
    if found.members:
        rows = (
            (m.name, f"{m.portions:.2g}", *map(", ".join, (m.allergies, m.diets, m.dislikes, m.away)))
            for m in found.members
        )
        console().print(table(("Member", "Portions", "Allergies", "Diets", "Dislikes", "Away"), rows))
    else:
        say(f"No members yet, so plans are for {settings.people:g}. See `platewise household add --help`.")
    lines = {
        "Avoid": settings.avoid,
        "Diets": settings.diets,
        "Minutes": [f"{day.title()} {minutes}" for day, minutes in settings.max_minutes.items()],
        "Without": settings.missing_equipment,
        "Budget": [f"{settings.budget:g} a week"] if settings.budget else [],
        "Rules": settings.rules,
        "Preset": [settings.preset] if settings.preset else [],
        "Weights": [f"{term} {weight:g}" for term, weight in settings.weights.items()],
        "Sides": [] if settings.sides else ["none"],
        "Time zone": [settings.timezone] if settings.timezone else [],
    }
    for label, entries in lines.items():
        if entries:
            say(f"{label}: {', '.join(entries)}")
