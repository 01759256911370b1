"""Bringing recipes into a household's cookbook or the shared library."""

import hashlib
import itertools
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import IO, Any

import orjson
from sqlalchemy import Connection

from platewise.app.jobs import Task
from platewise.app.kitchen import Kitchen
from platewise.app.progress import Progress, no_progress
from platewise.app.ratings import keep_own_opinions
from platewise.app.sources import read_source, read_url
from platewise.errors import InputError, PlatewiseError, StorageError
from platewise.formats.pictures import reencode_picture
from platewise.formats.reading import read_bytes
from platewise.recipes.document import from_document, to_document
from platewise.recipes.recipe import ImportedRecipe
from platewise.store.recipe_imports import RecipeMerger
from platewise.store.recipes import RecipeRepository
from platewise.store.tables.base import LIBRARY

Records = Iterable[ImportedRecipe | InputError]

#: Each batch is one short transaction, so that others can write during a long import.
BATCH_RECIPES = 2000
BATCH_PHOTO_BYTES = 32 << 20
MOST_REASONS = 1000
PASTED = "pasted text"


@dataclass
class ImportSummary:
    file: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    #: Why records were skipped: the first `MOST_REASONS`.
    reasons: list[str] = field(default_factory=list)
    #: For each kind of thing that was not kept, the number of recipes that had it.
    left_behind: Counter[str] = field(default_factory=Counter)

    def skip(self, reason: object) -> None:
        self.skipped += 1
        if len(self.reasons) < MOST_REASONS:
            self.reasons.append(str(reason))

    def to_json(self) -> dict[str, Any]:
        return asdict(replace(self, left_behind=Counter())) | {"left_behind": dict(self.left_behind)}


def import_path(kitchen: Kitchen, source: str | Path, **options: Any) -> ImportSummary:
    """Import a file, folder, archive or web address, with the options of `import_records`."""
    return import_records(kitchen, str(source), read_source(kitchen.installation, source), **options)


def import_url(kitchen: Kitchen, url: str, **options: Any) -> ImportSummary:
    return import_records(kitchen, url, read_url(kitchen.installation, url), **options)


def import_bytes(kitchen: Kitchen, data: bytes, name: str | None = None, **options: Any) -> ImportSummary:
    """Import an upload or, with no name, pasted text."""
    # A file may revise what it brought before. One paste is never a revision of another.
    known_as = name or f"{PASTED} {hashlib.sha256(data).hexdigest()[:12]}"
    name = name or PASTED
    return import_records(kitchen, name, read_bytes(data, name), known_as=known_as, **options)


def run_import_job(task: Task) -> dict[str, Any]:
    """Takes a `url`, an attachment with its `name`, or pasted text as an attachment with no name."""
    options = task.arguments.get("options", {}) | {"progress": task.progress}
    if url := task.arguments.get("url"):
        return import_url(task.kitchen, url, **options).to_json()
    return import_bytes(task.kitchen, task.attachment or b"", task.arguments.get("name"), **options).to_json()


def import_records(
    kitchen: Kitchen,
    name: str,
    records: Records,
    *,
    known_as: str | None = None,
    shared: bool = False,
    dry_run: bool = False,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> ImportSummary:
    """The source is read to its end before anything is stored, so an unreadable one changes nothing."""
    summary = ImportSummary(name)
    owner = LIBRARY if shared else kitchen.household_id
    catalogs = kitchen.installation.catalogs
    merger = RecipeMerger(owner, Path(known_as or name).name, dry_run=dry_run)
    try:
        with tempfile.TemporaryFile(dir=kitchen.installation.home) as spool:
            total = _spool(records, spool, summary, progress)
            with nullcontext() if dry_run else catalogs.importing(owner):
                done = 0
                for batch in _batches(spool):
                    with kitchen.read() if dry_run else kitchen.write() as db:
                        stored = _merge(db, merger, batch, summary)
                        if not dry_run:
                            _keep_photos(RecipeRepository(db, owner), stored)
                            keep_own_opinions(db, kitchen.household_id, stored)
                    done += len(batch)
                    progress("Storing recipes", done, total)
                if not dry_run:
                    catalogs.publish(owner, executor, progress)
    except OSError as error:
        raise StorageError(
            f"{name} could not be stored: {error.strerror}. Free some space and import it again."
        ) from error
    return summary


def _spool(records: Records, spool: IO[bytes], summary: ImportSummary, progress: Progress) -> int:
    count = 0
    for record in records:
        if isinstance(record, InputError):
            summary.skip(record)
            continue
        summary.left_behind.update(record.left_behind)
        photo = b""
        if record.photo:
            try:
                photo = reencode_picture(record.photo)
            except PlatewiseError:
                summary.left_behind["photos that could not be read"] += 1
        head = (to_document(record.recipe), len(photo), record.rating, record.favourite, record.cooked_on)
        spool.write(orjson.dumps(head) + b"\n" + photo)
        count += 1
        if count % 100 == 0:
            progress("Reading recipes", count, None)
    if not count:
        raise PlatewiseError("\n".join([f"{summary.file}: no recipe could be read.", *summary.reasons[:5]]))
    spool.seek(0)
    return count


def _batches(spool: IO[bytes]) -> Iterator[list[ImportedRecipe]]:
    def one_batch() -> Iterator[ImportedRecipe]:
        photo_bytes = 0
        for head in itertools.islice(iter(spool.readline, b""), BATCH_RECIPES):
            document, size, rating, favourite, days = orjson.loads(head)
            cooked_on = tuple(map(date.fromisoformat, days))
            yield ImportedRecipe(
                from_document(document), spool.read(size) or None, rating, favourite, cooked_on
            )
            photo_bytes += size
            if photo_bytes > BATCH_PHOTO_BYTES:
                return

    return iter(lambda: list(one_batch()), [])


def _merge(
    db: Connection, merger: RecipeMerger, batch: list[ImportedRecipe], summary: ImportSummary
) -> dict[int, ImportedRecipe]:
    """Return the records that are now in the store, by key."""
    stored = {}
    for record, (outcome, key) in zip(
        batch, merger.merge(db, [record.recipe for record in batch]), strict=True
    ):
        if outcome == "edited":
            summary.skip(f"{summary.file}: {record.recipe.title!r} was edited here, so your version stays.")
        else:
            setattr(summary, outcome, getattr(summary, outcome) + 1)
            if key is not None:
                stored[key] = record
    return stored


def _keep_photos(repository: RecipeRepository, stored: dict[int, ImportedRecipe]) -> None:
    """A photo that is there already may be the person's own, so it stays."""
    offered = {key: record.photo for key, record in stored.items() if record.photo}
    for key in offered.keys() - repository.keys_with_photo(offered):
        repository.set_photo(key, offered[key])
