"""Bringing a database up to this version's tables."""

from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from platewise.errors import StorageError
from platewise.store.database import Database

MIGRATIONS = Path(__file__).with_name("migrations")


def known_versions() -> list[str]:
    """Migrations are named `NNNN_what.py`, which saves loading Alembic at every start."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    version: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def migrate(database: Database, version: str | None = None) -> None:
    """Upgrade in one transaction, so that an interrupted migration leaves no trace."""
    versions = known_versions()
    wanted = version or versions[-1]
    with database.read() as db:
        found = stored_version(db)
    if found == wanted:
        return
    if found is not None and found not in versions:
        raise StorageError(
            f"This database has format {found}, from a newer platewise; this one reads up to {versions[-1]}. "
            "It was left untouched. Upgrade platewise."
        )
    with database.write() as db:
        if not database.is_sqlite:
            db.execute(select(func.pg_advisory_xact_lock(func.hashtext("platewise migration"))))
        upgrade(db, wanted)


def upgrade(db: Connection, version: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)
