"""Keeping each household's catalogue in step with the store.

A household's catalogue is the library's layer with its own on top. Each layer is a published file plus
the recipes changed since, so a change costs the analysis of the changed recipes and no others.
"""

import hashlib
import logging
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from platewise.app.executors import local_pool, map_in_order
from platewise.app.progress import Progress, no_progress
from platewise.catalog.build import Entry, build_columns
from platewise.catalog.carried import Carried
from platewise.catalog.catalog import Catalog
from platewise.catalog.columns import Columns, join, overlay, to_catalog
from platewise.catalog.files import read_columns, write_columns
from platewise.catalog.knowledge import Knowledge, OwnFood, reading_version
from platewise.recipes.document import from_document
from platewise.store.corrections import CorrectionRepository
from platewise.store.database import Database, batches
from platewise.store.recipes import CATALOG_COUNTER, RecipeRepository
from platewise.store.settings import read_counter
from platewise.store.tables.base import LIBRARY

#: Unpublished changes are analysed again at every start, so there are never more than this many.
MOST_UNPUBLISHED = 100
#: Below this many recipes, starting workers takes longer than the work.
WORTH_A_POOL = 4000
CHUNK = 1000
HOUSEHOLDS_IN_MEMORY = 32

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Layer:
    columns: Columns
    #: The value of the catalogue counter that it reflects.
    revision: int = 0
    knowledge: Knowledge = Knowledge()  # noqa: RUF009
    unpublished: int = 0


@dataclass(frozen=True)
class _View:
    catalog: Catalog
    revision: int
    library: Layer
    own: Layer
    hidden: Sequence[int]


