"""Keeping each household's taste models trained, saved and loaded.

A household with no imported ratings of its own uses the library's model, which learns from the library alone.
"""

import logging
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from platewise.app.jobs import Task, enqueue
from platewise.app.kitchen import Kitchen
from platewise.app.people import all_ratings
from platewise.catalog.catalog import Catalog
from platewise.catalog.files import read_columns, write_columns
from platewise.errors import NotFoundError, PlatewiseError, StorageError
from platewise.store.ratings import RatingRepository
from platewise.store.tables.base import LIBRARY
from platewise.taste.history import Ratings
from platewise.taste.hybrid import Hybrid
from platewise.taste.model import TasteModel
from platewise.taste.registry import MODELS, model_called

#: Raise it when a model's arrays change their meaning, and saved models are trained again.
FORMAT = 3
#: Training is due when this share of the ratings has changed, and at least `FEWEST_CHANGES`.
STALE_SHARE = 0.05
FEWEST_CHANGES = 50
LARGEST_SEED = 2**32 - 1
MODELS_IN_MEMORY = 32
ASK_AGAIN_SECONDS = 60

#: Its warnings reach standard error with no setting up, so nobody waits without knowing why.
log = logging.getLogger(__name__)


class NotTrainedError(PlatewiseError):
    """A server's worker is training the model, and requests do not wait for it."""


@dataclass(frozen=True)
class Provenance:
    """What a model was trained on."""

    model: str
    recipes: int
    ratings: int
    raters: int
    #: The store's running counts when training began.
    changes: int
    erasures: int
    seed: int
    format: int = FORMAT


class _Scope(NamedTuple):
    """Whose model serves a household, and where that owner's ratings stand."""

    owner: int
    changes: int
    erasures: int
    has_imported: bool


class _Loaded(NamedTuple):
    model: TasteModel
    provenance: Provenance | None
    #: Of the file that it came from.
    stamp: tuple[Any, ...] | None


def train(kitchen: Kitchen, name: str = Hybrid.name, seed: int = 0) -> Provenance:
    """Train and publish a model. Every process uses it from its next request."""
    kind = model_called(name)
    if not 0 <= seed <= LARGEST_SEED:
        raise PlatewiseError(f"A seed runs from 0 to {LARGEST_SEED:,}.")
    while True:
        owner = _scope(kitchen).owner
        with FileLock(_path(kitchen, owner, kind).with_suffix(".lock")):
            if provenance := _train(kitchen, owner, kind, seed):
                return provenance


def run_training_job(task: Task) -> dict[str, Any] | None:
    """Several households, or several requests, may have asked for the same model."""
    kind, scope = model_called(task.arguments["model"]), _scope(task.kitchen)
    saved = _read(_path(task.kitchen, scope.owner, kind), scope)
    if saved and not _is_due(saved[1], scope, task.kitchen.catalog()):
        return None
    log.warning("Training the %s taste model on the new ratings and recipes.", kind.name)
    return asdict(train(task.kitchen, kind.name, saved[1].seed if saved else 0))


def load_model(kitchen: Kitchen, catalog: Catalog, name: str = Hybrid.name) -> TasteModel:
    """Return the model, bound to the catalogue. A stale one serves while the queue trains its successor.

    A missing or damaged one is trained here, except in a server, where the hybrid does without meanwhile.
    """
    kind, scope = model_called(name), _scope(kitchen)
    loaded = _load(kitchen, catalog, kind, scope)
    if loaded.provenance is None and (scope.has_imported or kind is not Hybrid):
        if not kitchen.installation.has_worker:
            log.warning("Training the %s taste model first. It is saved for next time.", kind.name)
            train(kitchen, name)
            return load_model(kitchen, catalog, name)
        _ask_for_training(kitchen, kind, scope)
        if kind is not Hybrid:
            raise NotTrainedError(f"The {kind.name} model is being trained. Try again in a minute.")
    elif loaded.provenance and _is_due(loaded.provenance, scope, catalog):
        _ask_for_training(kitchen, kind, scope)
    return loaded.model


def queue_due_training(kitchen: Kitchen) -> None:
    """Call it after adding many ratings, so that the next request finds the default model fresh."""
    # With no server and no model yet, the first question trains one, however many batches come before it.
    if kitchen.installation.has_worker or _path(kitchen, _scope(kitchen).owner, Hybrid).exists():
        load_model(kitchen, kitchen.catalog())


def has_imported_ratings(kitchen: Kitchen) -> bool:
    return _scope(kitchen).has_imported


def erase_user(kitchen: Kitchen, user: str, *, shared: bool = False) -> None:
    """Delete an imported user's ratings and events, and every saved model that learned from them."""
    owner = LIBRARY if shared else kitchen.household_id
    with kitchen.write() as db:
        repository = RatingRepository(db, owner)
        rater = repository.imported_raters([user], own_only=True).get(user)
        if rater is None:
            hint = (
                " They are in the shared ratings: add --shared." if repository.imported_raters([user]) else ""
            )
            raise NotFoundError(f"There is no user {user!r} in these ratings.{hint}")
        repository.erase(rater)
    forget_models(Kitchen(kitchen.installation, owner))


