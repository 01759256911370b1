"""Saving a whole installation as one file, and bringing it back."""

import os
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, or_, select

from platewise.app.installation import STARTER_FILE, Installation, renew_identity
from platewise.errors import InputError, PlatewiseError, StorageError
from platewise.store.backups import load_backup, read_manifest, stored_tables, write_backup
from platewise.store.tables.households import households
from platewise.store.tables.recipes import recipes


def back_up(installation: Installation, path: Path) -> dict[str, int]:
    """Write one consistent moment while others go on working. Returns each table's number of rows."""
    if path.exists():
        try:
            read_manifest(path)
        except (InputError, IsADirectoryError):
            raise PlatewiseError(
                f"{path} exists and is not an earlier backup. Choose another name."
            ) from None
    try:
        # Only its owner can read a temporary file, which suits one that holds password hashes.
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".platewise-") as folder:
            with (
                tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft,
                installation.database.read() as db,
            ):
                counts = write_backup(db, draft.file)
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
    except OSError as error:
        raise StorageError(f"{path} could not be written: {error.strerror}.") from error
    return counts


def restore(
    installation: Installation, path: Path, *, replace: bool = False
) -> tuple[dict[str, int], Path | None]:
    """Load a backup in one transaction. Returns the rows loaded, and where any replaced data was saved."""
    read_manifest(path)
    saved = None
    outdated = installation.derived
    with installation.database.write() as db:
        if _holds_peoples_data(db):
            if not replace:
                raise PlatewiseError(
                    "This installation has data of its own. Restore into a new home, or add --replace, "
                    "which saves the present data first."
                )
            saved = installation.home / f"before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.zip"
            back_up(installation, saved)
        counts = load_backup(db, path)
        renew_identity(db)
    shutil.rmtree(outdated, ignore_errors=True)
    return counts, saved


def _holds_peoples_data(db: Connection) -> bool:
    not_starter = or_(recipes.c.imported_from.is_(None), recipes.c.imported_from != STARTER_FILE)
    signs = [
        select(recipes.c.key).where(not_starter),
        select(households.c.id).where(households.c.version > 1),
    ]
    made_at_setup = {"settings", "counters", "households", "recipes", "jobs"}
    signs += [select(table) for table in stored_tables(db) if table.name not in made_at_setup]
    return any(db.execute(query.limit(1)).first() for query in signs)