class Catalogs:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database, self._folder = database, folder
        self._library: Layer | None = None
        self._library_catalog: tuple[Columns, Catalog] | None = None
        self._views: OrderedDict[int, _View] = OrderedDict()
        self._locks: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)

    def get(
        self, household_id: int, executor: Executor | None = None, progress: Progress = no_progress
    ) -> Catalog:
        """The same object comes back until something that the household sees changes."""
        with self._database.read() as db:
            revision = read_counter(db, CATALOG_COUNTER)
        with self._locks[household_id]:
            view = self._views.get(household_id)
            if view is None or view.revision < revision:
                view = self._refresh(household_id, view, executor, progress)
            self._views.pop(household_id, None)
            self._views[household_id] = view
            if len(self._views) > HOUSEHOLDS_IN_MEMORY:
                self._views.popitem(last=False)
            return view.catalog

    def library(self) -> Catalog:
        """The shared recipes alone, as no household has changed them."""
        return self._plain_catalog(self._library_layer(None, no_progress))

    def importing(self, owner: int) -> AbstractContextManager[Any]:
        """While this is held, readers go on without the new recipes rather than analyse them too."""
        return self._file_lock(owner, ".import-lock")

    def publish(self, owner: int, executor: Executor | None, progress: Progress) -> None:
        """Bring a layer up to date from inside `importing`. Readers everywhere then find its file."""
        library = self._library_layer(None, no_progress) if owner != LIBRARY else None
        self._update(owner, None, library, executor, progress, importer=True)

    def forget(self, household_id: int) -> None:
        self._views.pop(household_id, None)
        self._path(household_id).unlink(missing_ok=True)

    def _refresh(
        self, household_id: int, old: _View | None, executor: Executor | None, progress: Progress
    ) -> _View:
        library = self._library_layer(executor, progress)
        own = self._update(household_id, old.own if old else None, library, executor, progress)
        with self._database.read() as db:
            hidden = sorted(RecipeRepository(db, household_id).hidden_keys())
        same_layers = old and old.library.columns is library.columns and old.own.columns is own.columns
        if old and same_layers and old.hidden == hidden and old.own.knowledge == own.knowledge:
            catalog = old.catalog
        elif not (len(own.columns["keys"]) or hidden or own.knowledge.foods):
            catalog = self._plain_catalog(library)
        else:
            catalog = to_catalog(overlay(library.columns, own.columns, hidden), own.knowledge.table)
            if old:
                Carried.of(catalog).inherit(old.catalog)
        return _View(catalog, min(library.revision, own.revision), library, own, hidden)

    def _library_layer(self, executor: Executor | None, progress: Progress) -> Layer:
        with self._locks[LIBRARY]:
            self._library = self._update(LIBRARY, self._library, None, executor, progress)
            return self._library

    def _plain_catalog(self, library: Layer) -> Catalog:
        """Households with nothing of their own share one object, and so whatever is cached for it."""
        known = self._library_catalog
        if known is None or known[0] is not library.columns:
            catalog = to_catalog(library.columns, library.knowledge.table)
            if known:
                Carried.of(catalog).inherit(known[1])
            known = self._library_catalog = library.columns, catalog
        return known[1]

    def _update(
        self,
        owner: int,
        layer: Layer | None,
        library: Layer | None,
        executor: Executor | None,
        progress: Progress,
        *,
        importer: bool = False,
    ) -> Layer:
        layer = layer or self._read(owner)
        stale, target = self._stale(owner, layer, library)
        if layer.unpublished + len(stale) <= MOST_UNPUBLISHED:
            return self._apply(owner, layer, stale, target, None, no_progress)
        if not importer and self._import_is_running(owner):
            # Old readings of changed recipes might hide an allergen, so they go until the import ends.
            return replace(layer, columns=overlay(layer.columns, _no_columns(), stale))
        with self._file_lock(owner, ".lock"):
            published = self._read(owner)
            if published.revision > layer.revision:
                layer = published
            stale, target = self._stale(owner, layer, library)
            if not importer and len(stale) >= WORTH_A_POOL:
                log.warning("Analysing %s recipes first. They are saved for next time.", f"{len(stale):,}")
            layer = self._apply(owner, layer, stale, target, executor, progress)
            return self._write(owner, layer) if layer.unpublished else layer

    def _stale(self, owner: int, layer: Layer, library: Layer | None) -> tuple[NDArray[np.int64], Layer]:
        """Return the keys to read again, and a layer that holds the revision and knowledge to reach."""
        with self._database.read() as db:
            # A household's layer may hold corrected library recipes, so it cannot be ahead of the library's.
            revision = library.revision if library else read_counter(db, CATALOG_COUNTER)
            stale = [np.array(RecipeRepository(db, owner).changed_since(layer.revision), dtype=np.int64)]
            knowledge = read_knowledge(CorrectionRepository(db, owner))
            holds_anything = knowledge != Knowledge() or len(layer.columns["keys"])
            if (
                library
                and holds_anything
                and (changed := RecipeRepository(db, LIBRARY).changed_since(layer.revision))
            ):
                corrected = knowledge.keys_read_differently(Knowledge(), library.columns)
                stale.append(np.intersect1d(changed, np.union1d(corrected, layer.columns["keys"])))
        for source in (layer, library) if library else ():
            stale.append(knowledge.keys_read_differently(layer.knowledge, source.columns))
        return np.unique(np.concatenate(stale)).astype(np.int64), replace(
            layer, revision=revision, knowledge=knowledge
        )

    def _apply(
        self,
        owner: int,
        layer: Layer,
        stale: NDArray[np.int64],
        target: Layer,
        executor: Executor | None,
        progress: Progress,
    ) -> Layer:
        if not len(stale):
            return target

        def chunks() -> Iterator[tuple[Knowledge, list[tuple[int, str, str]]]]:
            for keys in batches(stale.tolist(), CHUNK):
                with self._database.read() as db:
                    found = RecipeRepository(db, owner).by_keys(keys)
                yield (
                    target.knowledge,
                    sorted((key, stored.id, stored.document) for key, stored in found.items()),
                )

        pieces = []
        with ExitStack() as stack:
            if executor is None and len(stale) >= WORTH_A_POOL:
                executor = stack.enter_context(local_pool())
            for piece in map_in_order(executor, analyse_chunk, chunks()):
                pieces.append(piece)
                progress("Analysing recipes", min(len(pieces) * CHUNK, len(stale)), len(stale))
        columns = overlay(layer.columns, join(pieces), stale)
        return replace(target, columns=columns, unpublished=layer.unpublished + len(stale))

    def _import_is_running(self, owner: int) -> bool:
        try:
            with self._file_lock(owner, ".import-lock").acquire(blocking=False):
                return False
        except Timeout:
            return True

    def _read(self, owner: int) -> Layer:
        columns, about = read_columns(self._path(owner)) or ({}, {})
        with self._database.read() as db:
            revision = read_counter(db, CATALOG_COUNTER)
        if about.get("reading") != reading_version() or about["revision"] > revision:
            return Layer(_no_columns())
        return Layer(columns, about["revision"], Knowledge.from_json(about["knowledge"]))

    def _write(self, owner: int, layer: Layer) -> Layer:
        about = {
            "reading": reading_version(),
            "revision": layer.revision,
            "knowledge": asdict(layer.knowledge),
        }
        # On a full disk the layer still serves from memory, and the next start tries again.
        with suppress(OSError):
            write_columns(self._path(owner), layer.columns, about)
        return replace(layer, unpublished=0)

    def _path(self, owner: int) -> Path:
        return self._folder / f"catalog-{owner}.columns"

    def _file_lock(self, owner: int, suffix: str) -> FileLock:
        return FileLock(self._path(owner).with_suffix(suffix))


def read_knowledge(repository: CorrectionRepository) -> Knowledge:
    return Knowledge(repository.corrections(), tuple(map(OwnFood.from_json, repository.foods())))


def analyse_chunk(knowledge: Knowledge, rows: Sequence[tuple[int, str, str]]) -> Columns:
    """What a worker runs, here or on a cluster."""
    known = hashlib.sha256(repr(knowledge).encode()).hexdigest()
    entries = [
        Entry(key, recipe_id, from_document(document), _fingerprint(known, recipe_id, document))
        for key, recipe_id, document in rows
    ]
    return build_columns(entries, knowledge.analyser)


def _fingerprint(*texts: str) -> int:
    return int.from_bytes(hashlib.sha256("\n".join(texts).encode()).digest()[:8], signed=True)


def _no_columns() -> Columns:
    return analyse_chunk(Knowledge(), [])
