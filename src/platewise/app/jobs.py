"""Running long work from the queue, away from the request that asked for it."""

import logging
import pkgutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.progress import Progress
from platewise.errors import PlatewiseError, StorageError
from platewise.store import jobs as queue
from platewise.store.jobs import Job

#: By kind: a function that takes a `Task` and returns something that JSON can hold. It may be run twice.
HANDLERS: dict[str, str] = {
    "import": "platewise.app.importing:run_import_job",
    "train": "platewise.app.training:run_training_job",
}

MOST_ATTEMPTS = 3
POLL_SECONDS = 0.5
HEARTBEAT_SECONDS = 1.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    kitchen: Kitchen
    arguments: dict[str, Any]
    attachment: bytes | None
    progress: Progress


def enqueue(kitchen: Kitchen, kind: str, arguments: dict[str, Any], attachment: bytes | None = None) -> int:
    with kitchen.write() as db:
        return queue.add_job(db, kitchen.household_id, kind, arguments, attachment)


def job_status(kitchen: Kitchen, job_id: int) -> Job:
    with kitchen.read() as db:
        return queue.get_job(db, kitchen.household_id, job_id)


def run_waiting_jobs(installation: Installation, stop: threading.Event | None = None) -> int:
    """Work until the queue is empty, and return how many jobs ran."""
    count = 0
    while not (stop and stop.is_set()):
        with installation.database.read() as db:
            job_id = queue.next_job_id(db)
        if job_id is None:
            break
        with installation.database.write() as db:
            claimed = queue.claim_job(db, job_id)
        if claimed:
            state, result = _run(installation, *claimed)
            with installation.database.write() as db:
                queue.end_job(db, job_id, state, result)
            count += 1
    return count


@contextmanager
def background_worker(installation: Installation) -> Iterator[None]:
    """Serve the queue for as long as the block lasts. A job that is cut off is taken up again later."""
    stop = threading.Event()

    def work() -> None:
        while not stop.wait(POLL_SECONDS):
            with suppress(StorageError):
                run_waiting_jobs(installation, stop)

    thread = threading.Thread(target=work, name="jobs", daemon=True)
    thread.start()
    installation.has_worker = True
    try:
        yield
    finally:
        installation.has_worker = False
        stop.set()
        thread.join(timeout=5)


def _run(installation: Installation, job: Job, attachment: bytes | None) -> tuple[str, Any]:
    if job.attempts > MOST_ATTEMPTS:
        return (
            "failed",
            f"The work was cut off {MOST_ATTEMPTS} times. Check the server's memory and try again.",
        )
    try:
        with _heartbeat(installation, job.id) as progress:
            task = Task(Kitchen(installation, job.household_id), job.arguments, attachment, progress)
            return "done", pkgutil.resolve_name(HANDLERS[job.kind])(task)
    except PlatewiseError as error:
        return "failed", str(error)
    except Exception:
        log.exception("Job %s (%s) failed", job.id, job.kind)
        return "failed", "The work failed because of a fault in platewise. The server's log has the details."


@contextmanager
def _heartbeat(installation: Installation, job_id: int) -> Iterator[Progress]:
    """Show from a thread that the job is alive, so that the work itself never waits to say so."""
    latest = ""
    ended = threading.Event()

    def progress(doing: str, done: int, total: int | None) -> None:
        nonlocal latest
        latest = f"{doing}: {done:,}" + (f" of {total:,}" if total else "")

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            with suppress(StorageError), installation.database.write() as db:
                queue.note_progress(db, job_id, latest)

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield progress
    finally:
        ended.set()
