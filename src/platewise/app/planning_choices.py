"""What else a saved meal could be. Nothing here changes a plan."""

import datetime as dt

from platewise.app.cookbook import find_recipes
from platewise.app.kitchen import Kitchen
from platewise.app.planning_edits import open_meal
from platewise.app.planning_results import Alternative
from platewise.catalog.cards import RecipeCard, card_at, whole
from platewise.catalog.filters import RecipeFilter
from platewise.planning.household import check_range
from platewise.planning.limits import sittings
from platewise.planning.meals import Kind
from platewise.planning.reasons import effect, reasons_for
from platewise.planning.sides import sides_for

MOST_ALTERNATIVES = 50


def alternatives(
    kitchen: Kitchen, date: dt.date, *, kind: Kind = "dinner", count: int = 5
) -> list[Alternative]:
    """Return the best other dishes for a meal, within every limit, and what each does to the plan."""
    check_range("The number of alternatives", count, 1, MOST_ALTERNATIVES)
    desk, plan, meal = open_meal(kitchen, date, kind, None)
    planner = desk.planner(plan, desk.tastes(plan.request))
    now, found = planner.alternatives(plan.meals, meal, count)
    catalog, dishes, rows = desk.catalog, planner.limits.dishes, list(found)
    result, liked = [], desk.tastes(plan.request).reasons(rows) if rows else []
    for row, why in zip(rows, reasons_for(planner.limits, rows, liked), strict=True):
        scored = found[row]
        moves = {term: value - (now or scored).terms[term] for term, value in scored.terms.items()}
        result.append(
            Alternative(
                recipe_id=catalog.ids[row],
                title=catalog.titles[row],
                minutes=whole(catalog.minutes[row]),
                minutes_estimated=bool(catalog.minutes_estimated[row]),
                kcal=whole(dishes.kcal[row] * dishes.portion[row]),
                fsa=whole(catalog.fsa[row]),
                why=why,
                score=scored.score,
                score_change=scored.score - (now or scored).score,
                term_changes=moves,
                effect=effect(moves),
                recipe_key=int(catalog.keys[row]),
            )
        )
    return result


def side_choices(
    kitchen: Kitchen, date: dt.date, *, kind: Kind = "dinner", count: int = 8
) -> list[RecipeCard]:
    """Return the best sides for a meal that are within its limits."""
    check_range("The number of sides", count, 1, MOST_ALTERNATIVES)
    desk, plan, meal = open_meal(kitchen, date, kind, None)
    conditions = desk.limits(plan.request).conditions([meal], plan.meals)
    main = int(desk.catalog.positions(meal.recipe_key or -1))
    if main < 0:
        return []
    rows = sides_for(desk.catalog, desk.tastes(plan.request).taste, conditions, main)
    return [card_at(desk.catalog, row) for row in rows[:count]]


def search_for_meal(
    kitchen: Kitchen, date: dt.date, query: str, *, kind: Kind = "dinner"
) -> list[RecipeCard]:
    """Search the recipes that everybody at a meal, and at its leftovers, may eat."""
    desk, plan, meal = open_meal(kitchen, date, kind, None)
    limits, allowed = desk.limits(plan.request), RecipeFilter()
    for sitting in sittings(meal, plan.meals):
        for wish in limits.wishes(sitting):
            allowed |= wish.filter if wish.about_food else RecipeFilter()
    return find_recipes(kitchen, query, allowed, limit=12).recipes
