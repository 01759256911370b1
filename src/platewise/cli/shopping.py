"""The shopping list, the pantry, prices and the calendar."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from platewise.cli.options import Json, open_kitchen
from platewise.cli.output import console, note, print_json, printable, say, table
from platewise.cli.week import read_date
from platewise.errors import NotFoundError, PlatewiseError

if TYPE_CHECKING:
    from platewise.app.kitchen import Kitchen
    from platewise.app.prices import Price
    from platewise.shopping.entries import ShoppingList

commands = typer.Typer()
shopping = typer.Typer(help="Show the shopping list for the saved plan, tick it and add to it.")
pantry = typer.Typer(help="Say what you have at home, so that it comes off the list.")
prices = typer.Typer(help="See the estimated prices, and give your own.")
for name, group in ("shopping", shopping), ("pantry", pantry), ("prices", prices):
    commands.add_typer(group, name=name)

First = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first day's meals.")]
Last = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last day's meals.")]
Units = Annotated[Literal["metric", "us"] | None, typer.Option(help="In place of the household's.")]
Items = Annotated[list[str], typer.Argument(metavar="ITEM...", help="Quote an item of several words.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the file if it exists.")]


@shopping.callback(invoke_without_command=True)
def show(
    context: typer.Context, first: First = None, last: Last = None, units: Units = None, json: Json = False
) -> None:
    if context.invoked_subcommand:
        if first or last or units or json:
            raise typer.BadParameter(f"Put the options after `{context.invoked_subcommand}`.")
        return
    from platewise.app.planning import current_plan_id

    kitchen = open_kitchen()
    found = _read(kitchen, first, last, units)
    for warning in found.warnings:
        note(f"Warning: {warning.message}")
    if not found.entries:
        current_plan_id(kitchen)
        note(f"There is nothing to buy from {found.first} to {found.last}.")
    elif json:
        print_json(entry.to_json() for entry in found.entries)
    else:
        show_list(found)


def show_list(found: "ShoppingList") -> None:
    from rich.text import Text

    first, last = found.first, found.last
    text = Text()
    text.append(f"Shopping for {first:%a} {first.day} {first:%b} to {last:%a} {last.day} {last:%b}\n", "bold")
    for aisle, entries in found.aisles.items():
        text.append(f"\n{aisle.capitalize()}\n", "bold")
        for entry in entries:
            dates = sorted({use.date for use in entry.needed_for})
            days = " ".join(f"{d:%a}" if (last - first).days < 7 else f"{d.day}\xa0{d:%b}" for d in dates[:7])
            wording = printable(", ".join(filter(None, (entry.display, entry.note))))
            text.append(f"  [{'x' if entry.ticked else ' '}] {wording}", "dim" if entry.ticked else "")
            text.append(f" · {days}{' …' * (len(dates) > 7)}\n" if days else "\n", "dim")
    text.append(f"\n{found.cost_text}")
    console().print(text, soft_wrap=True)


@shopping.command()
def add(items: Items) -> None:
    """Add items of your own, such as "washing-up liquid". They stay until you remove or clear them."""
    from platewise.app.shopping import add_items

    add_items(open_kitchen(), items)
    say(f"Added {', '.join(items)}.")


@shopping.command()
def remove(items: Items) -> None:
    """Remove items of your own."""
    from platewise.app.shopping import apply_operations, entries_called
    from platewise.shopping.marks import Operation

    kitchen = open_kitchen()
    entries = _read(kitchen).entries
    found = [entry for words in items for entry in entries_called(entries, words)]
    own = [entry for entry in found if entry.own] or found
    apply_operations(kitchen, [Operation("remove", entry.id) for entry in own])
    say(f"Removed {', '.join(entry.display for entry in own)}.")


@shopping.command()
def tick(
    items: Items,
    undo: Annotated[bool, typer.Option("--undo", help="Take the ticks away.")] = False,
    first: First = None,
    last: Last = None,
) -> None:
    """Tick off what you have bought."""
    from platewise.app import shopping as use_cases

    kitchen = open_kitchen()
    entries = _read(kitchen, first, last).entries
    found = [entry for words in items for entry in use_cases.entries_called(entries, words)]
    use_cases.tick(kitchen, found, ticked=not undo)
    say(f"{'Unticked' if undo else 'Ticked'} {', '.join(entry.display for entry in found)}.")


@shopping.command()
def clear() -> None:
    """Remove those of your own items that are ticked."""
    from platewise.app.shopping import clear_ticked

    say(f"Removed {clear_ticked(open_kitchen())} of your own items.")


@shopping.command()
def export(
    file: Annotated[Path, typer.Argument(help="A name that ends in .txt, .md or .csv.")],
    first: First = None,
    last: Last = None,
    units: Units = None,
    replace: Replace = False,
) -> None:
    """Write the list as text, Markdown or CSV."""
    from platewise.formats.writers.shopping_list import LIST_FORMATS

    write = next((kind.write for kind in LIST_FORMATS.values() if kind.suffix == file.suffix.lower()), None)
    if write is None:
        raise PlatewiseError(f"{file} does not show a format. End its name in .txt, .md or .csv.")
    _write(file, write(_read(open_kitchen(), first, last, units)).encode(), replace)


@shopping.command()
def settings(
    units: Annotated[Literal["metric", "us"] | None, typer.Option()] = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="Such as GBP or USD.")] = None,
    per_euro: Annotated[float | None, typer.Option(help="How many of the currency make a euro.")] = None,
    json: Json = False,
) -> None:
    """Show or change the household's units and currency."""
    from platewise.app.prices import change_shopping_settings

    now = change_shopping_settings(open_kitchen(), units=units, currency=currency, per_euro=per_euro)
    if json:
        print_json([now])
    else:
        say(f"Units: {now.units}. Currency: {now.currency}, at {now.per_euro:g} to the euro.")


