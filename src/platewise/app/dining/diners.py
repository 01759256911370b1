"""What a household brings to the table: its taste, and what it must avoid."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from platewise.app import people
from platewise.app.household import get_household
from platewise.app.kitchen import Kitchen
from platewise.app.taste import Taste
from platewise.catalog.filters import allergens_called
from platewise.dining.search.listing import MenuLine
from platewise.dining.search.ranking import Likes
from platewise.dining.search.topics import index_terms, topics_in
from platewise.foods.vocabulary import ALLERGENS, from_mask
from platewise.recipes.kinds import CUISINES

#: A cuisine needs about this many liked recipes before it counts in full.
_RECIPES_TO_CONVINCE = 3
_LEAST_LIKING = 0.2


@dataclass(frozen=True)
class Allergies:
    allergens: frozenset[str]
    #: Other foods, as the household wrote them.
    foods: frozenset[str]

    @property
    def names(self) -> list[str]:
        return sorted(name.replace("_", " ") for name in self.allergens | self.foods)

    def in_dish(self, allergens: Iterable[str], *texts: str) -> list[str]:
        """Those that a dish holds or seems to. It may hold the others too."""
        found = [allergen.replace("_", " ") for allergen in allergens if allergen in self.allergens]
        terms = frozenset().union(*map(index_terms, texts)) if self.foods else frozenset()
        return found + [food for food in sorted(self.foods) if index_terms(food) <= terms]

    def warning(self, menu: tuple[MenuLine, ...]) -> str | None:
        if not (self.allergens or self.foods):
            return None
        found = [self.in_dish(from_mask(d.allergens, ALLERGENS), d.name, d.description) for d in menu]
        ask = f"Ask about {', '.join(self.names)}."
        if not any(found):
            return ask
        named = " or ".join(sorted({name for names in found for name in names}))
        return f"Likely {named} in {sum(map(bool, found))} of {len(menu)} dishes. {ask}"


def allergies_of(kitchen: Kitchen) -> Allergies:
    household = get_household(kitchen)
    avoided = [
        *household.settings.avoid,
        *(word for member in household.members for word in member.allergies),
    ]
    diets = [*household.settings.diets, *(word for member in household.members for word in member.diets)]
    allergens = {allergen for word in (*avoided, *diets) for allergen in allergens_called(word)}
    return Allergies(frozenset(allergens), frozenset(word for word in avoided if not allergens_called(word)))


def likes_of(kitchen: Kitchen) -> Likes:
    """The foods that the taste model says the household likes, and the cuisines of its liked recipes."""
    likes: dict[str, float] = {}
    if eaters := [person for person in people.household(kitchen) if len(person.history)]:
        taste = Taste(kitchen)
        for person in eaters:
            liked, disliked = taste.foods(person)
            opinions = {
                t.term: food.strength
                for food in (*liked[::-1], *disliked)
                for t in topics_in(food.food)
                if t.kind == "food"
            }
            rows = taste.catalog.positions(person.history.keys)
            cuisines = np.bincount(taste.catalog.cuisine[rows[rows >= 0]], person.history.affinity[rows >= 0])
            for cuisine, total in zip(CUISINES, cuisines.tolist(), strict=False):
                opinions.update(
                    {t.term: float(np.tanh(total / _RECIPES_TO_CONVINCE)) for t in topics_in(cuisine)}
                )
            for term, strength in opinions.items():
                likes[term] = likes.get(term, 0) + strength / len(eaters)
    return {term: strength for term, strength in likes.items() if abs(strength) >= _LEAST_LIKING}
