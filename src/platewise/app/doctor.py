"""Checking an installation, and saying what to do about each fault."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from platewise.app.installation import Installation, renew_identity
from platewise.app.kitchen import Kitchen
from platewise.app.planning import upcoming_warnings
from platewise.app.planning_coverage import plannable
from platewise.errors import PlatewiseError
from platewise.store import checks
from platewise.store.recipes import RecipeRepository
from platewise.store.schema import stored_version

LEAST_FREE_BYTES = 200 << 20


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    message: str


def examine(home: Path | None = None, *, rebuild: bool = False) -> Iterator[Finding]:
    """Yield a finding for each check. `rebuild` first throws away all that is derived from the database."""
    try:
        installation = Installation(home)
    except PlatewiseError as error:
        yield Finding("database", False, str(error))
        return
    if rebuild:
        _rebuild(installation)
    kitchen = Kitchen.default(installation)
    for name, check in _CHECKS.items():
        try:
            yield Finding(name, *check(kitchen))
        except PlatewiseError as error:
            yield Finding(name, False, str(error))


def _rebuild(installation: Installation) -> None:
    with installation.database.write() as db:
        checks.rebuild_search_index(db)
        renew_identity(db)
    shutil.rmtree(installation.home / "derived", ignore_errors=True)


def _home(kitchen: Kitchen) -> tuple[bool, str]:
    home = kitchen.installation.home
    free = shutil.disk_usage(home).free
    if free < LEAST_FREE_BYTES:
        return False, f"Only {free >> 20} MB are free for {home}. Free some space."
    return True, f"{home}, with {free / (1 << 30):.1f} GB free"


def _database(kitchen: Kitchen) -> tuple[bool, str]:
    with kitchen.read() as db:
        if faults := checks.integrity_faults(db):
            return False, f"It is damaged ({faults[0]}). Restore your latest backup into a new home."
        return True, f"{db.dialect.name}, format {stored_version(db)}"


def _search(kitchen: Kitchen) -> tuple[bool, str]:
    with kitchen.write() as db:
        sound = checks.search_index_is_sound(db)
    return (
        sound,
        "in step with the recipes" if sound else "It is out of step. Run `platewise doctor --rebuild`.",
    )


def _catalog(kitchen: Kitchen) -> tuple[bool, str]:
    catalog = kitchen.catalog()
    with kitchen.read() as db:
        stored = RecipeRepository(db, kitchen.household_id).visible_keys()
    if not np.array_equal(catalog.keys, stored):
        return False, "It is out of step. If no import is running, run `platewise doctor --rebuild`."
    return True, f"{len(catalog):,} recipes, {int(catalog.exact.sum()):,} of them with every food known"


def _dinners(kitchen: Kitchen) -> tuple[bool, str]:
    count = plannable(kitchen).plannable
    if count < 7:
        return False, f"Only {count} can be planned, too few for a week. `platewise plannable` says why."
    return True, f"{count:,} can be planned"


def _plans(kitchen: Kitchen) -> tuple[bool, str]:
    if warnings := upcoming_warnings(kitchen):
        return (
            False,
            f"{warnings[0].date}: {warnings[0].message}. `platewise week` shows all {len(warnings)}.",
        )
    return True, "none breaks a limit"


def _jobs(kitchen: Kitchen) -> tuple[bool, str]:
    with kitchen.read() as db:
        counts = checks.jobs_by_state(db)
    return True, ", ".join(f"{count} {state}" for state, count in counts.items()) or "none lately"


_CHECKS: dict[str, Callable[[Kitchen], tuple[bool, str]]] = {
    "home": _home,
    "database": _database,
    "search index": _search,
    "catalogue": _catalog,
    "dinners": _dinners,
    "saved meals": _plans,
    "background jobs": _jobs,
}
