"""Imports that run in the background."""

from pathlib import PureWindowsPath

from platewise.app.jobs import enqueue
from platewise.app.kitchen import Kitchen
from platewise.errors import TooOftenError
from platewise.store.jobs import Job, latest_jobs

#: A household's unfinished imports. Each holds its file in the database.
MOST_WAITING = 20


def queue_import(
    kitchen: Kitchen,
    *,
    url: str | None = None,
    content: bytes | None = None,
    name: str | None = None,
    shared: bool = False,
    dry_run: bool = False,
) -> int:
    """Give a `url`, a file's `content` and `name`, or pasted text as `content`. Return the job's id."""
    if sum(map(is_unfinished, recent_imports(kitchen))) >= MOST_WAITING:
        raise TooOftenError(f"{MOST_WAITING} imports are waiting already. Try again when they are done.")
    source = {"url": url} if url else {"name": name and PureWindowsPath(name).name[-200:]}
    return enqueue(kitchen, "import", {**source, "options": {"shared": shared, "dry_run": dry_run}}, content)


def recent_imports(kitchen: Kitchen) -> list[Job]:
    """The newest comes first."""
    with kitchen.read() as db:
        return latest_jobs(db, kitchen.household_id, "import", MOST_WAITING)


def is_unfinished(job: Job) -> bool:
    return job.state in ("waiting", "running")
