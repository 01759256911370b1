"""The search index that a process keeps, brought up to date before each use."""

import gc
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from filelock import FileLock

from platewise.app.installation import Installation
from platewise.catalog.files import code_version, read_columns, write_columns
from platewise.dining.search.index import Index
from platewise.store.dining import restaurants

#: With this many listings beyond its file, the index is saved for the next process to start from.
WORTH_SAVING = 2000

_CODE = ("dining/search/*.*", "dining/*.py", "recipes/words.py", "foods/vocabulary.py")
_KEY = "dining index"
_updating = Lock()


class _Known(NamedTuple):
    """An index, and the counters that it reflects."""

    built: Index
    changes: int = 0
    removals: int = 0


def current_index(installation: Installation) -> Index:
    installation.notice_restore()
    with _updating, installation.database.read() as db:
        changes, removals = restaurants.counters(db)
        known: _Known = installation.memory.get(_KEY) or _read(installation, changes)
        index, seen_changes, seen_removals = known
        if changes != seen_changes:
            if removals != seen_removals or 2 * index.current.sum() < len(index.current):
                index, seen_changes = Index(), 0
            unsaved = len(index.listings.added)
            # Looking for cycles among the many new objects, which have none, takes a third of the time.
            gc.disable()
            try:
                index = index.extended(restaurants.listings(db, seen_changes))
            finally:
                gc.enable()
            if len(index.listings.added) // WORTH_SAVING > unsaved // WORTH_SAVING:
                _write(installation, _Known(index, changes, removals))
        installation.memory[_KEY] = _Known(index, changes, removals)
        return index


def _path(installation: Installation) -> Path:
    return installation.derived / "restaurants.columns"


def _read(installation: Installation, changes: int) -> _Known:
    arrays, about = read_columns(_path(installation)) or ({}, {})
    if not about or about["code"] != code_version(*_CODE) or about["changes"] > changes:
        return _Known(Index())
    return _Known(Index.restored(arrays, about), about["changes"], about["removals"])


def _write(installation: Installation, known: _Known) -> None:
    path, (arrays, about) = _path(installation), known.built.saved()
    about |= {"code": code_version(*_CODE), "changes": known.changes, "removals": known.removals}
    # On a full disk the index still serves from memory.
    with suppress(OSError), FileLock(path.with_suffix(".lock")):
        write_columns(path, arrays, about)
