"""Which recipes a person may be offered, and why the others are held back."""

import difflib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from platewise.catalog.build import word_columns
from platewise.catalog.catalog import WORD_COLUMNS, Catalog
from platewise.errors import PlatewiseError
from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.foods.vocabulary import ALLERGENS, DIETS, GROUPS, RED_MEAT_GROUPS, to_mask
from platewise.recipes.kinds import COURSES, CUISINES, EQUIPMENT
from platewise.recipes.words import words

T = TypeVar("T")
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp] | slice

UNKNOWN_INGREDIENT = "has an ingredient that is not known exactly"


def plain(text: str) -> str:
    """Return a form in which "Tree_Nuts" meets "tree nut"."""
    return " ".join(words(text))


def _by_plain(table: dict[str, T]) -> dict[str, T]:
    return {plain(word): meaning for word, meaning in table.items()}


_ALLERGEN_WORDS: dict[str, tuple[str, ...]] = {
    **{allergen.replace("_", " "): (allergen,) for allergen in ALLERGENS},
    **dict.fromkeys(("dairy", "lactose", "dairy products", "cows milk", "cow's milk"), ("milk",)),
    **dict.fromkeys(("wheat", "coeliac", "celiac"), ("gluten",)),
    **dict.fromkeys(("soya", "soybean", "soya bean"), ("soy",)),
    **dict.fromkeys(("sulfite", "sulphur dioxide", "sulfur dioxide"), ("sulphite",)),
    "nuts": ("tree_nut", "peanut"),
    "treenut": ("tree_nut",),
    "groundnut": ("peanut",),
    "shellfish": ("crustacean", "mollusc"),
    "seafood": ("fish", "crustacean", "mollusc"),
    "mollusk": ("mollusc",),
    "lupine": ("lupin",),
    "sesame seed": ("sesame",),
}
_ALLERGENS_BY_WORD = _by_plain(_ALLERGEN_WORDS)
_DIET_WORDS = _by_plain(
    {
        **{diet: diet for diet in DIETS},
        "pescetarian": "pescatarian",
        "veggie": "vegetarian",
        "plant-based": "vegan",
        "pork-free": "no-pork",
        "alcohol-free": "no-alcohol",
    }
)
#: Foods that hide in others, which the diet that leaves them out already tracks.
_HIDDEN_BY_DIET = {"pork": "no-pork", "alcohol": "no-alcohol", "meat": "pescatarian"}
#: The food groups that a word stands for, by its `plain` form.
GROUP_WORDS: dict[str, Collection[str]] = _by_plain(
    {
        **{group: {group} for group in GROUPS},
        "red meat": RED_MEAT_GROUPS,
        "meat": RED_MEAT_GROUPS | {"poultry"},
        "seafood": {"fish", "shellfish"},
        "legume": {"pulse", "soy"},
    }
)
_MIXTURES = frozenset({"sauce", "stock", "spice", "other"})
#: Whoever avoids the first does not mean the second.
_FALSE_FRIENDS = _by_plain({"olive": "olive oil", "chestnut": "chestnut mushroom", "kidney": "kidney bean"})


def _means_vegetable(word: str) -> bool:
    """Whoever avoids "peppers" still seasons with pepper."""
    return word.strip().casefold() == "peppers"


def _unknown(kind: str, word: str, known: Iterable[str], fix: str) -> PlatewiseError:
    near = difflib.get_close_matches(word.casefold(), list(known), n=1)
    return PlatewiseError(f"{word!r} is not {kind}. " + (f"Did you mean {near[0]!r}?" if near else fix))


def allergens_called(word: str) -> tuple[str, ...]:
    """Return the allergens that a word such as "dairy" or "nut-free" stands for, if any."""
    return _ALLERGENS_BY_WORD.get(plain(word).removesuffix(" free"), ())


def diet_called(word: str) -> str:
    if plain(word) not in _DIET_WORDS:
        raise _unknown("a diet", word, DIETS, f"Choose from {', '.join(DIETS)}, or avoid an allergen.")
    return _DIET_WORDS[plain(word)]


def one_of(word: str, vocabulary: tuple[str, ...], kind: str) -> str:
    """Return the vocabulary's spelling of a word, such as a cuisine or a piece of equipment."""
    for known in vocabulary:
        if plain(known) == plain(word):
            return known
    raise _unknown(kind, word, vocabulary, f"Choose from {', '.join(vocabulary)}.")


@lru_cache(maxsize=4)
def _food_names(table: FoodTable) -> list[str]:
    """Return each reviewed food's names. A recipe with any other food is not `exact`, so never passes."""
    return [f"| {' | '.join(map(plain, (food.name, *food.synonyms)))} |" for food in table.curated]


@lru_cache(maxsize=512)
def foods_called(word: str, table: FoodTable) -> NDArray[np.intp]:
    """Return the indices of every variant of a food: "mushroom" is each mushroom, and mushroom soup."""
    stem, names = plain(word), list(zip(table.curated, _food_names(table), strict=True))
    # "Cilantro" is a synonym of coriander, so it also means whatever else is named after coriander.
    wanted = {f" {stem} ", *(f" {plain(food.name)} " for food, name in names if f"| {stem} |" in name)}
    friend = plain(_FALSE_FRIENDS.get(stem, ""))

    def is_variant(food: Food, name: str) -> bool:
        if food.group in GROUP_WORDS.get(stem, ()):
            return True
        if _means_vegetable(word) and food.group != "vegetable":
            return False
        # "Tomato ketchup" says what all ketchup is made of, but "potato bread" is only one kind of bread.
        telling = name if food.group in _MIXTURES else name[: name.index("|", 1)]
        return any(part in telling or f"{part}|" in name for part in wanted)

    found = [food.index for food, name in names if is_variant(food, name) and not (friend and friend in name)]
    if not stem or not found:
        known = [*_ALLERGEN_WORDS, *table.names]
        raise _unknown("an allergen or a food that platewise knows", word, known, "Try another name for it.")
    return np.array(found, dtype=np.intp)


