"""One household's side of an installation. Every use case takes one."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from sqlalchemy import Connection

from platewise.app.installation import Installation

if TYPE_CHECKING:
    from platewise.catalog.catalog import Catalog
    from platewise.catalog.knowledge import Knowledge


@dataclass(frozen=True)
class Kitchen:
    """Cheap to make. Call `catalog` and `knowledge` outside a `write` block."""

    installation: Installation
    household_id: int

    @classmethod
    def default(cls, installation: Installation) -> Self:
        """The household that the command line acts for."""
        return cls(installation, installation.setting("default_household"))

    def read(self) -> AbstractContextManager[Connection]:
        return self.installation.database.read()

    def write(self) -> AbstractContextManager[Connection]:
        return self.installation.database.write()

    def catalog(self) -> "Catalog":
        """Up to date with every commit. Take it once and keep it, since positions hold for one object."""
        return self.installation.catalogs.get(self.household_id)

    def knowledge(self) -> "Knowledge":
        """The household's food table (`.table`) and its reader of recipes (`.analyser`)."""
        from platewise.app.catalogs import read_knowledge
        from platewise.store.corrections import CorrectionRepository

        with self.read() as db:
            return read_knowledge(CorrectionRepository(db, self.household_id))
