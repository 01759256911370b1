"""Finding, reading and changing a household's recipes."""

from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from platewise.app.kitchen import Kitchen
from platewise.catalog.cards import RecipeCard, card_at
from platewise.catalog.catalog import Catalog
from platewise.catalog.filters import RecipeFilter
from platewise.catalog.profile import Profile, profile_recipe
from platewise.errors import PlatewiseError
from platewise.formats.limits import RECIPE_CHARACTERS, RECIPE_LINES
from platewise.formats.pictures import reencode_picture
from platewise.recipes.recipe import Recipe
from platewise.store.recipes import RecipeRepository, StoredRecipe
from platewise.store.search import search_keys

Order = Literal["relevance", "newest", "quickest", "healthiest", "varied"]

#: By household, for as long as its catalogue is in use. A change to its recipes gives it another.
_own_keys: WeakKeyDictionary[Catalog, dict[int, NDArray[np.int64]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class RecipePage:
    total: int
    recipes: list[RecipeCard]


@dataclass(frozen=True)
class RecipeDetail:
    stored: StoredRecipe
    profile: Profile

    def to_json(self) -> dict[str, Any]:
        recipe = self.stored.recipe
        written = (
            "description",
            "ingredients",
            "category",
            "measures",
            "image_url",
            "steps",
            "notes",
            "tags",
            "url",
            "yield_text",
            "prep_minutes",
            "cook_minutes",
        )
        return {
            **self.profile.to_json(self.stored.id),
            **{name: getattr(recipe, name) for name in written},
            "shared": self.stored.shared,
            "deleted": self.stored.deleted,
            "version": self.stored.version,
        }


def find_recipes(
    kitchen: Kitchen,
    query: str = "",
    recipe_filter: RecipeFilter | None = None,
    *,
    among: NDArray[np.int64] | None = None,
    max_fsa: int | None = None,
    max_ingredients: int | None = None,
    order: Order = "relevance",
    offset: int = 0,
    limit: int = 20,
) -> RecipePage:
    """With a query, matches in the title come first, and shorter titles before longer ones.

    `among` holds the keys to search, if not all. The "varied" order starts with the household's newest.
    """
    catalog = kitchen.catalog()
    rank: NDArray[Any]
    if query.strip():
        with kitchen.read() as db:
            found = [search_keys(db, kitchen.household_id, query, titles_only=only) for only in (False, True)]
        rows, in_title = (np.sort(positions[positions >= 0]) for positions in map(catalog.positions, found))
        title_length = catalog.titles.offsets[rows + 1] - catalog.titles.offsets[rows]
        rank = title_length + np.where(np.isin(rows, in_title), 0, 1 << 20)
        passes = (recipe_filter or RecipeFilter()).mask(catalog, rows)
    else:
        rank = rows = np.arange(len(catalog))
        passes = (recipe_filter or RecipeFilter()).mask(catalog)
    if among is not None:
        passes &= np.isin(catalog.keys[rows], among)
    if max_fsa is not None:
        passes &= catalog.fsa[rows] <= max_fsa
    if max_ingredients is not None:
        passes &= catalog.line_count[rows] <= max_ingredients
    rows, rank = rows[passes], rank[passes]
    if order == "varied":
        # Imports come sorted by cuisine or by name, so the library is shuffled, always in the same way.
        keys = catalog.keys[rows]
        rank = np.where(np.isin(keys, own_keys(kitchen, catalog)), -keys, keys * 2654435761 % 2**32)
    elif order != "relevance":
        rank = _rank_by(catalog, order, rows)
    chosen = rows[_first(rank, offset + limit)[offset:]]
    return RecipePage(len(rows), [card_at(catalog, position) for position in chosen])


def own_keys(kitchen: Kitchen, catalog: Catalog) -> NDArray[np.int64]:
    """Return the recipes that the household added or edited."""
    known = _own_keys.setdefault(catalog, {})
    if kitchen.household_id not in known:
        with kitchen.read() as db:
            keys = RecipeRepository(db, kitchen.household_id).all_keys(own_only=True)
        known[kitchen.household_id] = np.array(keys, dtype=np.int64)
    return known[kitchen.household_id]


def get_recipe(kitchen: Kitchen, recipe_id: str, *, deleted_too: bool = False) -> RecipeDetail:
    with kitchen.read() as db:
        stored = RecipeRepository(db, kitchen.household_id).by_id(recipe_id, deleted_too=deleted_too)
    return _detail(kitchen, stored)


def add_recipe(kitchen: Kitchen, recipe: Recipe, picture: bytes | None = None) -> RecipeDetail:
    _check(recipe)
    photo = reencode_picture(picture) if picture else None
    with kitchen.write() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        stored = repository.add(recipe)
        if photo:
            repository.set_photo(stored.key, photo)
    return _detail(kitchen, stored)


def edit_recipe(
    kitchen: Kitchen, recipe_id: str, recipe: Recipe, version: int | None = None, picture: bytes | None = None
) -> RecipeDetail:
    """Editing a library recipe changes it for this household alone. Give `version` to refuse a stale edit."""
    _check(recipe)
    photo = reencode_picture(picture) if picture else None
    with kitchen.write() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        stored = repository.edit(recipe_id, recipe, version)
        if photo:
            repository.set_photo(stored.key, photo)
    return _detail(kitchen, stored)


def delete_recipe(kitchen: Kitchen, recipe_id: str) -> StoredRecipe:
    with kitchen.write() as db:
        return RecipeRepository(db, kitchen.household_id).set_deleted(recipe_id, True)


def restore_recipe(kitchen: Kitchen, recipe_id: str) -> StoredRecipe:
    with kitchen.write() as db:
        return RecipeRepository(db, kitchen.household_id).set_deleted(recipe_id, False)


def get_photo(kitchen: Kitchen, recipe_id: str) -> bytes | None:
    with kitchen.read() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        return repository.photo(repository.by_id(recipe_id, deleted_too=True).key) or None


def set_photo(kitchen: Kitchen, recipe_id: str, picture: bytes | None) -> None:
    content = b"" if picture is None else reencode_picture(picture)
    with kitchen.write() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        repository.set_photo(repository.by_id(recipe_id).key, content)


def preview_recipe(kitchen: Kitchen, recipe: Recipe) -> Profile:
    """Read a recipe that is still being written, with the household's corrections."""
    _check_size(recipe)
    return profile_recipe(kitchen.knowledge().analyser, recipe)


def _detail(kitchen: Kitchen, stored: StoredRecipe) -> RecipeDetail:
    return RecipeDetail(stored, profile_recipe(kitchen.knowledge().analyser, stored.recipe))


def _check(recipe: Recipe) -> None:
    if not recipe.title.strip():
        raise PlatewiseError("A recipe needs a title.")
    if recipe.servings is not None and not 0 < recipe.servings < 1e6:
        raise PlatewiseError("Servings must be a number above zero, or left empty.")
    _check_size(recipe)


def _check_size(recipe: Recipe) -> None:
    texts = (recipe.title, recipe.description, recipe.notes, *recipe.ingredients, *recipe.steps, *recipe.tags)
    if len(texts) > RECIPE_LINES or sum(map(len, texts)) > RECIPE_CHARACTERS:
        raise PlatewiseError(
            f"A recipe may have up to {RECIPE_LINES:,} lines and {RECIPE_CHARACTERS:,} characters."
        )


def _rank_by(catalog: Catalog, order: Order, rows: NDArray[np.intp]) -> NDArray[Any]:
    if order == "newest":
        return -rows
    column = catalog.minutes if order == "quickest" else catalog.fsa
    return np.nan_to_num(column[rows], nan=np.inf)


def _first(rank: NDArray[Any], count: int) -> NDArray[np.intp]:
    """Return the start of a stable sort, without sorting the rest."""
    if count >= len(rank):
        return np.argsort(rank, kind="stable")
    last = np.partition(rank, count)[count]
    leading = np.concatenate([np.flatnonzero(rank < last), np.flatnonzero(rank == last)[:count]])
    return leading[np.argsort(rank[leading], kind="stable")][:count]