def holds_any(catalog: Catalog, foods: NDArray[np.intp], rows: Rows = slice(None)) -> Mask:
    """Say of each recipe whether it names one of these foods, in any amount."""
    wanted = np.zeros(catalog.foods.shape[1], dtype=np.float32)
    wanted[foods] = 1
    sets = catalog.food_sets if isinstance(rows, slice) else catalog.food_sets[rows]
    return np.asarray(sets @ wanted > 0)


def _mentions(catalog: Catalog, word: str, rows: Rows) -> Mask:
    """Say of each recipe whether an ingredient's name has the word, as "onion buns" has onion."""
    wanted = np.zeros(WORD_COLUMNS, dtype=np.float32)
    if len(columns := word_columns(word)) == 1 and not (
        plain(word) in _FALSE_FRIENDS or _means_vegetable(word)
    ):
        wanted[columns[0]] = 1
    names = catalog.ingredient_words if isinstance(rows, slice) else catalog.ingredient_words[rows]
    return np.asarray(names @ wanted > 0)


@dataclass(frozen=True)
class RecipeFilter:
    """What a recipe must be. Build one from people's words with `RecipeFilter.of`."""

    allergens: frozenset[str] = frozenset()
    diets: frozenset[str] = frozenset()
    #: Words for `foods_called`.
    foods: frozenset[str] = frozenset()
    course: str | None = None
    max_minutes: float | None = None
    cuisine: str | None = None
    missing_equipment: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls,
        table: FoodTable,
        *,
        avoid: Iterable[str] = (),
        diets: Iterable[str] = (),
        course: str | None = None,
        max_minutes: float | None = None,
        cuisine: str | None = None,
        missing_equipment: Iterable[str] = (),
    ) -> Self:
        """Read words as people type them. An unknown word is an error, never a filter that does nothing."""
        allergens: set[str] = set()
        foods: set[str] = set()
        kept_diets: set[str] = set()
        for word in avoid:
            if named := allergens_called(word):
                allergens.update(named)
                continue
            foods_called(word, table)
            foods.add(" ".join(word.casefold().split()))
        for word in diets:
            if named := allergens_called(word) if plain(word).endswith(" free") else ():
                allergens.update(named)
            else:
                kept_diets.add(diet_called(word))
        return cls(
            frozenset(allergens),
            frozenset(kept_diets),
            frozenset(foods),
            one_of(course, COURSES, "a course") if course else None,
            max_minutes,
            one_of(cuisine, CUISINES, "a cuisine") if cuisine else None,
            frozenset(one_of(word, EQUIPMENT, "known equipment") for word in missing_equipment),
        )

    def __or__(self, other: "RecipeFilter") -> "RecipeFilter":
        """Return the filter that passes only what both pass. A course or cuisine is the first one given."""
        limits = [minutes for minutes in (self.max_minutes, other.max_minutes) if minutes is not None]
        return RecipeFilter(
            self.allergens | other.allergens,
            self.diets | other.diets,
            self.foods | other.foods,
            self.course or other.course,
            min(limits, default=None),
            self.cuisine or other.cuisine,
            self.missing_equipment | other.missing_equipment,
        )

    def exclusions(self, catalog: Catalog, rows: Rows = slice(None)) -> dict[str, Mask]:
        """Return, for each reason such as "contains milk", the recipes that it holds back."""

        def flagged(column: NDArray[np.int32], name: str, vocabulary: tuple[str, ...]) -> Mask:
            return np.asarray(column[rows] & to_mask([name], vocabulary) != 0)

        found: dict[str, Mask] = {}
        for allergen in sorted(self.allergens):
            found[f"contains {allergen.replace('_', ' ')}"] = flagged(catalog.allergens, allergen, ALLERGENS)
        for diet in sorted(self.diets):
            found[f"is not {diet}"] = flagged(catalog.breaks_diets, diet, DIETS)
        for word in sorted(self.foods):
            held = holds_any(catalog, foods_called(word, catalog.table), rows)
            held |= _mentions(catalog, word, rows)
            if diet := _HIDDEN_BY_DIET.get(plain(word), ""):
                held |= flagged(catalog.breaks_diets, diet, DIETS)
            found[f"contains {word}"] = held
        if found:
            found[UNKNOWN_INGREDIENT] = ~catalog.exact[rows]
        if self.course:
            found[f"is not a {self.course} dish"] = catalog.course[rows] != COURSES.index(self.course)
        if self.max_minutes is not None:
            # An unknown time is NaN, which is under no limit.
            quick = catalog.minutes[rows] <= self.max_minutes
            found[f"is not ready in {self.max_minutes:g} minutes"] = ~quick
        if self.cuisine:
            found[f"is not {self.cuisine.title()}"] = catalog.cuisine[rows] != CUISINES.index(self.cuisine)
        for tool in sorted(self.missing_equipment):
            found[f"needs the {tool}"] = flagged(catalog.equipment, tool, EQUIPMENT)
        return found

    def mask(self, catalog: Catalog, rows: Rows = slice(None)) -> Mask:
        """Say of each recipe whether it passes."""
        passes = np.ones(len(catalog.keys[rows]), dtype=np.bool_)
        for held in self.exclusions(catalog, rows).values():
            passes &= ~held
        return passes

    def reasons(self, catalog: Catalog, position: int) -> list[str]:
        """Return why one recipe is held back: nothing if it passes."""
        return [why for why, held in self.exclusions(catalog, np.array([position])).items() if held[0]]
