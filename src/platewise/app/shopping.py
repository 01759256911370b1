"""The household's shopping list: reading it, ticking it and adding to it."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence

from platewise.app.household import today
from platewise.app.kitchen import Kitchen
from platewise.app.planning import current_dates, meals_between
from platewise.app.planning_results import Plan, PlannedMeal
from platewise.app.prices import price_array
from platewise.errors import NotFoundError, PlatewiseError
from platewise.ingredients.parser import name_key
from platewise.planning.meals import Meal
from platewise.shopping.entries import Entry, ListWarning, Shopper, ShoppingList, in_order, merge
from platewise.shopping.marks import OWN, Operation, check_dates, new_id
from platewise.shopping.measures import Units
from platewise.shopping.needs import Dish, Need, food_item, is_known, needs_of
from platewise.store.recipes import RecipeRepository
from platewise.store.shopping import ShoppingRepository, Stock

MOST_OPERATIONS = 2000


def shopping_list(
    kitchen: Kitchen, first: dt.date | None = None, last: dt.date | None = None, *, units: Units | None = None
) -> ShoppingList:
    """Return the list for the saved meals of these dates, both included, with the household's own items.

    With no dates it is the current plan's, and with only `first` it is for seven days.
    """
    if first is None:
        dates = current_dates(kitchen) or [today(kitchen)]
        first, last = dates[0], last or dates[-1]
    last = last or first + dt.timedelta(min(6, (dt.date.max - first).days))
    check_dates(first, last)
    return _list_of(kitchen, meals_between(kitchen, first, last, with_leftovers=True), first, last, units)


def list_for_plan(kitchen: Kitchen, plan: Plan, *, units: Units | None = None) -> ShoppingList:
    """The plan need not be saved."""
    return _list_of(kitchen, plan.meals, plan.start, plan.end, units)


def apply_operations(kitchen: Kitchen, operations: Sequence[Operation]) -> None:
    """Merge in what one device did. Operations may come late, twice and in any order."""
    if len(operations) > MOST_OPERATIONS:
        raise PlatewiseError(f"Send up to {MOST_OPERATIONS:,} changes to the list at a time.")
    with kitchen.write() as db:
        ShoppingRepository(db, kitchen.household_id).apply(operations)


def add_items(kitchen: Kitchen, texts: Iterable[str]) -> None:
    apply_operations(kitchen, [Operation("add", OWN + new_id(), text=text) for text in texts])


def tick(kitchen: Kitchen, entries: Iterable[Entry], *, ticked: bool = True) -> None:
    apply_operations(kitchen, [Operation("tick" if ticked else "untick", e.id, e.seen) for e in entries])


def clear_ticked(kitchen: Kitchen) -> int:
    """Remove the own items that are ticked, and return how many there were."""
    with kitchen.write() as db:
        repository = ShoppingRepository(db, kitchen.household_id)
        done = [Operation("remove", item.id) for item in repository.own_items() if item.ticked]
        repository.apply(done)
    return len(done)


def entries_called(entries: Sequence[Entry], words: str) -> list[Entry]:
    """Return the entries with this name or id, or else the only one that has these words."""
    key = name_key(words)
    named = [e for e in entries if words in (e.id, e.food) or (key and name_key(e.food) == key)]
    partly = [
        e for e in entries if key and set(key.split()) <= set(name_key(f"{e.food} {e.display}").split())
    ]
    if not named and len(partly) > 1:
        raise PlatewiseError(
            f"{words!r} could be {' or '.join(repr(e.food) for e in partly[:5])}. Say which."
        )
    if not named and not partly:
        raise NotFoundError(f"The list has no {words!r}.", on_command_line="`platewise shopping` shows it.")
    return named or partly


def needs_between(kitchen: Kitchen, first: dt.date, last: dt.date) -> list[Need]:
    return _needs(kitchen, meals_between(kitchen, first, last))


def stock_left(stock: Stock, needs: Iterable[Need], day: dt.date) -> float | None:
    """What is left on a day's morning. Earlier meals use the stock up, so that it comes off only once."""
    if not stock.grams:
        return stock.grams
    item = food_item(stock.food)
    used = sum(
        need.amount for need in needs if need.item == item and stock.counted_on <= need.dish.date < day
    )
    return max(0.0, stock.grams - used)


def _list_of(
    kitchen: Kitchen, meals: Sequence[PlannedMeal], first: dt.date, last: dt.date, units: Units | None
) -> ShoppingList:
    with kitchen.read() as db:
        repository = ShoppingRepository(db, kitchen.household_id)
        settings, own = repository.settings(), repository.own_items()
        ticks, stocks = repository.ticks(first, last), repository.stocks()
    knowledge, needs = kitchen.knowledge(), _needs(kitchen, meals)
    items = {need.item for need in needs}
    stocks = [stock for stock in stocks if food_item(stock.food) in items]

    # Meals on other dates have their share of the pantry, and of what was ticked on a longer list.
    since = min([first, *(seen.first for seen in ticks.values()), *(s.counted_on for s in stocks if s.grams)])
    until = max([last, *(seen.last for seen in ticks.values())])
    around = needs_between(kitchen, since, until) if (since, until) != (first, last) else []
    others = [need for need in around if not first <= need.dish.date <= last]
    bought = {
        item: seen.amount
        - sum(
            need.amount for need in others if need.item == item and seen.first <= need.dish.date <= seen.last
        )
        for item, seen in ticks.items()
    }
    pantry = {food_item(stock.food): stock_left(stock, others, first) for stock in stocks}
    per_kg = price_array(kitchen, knowledge.table)
    prices = {need.food.name: float(per_kg[need.food.index]) for need in needs if need.food}
    known = {name: price for name, price in prices.items() if not math.isnan(price)}

    units = units or settings.units
    entries = merge(needs, Shopper(first, last, units, pantry, bought, known))
    for item in own:
        line = knowledge.analyser.line(item.text)
        aisle = line.parts[0].food.aisle if is_known(line) else "other"
        entries.append(Entry(item.id, item.text, aisle, None, item.text, ticked=item.ticked, own=True))
    return ShoppingList(first, last, in_order(entries), units, settings.currency, _warnings(meals))


def _warnings(meals: Sequence[PlannedMeal]) -> list[ListWarning]:
    return [
        ListWarning(meal.leftovers_of or meal.date, f"{Meal(meal.date, meal.meal).label}. {warning.message}.")
        for meal in meals
        if meal.recipe_key
        for warning in meal.warnings
    ]


def _needs(kitchen: Kitchen, meals: Sequence[PlannedMeal]) -> list[Need]:
    cooked = [
        (meal, dish.recipe_key, dish.servings)
        for meal in meals
        for dish in (meal, meal.side)
        if dish and dish.recipe_key and dish.servings
    ]
    keys = {key for _, key, _ in cooked}
    with kitchen.read() as db:
        stored = RecipeRepository(db, kitchen.household_id).by_keys(keys, deleted_too=True)
    knowledge = kitchen.knowledge()
    analyses = {key: knowledge.analyser.analyse(found.recipe) for key, found in stored.items()}
    needs = []
    for meal, key, servings in cooked:
        if key in stored:
            names, analysis = (stored[key].id, stored[key].recipe.title), analyses[key]
            dish = Dish(
                meal.date, *names, analysis.lines, servings / analysis.servings, meal.state == "cooked"
            )
            needs += needs_of(dish, knowledge.table)
    return needs
