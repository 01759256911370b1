"""The few ratings that let a new household's first week follow its taste."""

from collections.abc import Collection
from dataclasses import replace

from platewise.app import people
from platewise.app.kitchen import Kitchen
from platewise.app.planning_desk import Desk
from platewise.app.taste import Taste
from platewise.catalog.cards import RecipeCard
from platewise.planning.household import PlanRequest


def dinners_to_rate(kitchen: Kitchen, count: int, passed: Collection[str] = ()) -> list[RecipeCard]:
    """Return the dinners, of those that everybody may eat, whose ratings would tell most."""
    desk = Desk(kitchen)
    allowed = replace(desk.limits(PlanRequest()).everyones_filter(), course="main")
    (together,) = people.household(kitchen, members=())
    cards = Taste(kitchen, desk.catalog).first_ratings(together, count + len(passed), allowed)
    return [card for card in cards if card.id not in passed][:count]
