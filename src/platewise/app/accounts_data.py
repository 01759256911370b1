"""Taking one's data away: as a copy, or for good."""

import base64
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.training import forget_models
from platewise.errors import ConflictError
from platewise.store import accounts, household_data
from platewise.store.accounts import Account
from platewise.store.settings import advance_counter, get_setting, set_setting


def export_data(installation: Installation, account: Account, stream: IO[bytes]) -> None:
    """Write a zip file with JSON Lines for each table. Photos are in base 64."""
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive, installation.database.read() as db:
        for name, rows in household_data.owned_rows(db, account.household_id, account.id):
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
                for row in rows.mappings():
                    values = {str(column): value for column, value in row.items()}
                    file.write(orjson.dumps(values, lambda data: base64.b64encode(data).decode()) + b"\n")


def delete_account(installation: Installation, account: Account) -> None:
    """The household goes with its last account."""
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        others = [other for other in accounts.list_accounts(db) if other.id != account.id]
        if account.owner and others and not any(other.owner for other in others):
            raise ConflictError("Others still use this installation. Make one of them an owner first.")
        household_data.delete_account(db, account.id)
        if any(other.household_id == account.household_id for other in others):
            return
        household_data.delete_household(db, account.household_id)
        if get_setting(db, "default_household") == account.household_id:
            set_setting(db, "default_household", household_data.add_household(db))
    forget_models(Kitchen(installation, account.household_id))
    installation.catalogs.forget(account.household_id)
