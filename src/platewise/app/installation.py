"""One installation: its home folder, its database, and what a process keeps in memory for it."""

import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs
from filelock import FileLock
from sqlalchemy import URL, Connection, insert

from platewise.errors import StorageError
from platewise.store.database import Database, upsert
from platewise.store.schema import migrate
from platewise.store.settings import advance_counter, get_setting, set_setting
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.households import households

if TYPE_CHECKING:
    from platewise.app.catalogs import Catalogs

DATABASE_FILE = "platewise.sqlite"
STARTER_FILE = "starter cookbook"


def default_home() -> Path:
    return Path(os.environ.get("PLATEWISE_HOME") or platformdirs.user_data_path("platewise")).expanduser()


def database_url(home: Path) -> str | URL:
    return os.environ.get("PLATEWISE_DATABASE_URL") or URL.create(
        "sqlite", database=str(home / DATABASE_FILE)
    )


def renew_identity(db: Connection) -> None:
    """Make every process give up the files and memory that it derived from the data."""
    set_setting(db, "identity", secrets.token_hex(8))


class Installation:
    """Opening one creates or upgrades it. It is safe to share between threads."""

    def __init__(self, home: Path | None = None, *, empty: bool = False) -> None:
        self.home = (home or default_home()).resolve()
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.database = Database(database_url(self.home))
            # Two processes that switch a new SQLite file to WAL mode at once do not wait for each other.
            with FileLock(self.home / "setup.lock"):
                migrate(self.database)
                #: This call made the installation.
                self.created = self.setting("identity") is None and self._create(empty)
        except OSError as error:
            raise StorageError(
                f"The home folder {self.home} cannot be used: {error.strerror}. Set PLATEWISE_HOME."
            ) from error
        #: What features keep between requests, under names of their own.
        self.memory: dict[Any, Any] = {}
        #: This process serves the job queue, so long work can be left to it.
        self.has_worker = False
        self._identity: str | None = None

    def notice_restore(self, just_read: str | None = None) -> str:
        """Forget what is in memory if a backup has replaced the data, and return the data's identity."""
        identity: str = just_read or self.setting("identity")
        if self._identity not in (None, identity):
            self.memory.clear()
        self._identity = identity
        return identity

    @property
    def derived(self) -> Path:
        """The folder for what can be rebuilt. It is named after the data, so that two never mix."""
        folder = self.home / "derived" / self.notice_restore()
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @property
    def catalogs(self) -> "Catalogs":
        from platewise.app.catalogs import Catalogs

        folder = self.derived
        catalogs: Catalogs = self.memory.get(folder) or self.memory.setdefault(
            folder, Catalogs(self.database, folder)
        )
        return catalogs

    def setting(self, name: str, default: Any = None) -> Any:
        with self.database.read() as db:
            return get_setting(db, name, default)

    def set_setting(self, name: str, value: Any) -> None:
        with self.database.write() as db:
            set_setting(db, name, value)

    def close(self) -> None:
        self.database.close()

    def _create(self, empty: bool) -> bool:
        from platewise.recipes.starter import starter_recipes
        from platewise.store.recipe_imports import RecipeMerger

        with self.database.write() as db:
            # The counter's lock lets only one of several machines do this.
            advance_counter(db, "setup")
            if get_setting(db, "identity") is not None:
                return False
            upsert(db, households, [{"id": LIBRARY, "name": "Library"}], keep=True)
            first = db.scalar(insert(households).values(name="Home").returning(households.c.id))
            set_setting(db, "default_household", first)
            set_setting(db, "secret", secrets.token_hex(32))
            renew_identity(db)
            if not empty:
                RecipeMerger(LIBRARY, STARTER_FILE).merge(db, starter_recipes())
        return True
