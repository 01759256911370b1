"""Rules such as "fish at least once" and "red meat at most twice"."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import GROUP_WORDS, Mask, RecipeFilter, foods_called, holds_any, plain
from platewise.errors import PlatewiseError
from platewise.foods.vocabulary import DIETS, GROUPS
from platewise.recipes.kinds import CUISINES

_NUMBERS = {"once": 1, "one": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_RULE = re.compile(
    rf"(?P<subject>.+?) ?(?P<side>>=|<=|at least|at most) ?(?P<times>\d\d?|{'|'.join(_NUMBERS)})"
    r"(?: times?)?(?: (?:a|per) week)?"
)
_CUISINES = {plain(cuisine): index for index, cuisine in enumerate(CUISINES)}
_DIETS = {plain(diet): diet for diet in DIETS}
#: Stock does not make a chicken dinner, nor fish sauce a fish one.
_FLAVOURINGS = [GROUPS.index(group) for group in ("stock", "sauce", "spice", "salt", "oil", "vinegar")]
#: Grams in a serving that make a dish count as one of that food.
_A_HELPING = 30
_LONGEST = 100


@dataclass(frozen=True)
class Rule:
    """How often in a week a food, a food group, a diet or a cuisine is on the table."""

    subject: str
    times: int
    at_least: bool

    @classmethod
    def read(cls, text: str) -> "Rule":
        match = _RULE.fullmatch(" ".join(text.casefold().split())) if len(text) <= _LONGEST else None
        if match is None:
            raise PlatewiseError(
                f"{text[:_LONGEST]!r} is not a rule. Write one like 'fish at least once' or 'beef at most 2'."
            )
        times = _NUMBERS.get(match["times"]) or int(match["times"])
        return cls(match["subject"], times, match["side"] in (">=", "at least"))

    def __str__(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.times, f"{self.times} times")
        return f"{self.subject} at {'least' if self.at_least else 'most'} {times}"

    def counts(self, catalog: Catalog) -> Mask:
        """Say which recipes count. Doubt counts towards "at most", and never towards "at least"."""
        name = plain(self.subject)
        if name in _CUISINES:
            return np.asarray(catalog.cuisine == _CUISINES[name])
        if name in _DIETS:
            fits = RecipeFilter(diets=frozenset({_DIETS[name]}))
            return (
                fits.mask(catalog) if self.at_least else ~fits.exclusions(catalog)[f"is not {_DIETS[name]}"]
            )
        foods = self._foods(catalog)
        if self.at_least:
            return _grams(catalog, foods) >= _A_HELPING
        return holds_any(catalog, foods) | ~(catalog.coverage >= 1)

    def check(self, catalog: Catalog) -> None:
        """Raise if the subject is unknown."""
        if plain(self.subject) not in _CUISINES | _DIETS:
            self._foods(catalog)

    def _foods(self, catalog: Catalog) -> NDArray[np.intp]:
        if groups := GROUP_WORDS.get(plain(self.subject)):
            return np.flatnonzero(np.isin(catalog.table.group, [GROUPS.index(group) for group in groups]))
        return _without_flavourings(catalog, foods_called(self.subject, catalog.table))


def uses_up(word: str, catalog: Catalog) -> Mask:
    """Say which recipes use a fair amount of a food: at least half of what its recipes usually take."""
    table = catalog.table
    named = table.names.get(word.casefold().strip()) or table.names.get(plain(word))
    variants = _without_flavourings(catalog, foods_called(word, table))
    if named is not None:
        # Fresh tomatoes are not used up by a tin of them.
        variants = np.array(
            [i for i in variants if (table[i].group, table[i].state) == (named.group, named.state)]
        )
        variants = np.union1d(variants, [named.index]).astype(np.intp)
    grams = _grams(catalog, variants)
    used = grams > 0
    return np.asarray(used & (grams >= np.median(grams[used]) / 2)) if used.any() else used


def _without_flavourings(catalog: Catalog, foods: NDArray[np.intp]) -> NDArray[np.intp]:
    substantial = foods[~np.isin(catalog.table.group[foods], _FLAVOURINGS)]
    return substantial if len(substantial) else foods


def _grams(catalog: Catalog, foods: NDArray[np.intp]) -> NDArray[np.float32]:
    wanted = np.zeros(catalog.foods.shape[1], dtype=np.float32)
    wanted[foods] = 1
    return catalog.foods @ wanted
