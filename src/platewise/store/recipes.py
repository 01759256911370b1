"""The recipes that exactly one household can see: its own and the library's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, update

from platewise.errors import ConflictError, NotFoundError
from platewise.recipes.document import from_document
from platewise.recipes.recipe import Recipe
from platewise.store.database import batches, upsert
from platewise.store.recipe_rows import describe, free_ids, wanted_id
from platewise.store.settings import advance_counter, read_counter
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.recipes import photos, recipes

#: Advances with every change that a catalogue must follow.
CATALOG_COUNTER = "catalog"

_KEY = func.coalesce(recipes.c.replaces, recipes.c.key)


@dataclass(frozen=True)
class StoredRecipe:
    key: int
    id: str
    document: str
    #: The row is the library's, so the household's edit will make a version of its own.
    shared: bool
    deleted: bool
    version: int

    @cached_property
    def recipe(self) -> Recipe:
        return from_document(self.document)


class RecipeRepository:
    """A household's own version of a library recipe stands in for it, under the same key and id."""

    def __init__(self, db: Connection, household_id: int) -> None:
        self._db = db
        self._household_id = household_id
        self._own = recipes.c.household_id == household_id
        self._owners = (LIBRARY, household_id)

    def by_keys(self, keys: Iterable[int], *, deleted_too: bool = False) -> dict[int, StoredRecipe]:
        found: dict[int, StoredRecipe] = {}
        for batch in batches([int(key) for key in keys]):
            found |= self._find(or_(recipes.c.key.in_(batch), recipes.c.replaces.in_(batch)))
        return {key: stored for key, stored in found.items() if deleted_too or not stored.deleted}

    def by_id(self, recipe_id: str, *, deleted_too: bool = False) -> StoredRecipe:
        for stored in self._find(recipes.c.public_id == recipe_id.replace("\0", "")).values():
            if deleted_too or not stored.deleted:
                return stored
        raise NotFoundError(
            f"There is no recipe with the id {recipe_id!r}.",
            on_command_line="`platewise recipes` lists them.",
        )

    def keys_of(self, recipe_ids: Iterable[str]) -> dict[str, int]:
        """Return the key of each id that names a recipe, deleted ones included."""
        query = select(recipes.c.public_id, _KEY).where(self._visible())
        return {
            recipe_id: key
            for batch in batches(list(set(recipe_ids)))
            for recipe_id, key in self._db.execute(query.where(recipes.c.public_id.in_(batch)))
        }

    def changed_since(self, revision: int) -> Sequence[int]:
        """Return the keys of the household's own recipes that were added, edited or deleted."""
        return self._db.scalars(select(_KEY).where(self._own, recipes.c.revision > revision)).all()

    def all_keys(self, *, own_only: bool = False) -> list[int]:
        """Return the recipes that are not deleted, oldest first."""
        query = select(_KEY).where(self._own if own_only else self._visible(), ~recipes.c.deleted)
        return sorted(set(self._db.scalars(query)) - set(self.hidden_keys()))

    def visible_keys(self) -> list[int]:
        listed = select(recipes.c.key).where(
            self._visible(), recipes.c.replaces.is_(None), ~recipes.c.deleted
        )
        return sorted(set(self._db.scalars(listed)).difference(self.hidden_keys()))

    def hidden_keys(self) -> Sequence[int]:
        """Return the library recipes that this household has deleted for itself."""
        query = select(recipes.c.replaces).where(self._own, recipes.c.deleted == True)  # noqa: E712
        return self._db.scalars(query.where(recipes.c.replaces.is_not(None))).all()

    def deleted(self, limit: int) -> list[StoredRecipe]:
        query = select(_KEY).where(self._own, recipes.c.deleted == True)  # noqa: E712
        keys = self._db.scalars(query.order_by(recipes.c.revision.desc()).limit(limit)).all()
        found = self.by_keys(keys, deleted_too=True)
        return [found[key] for key in keys]

    def add(self, recipe: Recipe) -> StoredRecipe:
        revision = advance_counter(self._db, CATALOG_COUNTER)
        (recipe_id,) = free_ids(self._db, self._household_id, [wanted_id(recipe)])
        row = {
            "household_id": self._household_id,
            "public_id": recipe_id,
            "revision": revision,
            "edited": True,
        }
        self._db.execute(insert(recipes).values(row | describe(recipe)))
        return self.by_id(recipe_id)

    def edit(self, recipe_id: str, recipe: Recipe, version: int | None = None) -> StoredRecipe:
        changes = describe(recipe) | {"edited": True}
        # A later import must still know the recipe, whatever it is called now.
        del changes["identity"]
        return self._change(recipe_id, changes, version)

    def set_deleted(self, recipe_id: str, deleted: bool) -> StoredRecipe:
        return self._change(recipe_id, {"deleted": deleted}, None)

    def photo(self, key: int) -> bytes | None:
        """Empty if the household has removed the photo, so that no link or import brings it back."""
        query = select(photos.c.content).where(
            photos.c.recipe_key == key, photos.c.household_id.in_(self._owners)
        )
        content: bytes | None = self._db.scalar(query.order_by(photos.c.household_id.desc()).limit(1))
        return content

    def keys_with_photo(self, keys: Iterable[int]) -> set[int]:
        query = select(photos.c.recipe_key).where(photos.c.household_id.in_(self._owners))
        return {
            key
            for batch in batches([int(key) for key in keys])
            for key in self._db.scalars(query.where(photos.c.recipe_key.in_(batch)))
        }

    def set_photo(self, key: int, content: bytes) -> None:
        advance_counter(self._db, f"photos {self._household_id}")
        upsert(self._db, photos, [self._photo_row(key, content)])

    def offer_photo(self, key: int, content: bytes) -> None:
        """Keep a photo that a link led to, unless one has been set meanwhile."""
        upsert(self._db, photos, [self._photo_row(key, content)], keep=True)

    def picture_revision(self) -> list[int]:
        """Changes with every recipe and photo that the household sees, and with no other."""
        latest = select(func.max(recipes.c.revision))
        return [
            number or 0
            for owner in self._owners
            for number in (
                self._db.scalar(latest.where(recipes.c.household_id == owner)),
                read_counter(self._db, f"photos {owner}"),
            )
        ]

    def _photo_row(self, key: int, content: bytes) -> dict[str, Any]:
        return {"recipe_key": key, "household_id": self._household_id, "content": content}

    def _visible(self) -> ColumnElement[bool]:
        # Adding 0 keeps SQLite from walking the owner's index when it has ids or keys to look up.
        return (recipes.c.household_id + 0).in_(self._owners)

    def _find(self, condition: ColumnElement[bool]) -> dict[int, StoredRecipe]:
        shared = recipes.c.household_id != self._household_id
        query = select(
            _KEY, recipes.c.public_id, recipes.c.document, shared, recipes.c.deleted, recipes.c.version
        )
        rows = [StoredRecipe(*row) for row in self._db.execute(query.where(self._visible(), condition))]
        return {stored.key: stored for stored in sorted(rows, key=lambda stored: not stored.shared)}

    def _change(self, recipe_id: str, changes: dict[str, Any], version: int | None) -> StoredRecipe:
        revision = advance_counter(self._db, CATALOG_COUNTER)
        stored = self.by_id(recipe_id, deleted_too=True)
        if version not in (None, stored.version):
            raise ConflictError("Somebody else has changed this recipe. Open it again and repeat your edit.")
        changes |= {"revision": revision, "version": stored.version + 1}
        if stored.shared:
            place = {"household_id": self._household_id, "replaces": stored.key, "public_id": stored.id}
            self._db.execute(insert(recipes).values(describe(stored.recipe) | place | changes))
        else:
            self._db.execute(
                update(recipes).where(self._own, recipes.c.public_id == stored.id).values(changes)
            )
        return self.by_id(recipe_id, deleted_too=True)
