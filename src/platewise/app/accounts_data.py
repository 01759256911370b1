"""Taking one's data away: as a copy, or for good."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import orjson
from sqlalchemy import Connection, Result

from platewise.app.accounts_owner import end_ownership
from platewise.app.exporting import export_recipes
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.training import forget_models
from platewise.errors import ConflictError, StorageError
from platewise.store import accounts, household_data
from platewise.store.dining.searches import Sharing, pseudonym_of, set_sharing
from platewise.store.recipes import RecipeRepository
from platewise.store.settings import advance_counter, get_setting, set_setting
from platewise.store.tables.base import now
from platewise.store.tables.studies import participants, studies

ABOUT_EXPORT = """Your platewise data.

recipes.zip    Your own recipes with their photos, if you have any. `platewise import` reads it.
tables/        All that is stored about you and your household, as one JSON object a line. Times are UTC.
files/         The photos that those rows name.
library.jsonl  The id and title of each recipe that the rows name by its key.
"""


def export_data(installation: Installation, account: accounts.Account, stream: IO[bytes]) -> None:
    """Write the zip file that `ABOUT_EXPORT` describes."""
    kitchen, keys = Kitchen(installation, account.household_id), set[int]()
    with kitchen.write() as db:
        pseudonym = pseudonym_of(db, account.household_id, now())
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", ABOUT_EXPORT)
        with kitchen.read() as db:
            for table, rows in _exported_rows(db, account, pseudonym):
                lines = bytearray()
                for number, row in enumerate(rows.mappings(), 1):
                    keys.update(row[name] for name in ("recipe_key", "side_key") if row.get(name))
                    lines += _line(
                        {str(name): value for name, value in row.items()}, f"{table}-{number}", archive
                    )
                if lines:
                    archive.writestr(f"tables/{table}.jsonl", lines)
            repository = RecipeRepository(db, account.household_id)
            named = repository.by_keys(keys, deleted_too=True).values()
            titles = ({"key": each.key, "id": each.id, "title": each.recipe.title} for each in named)
            archive.writestr("library.jsonl", b"".join(orjson.dumps(title) + b"\n" for title in titles))
            has_recipes = bool(repository.all_keys(own_only=True))
        if has_recipes:
            with archive.open("recipes.zip", "w", force_zip64=True) as file:
                export_recipes(kitchen, file, "nextcloud", own_only=True)


def delete_account(installation: Installation, account_id: int) -> None:
    """The household goes with its last account, and so does all that was derived from it."""
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        account = accounts.get_account(db, account_id)
        others = [other for other in accounts.list_accounts(db) if other.id != account.id]
        if account.owner and others and not any(other.owner for other in others):
            raise ConflictError("Others still use this installation. Make one of them an owner first.")
        household_data.delete_account(db, account.id)
        if account.owner:
            end_ownership(db, account)
        was_last = all(other.household_id != account.household_id for other in others)
        if was_last:
            dissolve_household(db, account.household_id)
    if was_last:
        forget_household(installation, account.household_id)
    else:
        _wipe_traces(installation)


def dissolve_household(db: Connection, household_id: int, successor: int | None = None) -> None:
    """If it was the command line's, the `successor` or a new household takes its place."""
    set_sharing(db, household_id, Sharing(counted=False), now())
    household_data.delete_household(db, household_id)
    if get_setting(db, "default_household") == household_id:
        set_setting(db, "default_household", successor or household_data.add_household(db))


def forget_household(installation: Installation, household_id: int) -> None:
    """Delete what lies outside the tables, once `dissolve_household` is committed."""
    forget_models(Kitchen(installation, household_id))
    installation.catalogs.forget(household_id)
    _wipe_traces(installation)


def remove_account(installation: Installation, owner: accounts.Account, account_id: int) -> None:
    if account_id == owner.id:
        raise ConflictError("Delete your own account from its settings, which ask for your password.")
    delete_account(installation, account_id)


def _wipe_traces(installation: Installation) -> None:
    with suppress(StorageError):
        household_data.wipe_traces(installation.database)


def _exported_rows(db: Connection, account: accounts.Account, pseudonym: str) -> Iterator[tuple[str, Result]]:  # type: ignore[type-arg]
    for table, rows in household_data.owned_rows(db, account.household_id, account.id):
        # Participants' answers are for owners alone, here as on the pages.
        if account.owner or table not in (studies.name, participants.name):
            yield table, rows
        rows.close()
    yield "dining_searches", household_data.searches_under(db, pseudonym)


def _line(row: dict[str, Any], name: str, archive: ZipFile) -> bytes:
    for column, value in row.items():
        if isinstance(value, bytes):
            # A photo that was removed is stored as an empty one.
            row[column] = f"files/{name}.jpg" if value else None
            if value:
                archive.writestr(row[column], value, ZIP_STORED)
    return orjson.dumps(row) + b"\n"
