"""Taking in imported recipes without doubling one or overwriting a person's work."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, insert, or_, select, update

from platewise.recipes.document import from_document
from platewise.recipes.recipe import Recipe
from platewise.recipes.words import words
from platewise.store.recipe_rows import describe, free_ids, hash_of, wanted_id
from platewise.store.recipes import CATALOG_COUNTER
from platewise.store.settings import advance_counter
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.recipes import recipes

Outcome = Literal["added", "updated", "unchanged", "edited"]

#: The share of ingredient words that two versions of one recipe have in common.
ALIKE = 0.6
#: Stored recipes of one name that a new one is compared with.
MOST_NAMESAKES = 20


class Merged(NamedTuple):
    outcome: Outcome
    #: `None` only for a recipe that a dry run would add.
    key: int | None


class RecipeMerger:
    """Merges one file's recipes, batch by batch, into a household's cookbook or the library."""

    def __init__(self, household_id: int, file_name: str, *, dry_run: bool = False) -> None:
        self._household_id, self._file_name, self._dry_run = household_id, file_name, dry_run
        # What this file has already supplied is never replaced by a later record of the same file.
        self._claimed: set[int] = set()
        self._would_add: set[int] = set()

    def merge(self, db: Connection, batch: Sequence[Recipe]) -> list[Merged]:
        rows = [describe(recipe) for recipe in batch]
        # Taking the counter first makes two imports at once wait for each other.
        revision = 0 if self._dry_run else advance_counter(db, CATALOG_COUNTER)
        for row in rows:
            row |= {"imported_hash": hash_of(row["document"]), "imported_from": self._file_name}
            row |= {"revision": revision, "deleted": False}
        known = _Known(self._candidates(db, rows))
        # Nor is what the file still holds unchanged replaced by a namesake that comes before it.
        unchanged = (known.by_import.get(row["imported_hash"]) for row in rows)
        self._claimed.update(stored.key for stored in unchanged if stored)
        merged: dict[int, Merged] = {}
        first_place: dict[int, int] = {}
        for place, (recipe, row) in enumerate(zip(batch, rows, strict=True)):
            if first_place.setdefault(row["imported_hash"], place) != place:
                continue
            if found := self._match(known, recipe, row):
                merged[place] = self._reconcile(db, found, row)
            elif row["imported_hash"] in self._would_add:
                merged[place] = Merged("unchanged", None)
        new = [place for place in first_place.values() if place not in merged]
        keys = self._add(db, [batch[place] for place in new], [rows[place] for place in new])
        merged |= {place: Merged("added", key) for place, key in zip(new, keys, strict=True)}
        return [
            merged.get(place) or Merged("unchanged", merged[first_place[row["imported_hash"]]].key)
            for place, row in enumerate(rows)
        ]

    def _candidates(self, db: Connection, rows: Sequence[dict[str, Any]]) -> Sequence[Row[Any]]:
        query = select(recipes).where(
            (recipes.c.household_id + 0).in_((LIBRARY, self._household_id)),
            recipes.c.replaces.is_(None),
            or_(
                recipes.c.identity.in_({row["identity"] for row in rows}),
                recipes.c.content_hash.in_({row["content_hash"] for row in rows}),
            ),
        )
        return sorted(db.execute(query), key=lambda stored: stored.key)

    def _match(self, known: "_Known", recipe: Recipe, row: dict[str, Any]) -> Row[Any] | None:
        stored = known.by_import.get(row["imported_hash"])
        if stored and (self._owns(stored) or not stored.deleted):
            return stored
        for stored in known.by_identity[row["identity"]][-MOST_NAMESAKES:]:
            if self._owns(stored) and stored.key not in self._claimed and self._is_revised(stored, recipe):
                return stored
        # The same dish by another route, such as an export coming home. Within one source,
        # two identifiers are two recipes, because ratings may name either.
        for stored in known.by_content[row["content_hash"]]:
            twin = from_document(stored.document)
            distinct = (
                twin.source == recipe.source and len({twin.identifier, recipe.identifier} - {None}) == 2
            )
            if not (stored.deleted or distinct) and _adds_nothing(recipe, twin):
                row["twin"] = True
                return stored
        return None

    def _owns(self, stored: Row[Any]) -> bool:
        return bool(stored.household_id == self._household_id)

    def _is_revised(self, stored: Row[Any], recipe: Recipe) -> bool:
        """Many sources number from 1 and many dishes share a name, so a shared identity needs support."""
        old = from_document(stored.document)
        before, after = _ingredient_words(old), _ingredient_words(recipe)
        alike = len(before & after) >= ALIKE * len(before | after)
        same_file = stored.imported_from == self._file_name
        same_title = old.title.casefold() == recipe.title.casefold()
        if recipe.url and recipe.url == old.url:
            return alike or same_title
        if recipe.identifier:
            return alike + same_title + bool(same_file or recipe.source) >= 2
        return bool(alike and same_file)

    def _reconcile(self, db: Connection, stored: Row[Any], row: dict[str, Any]) -> Merged:
        self._claimed.add(stored.key)
        if not stored.deleted and (row.get("twin") or stored.imported_hash == row["imported_hash"]):
            return Merged("unchanged", stored.key)
        if stored.edited and not stored.deleted:
            return Merged("edited", stored.key)
        if not self._dry_run:
            changes = {"deleted": False, "revision": row["revision"]} if stored.edited else row
            query = update(recipes).where(recipes.c.key == stored.key)
            db.execute(query.values(changes | {"version": stored.version + 1}))
        return Merged("added" if stored.deleted else "updated", stored.key)

    def _add(self, db: Connection, new: list[Recipe], rows: list[dict[str, Any]]) -> Sequence[int | None]:
        if self._dry_run or not new:
            self._would_add.update(row["imported_hash"] for row in rows)
            return [None] * len(new)
        ids = free_ids(db, self._household_id, [wanted_id(recipe) for recipe in new])
        for row, recipe_id in zip(rows, ids, strict=True):
            row |= {"household_id": self._household_id, "public_id": recipe_id}
        added = db.execute(insert(recipes).returning(recipes.c.public_id, recipes.c.key), rows)
        keys = {recipe_id: key for recipe_id, key in added}  # noqa: C416
        self._claimed.update(keys.values())
        return [keys[recipe_id] for recipe_id in ids]


class _Known:
    """The stored recipes that a batch might repeat."""

    def __init__(self, rows: Sequence[Row[Any]]) -> None:
        self.by_import = {row.imported_hash: row for row in rows}
        self.by_identity: defaultdict[int, list[Row[Any]]] = defaultdict(list)
        self.by_content: defaultdict[int, list[Row[Any]]] = defaultdict(list)
        for row in rows:
            self.by_identity[row.identity].append(row)
            if len(self.by_content[row.content_hash]) < MOST_NAMESAKES:
                self.by_content[row.content_hash].append(row)


def _ingredient_words(recipe: Recipe) -> set[str]:
    return {word for word in words(" ".join(recipe.ingredients)) if len(word) > 2 and word.isalpha()}


def _adds_nothing(recipe: Recipe, twin: Recipe) -> bool:
    return recipe.servings in (None, twin.servings) and recipe.notes in twin.notes
