"""A recipe's photo: its own, or the one that its link leads to, which the server fetches once."""

import hashlib
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platewise.app.fetching import ALLOWED_HOSTS, fetcher_for
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError, StorageError
from platewise.formats.pictures import reencode_picture
from platewise.store.recipes import RecipeRepository, StoredRecipe
from platewise.store.settings import get_setting
from platewise.store.tables.base import LIBRARY

#: A link that failed is left alone for this long. The site, or this server's network, may come back.
RETRY_SECONDS = 7 * 24 * 3600
FETCHES_AT_ONCE = 4
MOST_WAITING = 200


@dataclass(frozen=True)
class Picture:
    stored: StoredRecipe
    #: A JPEG.
    photo: bytes | None
    #: Its link is being fetched. Ask again when this is done.
    coming: Future[None] | None = None


def find_picture(kitchen: Kitchen, recipe_id: str) -> Picture:
    """Never waits for the network. Deleted recipes have pictures too, because saved weeks show them."""
    with kitchen.read() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        stored = repository.by_id(recipe_id, deleted_too=True)
        photo = repository.photo(stored.key)
    if photo is not None or not stored.recipe.image_url:
        return Picture(stored, photo or None)
    installation = kitchen.installation
    links = installation.memory.get(_Links) or installation.memory.setdefault(_Links, _Links(installation))
    owner = LIBRARY if stored.shared else kitchen.household_id
    return Picture(stored, None, links.fetch(owner, stored.key, stored.recipe.image_url))


def picture_version(kitchen: Kitchen) -> str:
    """Pictures may be kept under this name: it is the household's alone, and changes when they do."""
    with kitchen.read() as db:
        revision = RecipeRepository(db, kitchen.household_id).picture_revision()
        settings = [get_setting(db, name) for name in ("identity", ALLOWED_HOSTS)]
    return _digest(kitchen.household_id, revision, settings)


class _Links:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._pool = ThreadPoolExecutor(FETCHES_AT_ONCE, "pictures")
        self._running: dict[str, Future[None]] = {}
        self._lock = threading.Lock()

    def fetch(self, owner: int, key: int, url: str) -> Future[None] | None:
        """Return `None` for a link that has failed."""
        # A host that the owner has allowed since gets a new try.
        name = _digest(owner, key, url, fetcher_for(self._installation).allowed_hosts)
        failed = self._installation.derived / "failed-pictures" / name
        with self._lock:
            if failed.exists() and time.time() - failed.stat().st_mtime < RETRY_SECONDS:
                return None
            self._running = {known: work for known, work in self._running.items() if not work.done()}
            if name not in self._running:
                if len(self._running) >= MOST_WAITING:
                    return next(iter(self._running.values()))
                self._running[name] = self._pool.submit(self._keep, owner, key, url, failed)
            return self._running[name]

    def _keep(self, owner: int, key: int, url: str, failed: Path) -> None:
        # The pool is drained when the process ends, which must not wait for a queue of slow sites.
        if not threading.main_thread().is_alive():
            return
        try:
            photo = reencode_picture(fetcher_for(self._installation).get(url).body)
        except PlatewiseError:
            failed.parent.mkdir(exist_ok=True)
            failed.touch()
            return
        with suppress(StorageError), self._installation.database.write() as db:
            RecipeRepository(db, owner).offer_photo(key, photo)


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()
