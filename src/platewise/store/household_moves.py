"""Giving one household's recipes and photos to another."""

from sqlalchemy import Connection, bindparam, func, select, update

from platewise.store.recipe_rows import free_ids
from platewise.store.recipes import CATALOG_COUNTER
from platewise.store.settings import advance_counter
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.recipes import photos, recipes


def hand_over_recipes(db: Connection, giver: int, taker: int) -> None:
    """Nothing of the taker's is replaced. What it has already, word for word, stays with the giver.

    The giver's version of a library recipe becomes a recipe of its own, beside the library's.
    """
    revision = advance_counter(db, CATALOG_COUNTER)
    twin = recipes.alias()
    twin_key = select(func.min(func.coalesce(twin.c.replaces, twin.c.key))).where(
        twin.c.content_hash == recipes.c.content_hash,
        twin.c.document == recipes.c.document,
        # Adding 0 keeps SQLite from walking the owner's index for each recipe.
        (twin.c.household_id + 0).in_((LIBRARY, taker)),
        ~twin.c.deleted,
    )
    offered = db.execute(
        select(*recipes.c["key", "replaces", "public_id"], twin_key.scalar_subquery().label("twin"))
        .where(recipes.c.household_id == giver, ~recipes.c.deleted)
        .order_by(recipes.c.key)
    ).all()
    if new := [row for row in offered if row.twin is None]:
        ids = free_ids(db, taker, [row.public_id for row in new])
        # Marked as edited, none can be overwritten when the taker imports a namesake.
        move = update(recipes).values(household_id=taker, replaces=None, revision=revision, edited=True)
        db.execute(
            move.where(recipes.c.key == bindparam("moved")),
            [{"moved": row.key, "public_id": free} for row, free in zip(new, ids, strict=True)],
        )
    _hand_over_photos(db, giver, taker, {row.replaces or row.key: row.twin or row.key for row in offered})


def _hand_over_photos(db: Connection, giver: int, taker: int, new_keys: dict[int, int]) -> None:
    taken = set(db.scalars(select(photos.c.recipe_key).where(photos.c.household_id == taker)))
    given = select(photos.c.recipe_key, func.length(photos.c.content)).where(photos.c.household_id == giver)
    old_keys = {
        new_keys.get(key, key): key
        for key, size in db.execute(given)
        # An empty photo hides the library's, which is not the giver's to decide for the taker.
        if size
    }
    if moves := [{"old": old, "recipe_key": new} for new, old in old_keys.items() if new not in taken]:
        move = update(photos).where(photos.c.household_id == giver, photos.c.recipe_key == bindparam("old"))
        db.execute(move.values(household_id=taker), moves)
        advance_counter(db, f"photos {taker}")