@pantry.callback(invoke_without_command=True)
def show_pantry(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from platewise.app.pantry import list_pantry

    items = list_pantry(open_kitchen())
    if json:
        print_json(items)
    elif items:
        console().print(
            table(("Food", "Left", "Counted"), ((i.food, i.display, i.counted_on) for i in items))
        )
    else:
        say('The pantry is empty. Fill it with `platewise pantry set "500 g rice" cumin`.')


@pantry.command("set")
def set_pantry(items: Items) -> None:
    """Count a food ("200 g rice"), always keep it in ("cumin"), or say it has run out ("0 g flour")."""
    from platewise.app.pantry import set_stock

    for item in set_stock(open_kitchen(), *items):
        say(f"{item.food}: {item.display}")


@pantry.command("remove")
def remove_from_pantry(items: Items) -> None:
    """Forget foods."""
    from platewise.app.pantry import remove_stock

    remove_stock(open_kitchen(), *items)
    say(f"Removed {', '.join(items)}.")


@prices.callback(invoke_without_command=True)
def show_prices(
    context: typer.Context,
    food: Annotated[str, typer.Option(metavar="WORD", help="Only foods with this in a name.")] = "",
    own: Annotated[bool, typer.Option("--own", help="Only your own prices.")] = False,
    json: Json = False,
) -> None:
    if context.invoked_subcommand:
        return
    from platewise.app.prices import list_prices

    found = list_prices(open_kitchen(), food, own_only=own)
    if food and not found:
        raise NotFoundError(f"No food has {food!r} in its name. Try a shorter word.")
    print_json(found) if json else _show_prices(found)


@prices.command("set")
def set_own_price(
    what: Annotated[str, typer.Argument(help='An amount such as "6 eggs", or a food to price by the kg.')],
    price: float,
) -> None:
    """Give what you pay for a food."""
    from platewise.app.prices import set_price

    _show_prices([set_price(open_kitchen(), what, price)])


@prices.command()
def reset(food: str) -> None:
    """Go back to the estimate."""
    from platewise.app.prices import set_price

    _show_prices([set_price(open_kitchen(), food, None)])


@commands.command()
def calendar(
    file: Annotated[
        Path | None, typer.Argument(help="Such as meals.ics. The default is to print it.")
    ] = None,
    first: First = None,
    last: Last = None,
    replace: Replace = False,
) -> None:
    """Write the saved meals as iCalendar."""
    from platewise.app.calendar import calendar_file
    from platewise.app.planning import current_plan_id

    kitchen = open_kitchen()
    current_plan_id(kitchen)
    data = calendar_file(
        kitchen, *(read_date(kitchen, day, in_plan=True) if day else None for day in (first, last))
    )
    if file:
        _write(file, data, replace)
    else:
        sys.stdout.buffer.write(data)


def _read(
    kitchen: "Kitchen", first: str | None = None, last: str | None = None, units: Units = None
) -> "ShoppingList":
    from platewise.app.shopping import shopping_list

    dates = (read_date(kitchen, day, in_plan=True) if day else None for day in (first, last))
    return shopping_list(kitchen, *dates, units=units)


def _show_prices(found: list["Price"]) -> None:
    rows = (
        (
            p.food,
            None if p.per_kg is None else f"{p.per_kg:,.2f} {p.currency}",
            "estimate" if p.estimate else "yours",
        )
        for p in found
    )
    console().print(table(("Food", "A kilogram", "Source"), rows, right=("A kilogram",)))


def _write(file: Path, data: bytes, replace: bool) -> None:
    if file.exists() and not replace:
        raise PlatewiseError(f"{file} exists. Choose another name, or add --replace.")
    file.write_bytes(data)
    say(f"Wrote {file}.")
