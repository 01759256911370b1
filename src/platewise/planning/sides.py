"""A side dish for a main that lacks vegetables or starch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import AMOUNTS, TIERS
from platewise.health.pyramid import pyramid_score
from platewise.planning.dishes import DINNER_SIZE_KCAL, Dishes
from platewise.planning.objective import Floats, Rows
from platewise.planning.problem import SLACK, Condition, Problem, top
from platewise.recipes.kinds import CUISINES, PROTEINS

_MEATLESS = [PROTEINS.index(protein) for protein in ("none", "pulse", "cheese")]
_MOST_KCAL, _MOST_GRAMS, _MOST_MINUTES = 350, 260, 60
#: A main as light as this wants bread or rice beside it, unless it has some.
_LIGHT_KCAL = 400
_GRAIN_GRAMS = 30
#: A side may take this long beside even a quicker main.
_MINUTES_TO_SPARE = 25
#: A main with less than this share of a helping lacks it; a side with more brings it.
_MOST_OF_A_HELPING = 0.75
#: Of the sides for each lack, the plainest and healthiest are kept, and of those the best liked.
_LONG_LIST, _SHORTLIST = 2000, 60
_UNKNOWN_CUISINE = CUISINES.index("unknown")


def choose_sides(
    catalog: Catalog,
    problem: Problem,
    cost: Floats,
    week: Sequence[int],
    slots: Sequence[int],
    kept: Sequence[int],
) -> dict[int, int]:
    """Return a side for each of these slots whose main needs one, given the sides that the week keeps.

    A side passes its slot's conditions, adds nothing to an "at most", and fits what is left of the budget.
    """
    dishes = Dishes.of(catalog)
    lacks = {slot: _lacks(catalog, week[slot]) for slot in slots}
    conditions = {
        slot: tuple(condition for condition in problem.conditions if slot in condition.slots)
        for slot in slots
        if lacks[slot].any()
    }
    if not conditions:
        return {}
    taste = problem.objective.own["taste"]
    shortlists = {key: _shortlist(catalog, taste, key) for key in set(conditions.values())}
    rows = np.unique(np.concatenate(list(shortlists.values())))
    # The week's mains and kept sides come after the candidates.
    likeness, size = dishes.likeness.take(np.array([*rows, *week, *kept], dtype=np.intp)), len(rows)
    appeal = taste[rows] + _plainness(catalog, rows)
    # A little chance, fixed by the mains, keeps one handy side from turning up every week.
    appeal += np.random.default_rng(week).uniform(0, 0.3, size)
    for other in range(len(kept)):
        appeal -= 2 * likeness.to(size + len(week) + other)[:size]
    brings = _brings(catalog, rows)
    grams = catalog.pyramid_g[[*week, *kept]].sum(axis=0)
    room = {quota: quota.most - quota.used(dict(enumerate(week))) for quota in problem.quotas if quota.money}

    chosen: dict[int, int] = {}
    for slot, own in conditions.items():
        main, brought = week[slot], (brings & lacks[slot]).sum(axis=1)
        fits = (
            (brought > 0)
            # A second starch is never wanted, though more vegetables may be.
            & (lacks[slot][1] | ~brings[:, 1] | lacks[slot][2] & brings[:, 2])
            & (dishes.kcal[rows] <= DINNER_SIZE_KCAL[1] - dishes.kcal[main] * dishes.portion[main])
            & (catalog.minutes[rows] <= np.fmax(catalog.minutes[main], _MINUTES_TO_SPARE))
        )
        for condition in own:
            fits &= condition.passes[rows]
        for quota in problem.quotas:
            fits &= (
                cost[rows] * quota.weights[slot] <= room[quota] + SLACK
                if quota.money
                else quota.amounts[rows] <= 0
            )
        if not fits.any():
            continue
        goes_with = _goes_with(catalog, rows, main)
        balance = pyramid_score(grams + catalog.pyramid_g[rows])
        score = appeal + 0.4 * brought + goes_with + 4 * balance - 2 * likeness.to(size + slot)[:size]
        best = int(np.where(fits, score, -np.inf).argmax())
        chosen[slot] = side = int(rows[best])
        appeal -= 2 * likeness.to(best)[:size]
        grams += catalog.pyramid_g[side]
        for quota in room:
            room[quota] -= cost[side] * quota.weights[slot]
    return chosen


def sides_for(
    catalog: Catalog, taste: NDArray[np.floating], conditions: Sequence[Condition], main: int
) -> Rows:
    """Return sides for somebody to choose from, best first."""
    rows = np.unique(_shortlist(catalog, taste, conditions))
    brings, lacks = _brings(catalog, rows), _lacks(catalog, main)
    needed = 0.4 * (brings & lacks).sum(axis=1) - (brings[:, 1] & ~lacks[1:].any())
    score = taste[rows] + _plainness(catalog, rows) + needed + _goes_with(catalog, rows, main)
    return rows[np.argsort(-score, kind="stable")]


def _goes_with(catalog: Catalog, rows: Rows, main: int) -> Floats:
    cuisine = catalog.cuisine[rows]
    return np.where(cuisine == _UNKNOWN_CUISINE, 0, np.where(cuisine == catalog.cuisine[main], 0.4, -0.6))


def _lacks(catalog: Catalog, main: int) -> NDArray[np.bool_]:
    """Say whether a portion lacks vegetables, any starch, and grain."""
    dishes = Dishes.of(catalog)
    portion = dishes.portion[main]
    vegetables, starch = dishes.helpings[main] * portion < _MOST_OF_A_HELPING
    grain = catalog.pyramid_g[main, TIERS.index("middle")] * portion
    light = dishes.kcal[main] * portion < _LIGHT_KCAL and grain < _GRAIN_GRAMS
    return np.array([vegetables, starch, light and not starch])


def _brings(catalog: Catalog, rows: Rows) -> NDArray[np.bool_]:
    """Say of each side whether it brings vegetables, any starch, and grain."""
    vegetables, starch = (Dishes.of(catalog).helpings[rows] >= _MOST_OF_A_HELPING).T
    grain = starch & (catalog.pyramid_g[rows, TIERS.index("middle")] >= _GRAIN_GRAMS)
    return np.column_stack([vegetables, starch, grain])


def _shortlist(
    catalog: Catalog, taste: NDArray[np.floating] | NDArray[np.bool_], conditions: Sequence[Condition]
) -> Rows:
    best = []
    for rows, plainness in Dishes.of(catalog).remember("sides", lambda: _long_lists(catalog)):
        passes = np.logical_and.reduce([np.ones(len(rows), np.bool_), *(c.passes[rows] for c in conditions)])
        kept = np.flatnonzero(passes)[:_LONG_LIST]
        best.append(rows[kept[top(taste[rows[kept]] + plainness[kept], _SHORTLIST)]])
    return np.concatenate(best)


def _long_lists(catalog: Catalog) -> list[tuple[Rows, Floats]]:
    """Return the sides that are no second main, the plainest first: vegetables, starches, and grains apart.

    Potatoes count as vegetables in the pyramid, so a week may need rice or bread instead.
    """
    dishes = Dishes.of(catalog)
    rows = dishes.sides
    modest = (dishes.kcal[rows] <= _MOST_KCAL) & (catalog.minutes[rows] <= _MOST_MINUTES)
    modest &= catalog.per_serving[rows, AMOUNTS.index("grams")] <= _MOST_GRAMS
    rows = rows[modest & np.isin(catalog.protein[rows], _MEATLESS)]
    rows = rows[np.argsort(-_plainness(catalog, rows), kind="stable")]
    vegetables, starch, grain = _brings(catalog, rows).T
    return [(rows[kind], _plainness(catalog, rows[kind])) for kind in (vegetables, starch & ~grain, grain)]


def _plainness(catalog: Catalog, rows: Rows) -> Floats:
    effort = catalog.line_count[rows] / 30 + catalog.minutes[rows] / 200
    return np.asarray(Dishes.of(catalog).traffic_lights[rows] - effort)
