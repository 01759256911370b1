"""The search index that a process keeps, brought up to date before each use."""

import gc
from threading import Lock

from platewise.app.installation import Installation
from platewise.dining.search.index import Index
from platewise.store.dining import restaurants

_KEY = "dining index"
_updating = Lock()


def current_index(installation: Installation) -> Index:
    installation.notice_restore()
    with _updating, installation.database.read() as db:
        changes, removals = restaurants.counters(db)
        index: Index
        index, seen_changes, seen_removals = installation.memory.get(_KEY) or (Index(), 0, 0)
        if changes != seen_changes:
            if removals != seen_removals or 2 * index.current.sum() < len(index.current):
                index, seen_changes = Index(), 0
            # Looking for cycles among the many new objects, which have none, takes a third of the time.
            gc.disable()
            try:
                index = index.extended(restaurants.listings(db, seen_changes))
            finally:
                gc.enable()
            installation.memory[_KEY] = index, changes, removals
        return index