def forget_models(kitchen: Kitchen) -> None:
    """Delete a household's saved models. Every model may have learned from the library's ratings."""
    owner = "*" if kitchen.household_id == LIBRARY else kitchen.household_id
    for name in MODELS:
        for path in kitchen.installation.derived.glob(f"taste-{owner}-{name}.columns"):
            path.unlink(missing_ok=True)


def _scope(kitchen: Kitchen) -> _Scope:
    with kitchen.read() as db:
        library, own = RatingRepository(db, kitchen.household_id).standings()
    if library.has_imported and not own.has_imported:
        return _Scope(LIBRARY, *library)
    changes, erasures = library.changes + own.changes, library.erasures + own.erasures
    return _Scope(kitchen.household_id, changes, erasures, own.has_imported)


def _path(kitchen: Kitchen, owner: int, kind: type[TasteModel]) -> Path:
    return kitchen.installation.derived / f"taste-{owner}-{kind.name}.columns"


def _train(kitchen: Kitchen, owner: int, kind: type[TasteModel], seed: int) -> Provenance | None:
    """Return `None` if somebody was erased meanwhile, or the household changed models: begin again."""
    scope, path = _scope(kitchen), _path(kitchen, owner, kind)
    catalog = kitchen.installation.catalogs.library() if owner == LIBRARY else kitchen.catalog()
    ratings = all_ratings(Kitchen(kitchen.installation, owner))
    arrays = kind.fit(catalog, ratings, seed).arrays
    sizes = len(catalog), len(ratings), len(set(ratings.raters.tolist()))
    provenance = Provenance(kind.name, *sizes, scope.changes, scope.erasures, seed)
    try:
        write_columns(path, dict(arrays), asdict(provenance))
    except OSError as error:
        raise StorageError(f"The model could not be saved: {error.strerror}. Free some space.") from error
    after = _scope(kitchen)
    if after.owner == scope.owner and after.changes < scope.changes:
        # The count never falls while the household exists.
        path.unlink(missing_ok=True)
        raise NotFoundError("The household was deleted during training.")
    if (scope.owner, after.owner, after.erasures) == (owner, owner, scope.erasures):
        return provenance
    path.unlink(missing_ok=True)
    return None


def _read(path: Path, scope: _Scope) -> tuple[dict[str, Any], Provenance] | None:
    arrays, about = read_columns(path) or ({}, {})
    if (
        about.get("format") != FORMAT
        or about["erasures"] != scope.erasures
        or about["changes"] > scope.changes
    ):
        return None
    return dict(arrays), Provenance(**about)


def _load(kitchen: Kitchen, catalog: Catalog, kind: type[TasteModel], scope: _Scope) -> _Loaded:
    path, stamp = _path(kitchen, scope.owner, kind), None
    with suppress(FileNotFoundError):
        status = path.stat()
        stamp = path, status.st_ino, status.st_mtime_ns, scope.erasures
    memory: dict[tuple[int, str], _Loaded] = kitchen.installation.memory.setdefault("taste models", {})
    # Households that see the same recipes and use the same file share one object.
    for loaded in list(memory.values()):
        if loaded.stamp == stamp and loaded.model.catalog is catalog:
            return loaded
    if saved := _read(path, scope):
        loaded = _Loaded(kind(catalog, saved[0]), saved[1], stamp)
    else:
        loaded = _Loaded(Hybrid.fit(catalog, Ratings()), None, stamp)
    memory.pop((kitchen.household_id, kind.name), None)
    memory[kitchen.household_id, kind.name] = loaded
    for key in list(memory)[:-MODELS_IN_MEMORY]:
        memory.pop(key, None)
    return loaded


def _is_due(provenance: Provenance, scope: _Scope, catalog: Catalog) -> bool:
    rated = scope.changes - provenance.changes >= max(FEWEST_CHANGES, STALE_SHARE * provenance.ratings)
    first_ratings = scope.has_imported and not provenance.ratings and scope.changes > provenance.changes
    grown = scope.owner != LIBRARY and len(catalog) > 2 * provenance.recipes + FEWEST_CHANGES
    return rated or first_ratings or grown


def _ask_for_training(kitchen: Kitchen, kind: type[TasteModel], scope: _Scope) -> None:
    """Ask once a minute for each state of the ratings, so that reading does not keep writing to the queue."""
    asked = kitchen.installation.memory.setdefault("training asked for", {})
    if asked.get((scope.owner, kind.name)) != (state := (scope, int(time.monotonic() / ASK_AGAIN_SECONDS))):
        asked[scope.owner, kind.name] = state
        enqueue(kitchen, "train", {"model": kind.name})
