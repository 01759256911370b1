"""The queue of long work. Any process may take a job, and one that dies gives it back."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, delete, insert, or_, select, update

from platewise.errors import NotFoundError
from platewise.store.tables.base import now
from platewise.store.tables.installation import jobs

#: A running job that has been silent for this long has lost its process.
SILENCE = timedelta(seconds=90)
KEEP_ENDED = timedelta(days=7)

_FIELDS = [
    jobs.c[name]
    for name in ("id", "household_id", "kind", "arguments", "state", "attempts", "progress", "result")
]


@dataclass(frozen=True)
class Job:
    id: int
    household_id: int
    kind: str
    arguments: dict[str, Any]
    #: waiting, running, done or failed.
    state: str
    attempts: int
    progress: str
    #: What the work returned, or the message of its failure.
    result: Any


def add_job(
    db: Connection, household_id: int, kind: str, arguments: dict[str, Any], attachment: bytes | None
) -> int:
    """Queue a job, unless the very same one is waiting already."""
    if attachment is None:
        waiting = select(jobs.c.id, jobs.c.arguments).where(
            jobs.c.state == "waiting", jobs.c.household_id == household_id, jobs.c.kind == kind
        )
        for job in db.execute(waiting).all():
            if job.arguments == arguments:
                return int(job.id)
    row = {"household_id": household_id, "kind": kind, "arguments": arguments, "attachment": attachment}
    return int(db.execute(insert(jobs).values(row).returning(jobs.c.id)).scalar_one())


def get_job(db: Connection, household_id: int, job_id: int) -> Job:
    row = db.execute(select(*_FIELDS).where(jobs.c.household_id == household_id, jobs.c.id == job_id)).first()
    if row is None:
        raise NotFoundError(f"There is no job {job_id}.")
    return Job(*row)


def latest_jobs(db: Connection, household_id: int, kind: str, limit: int) -> list[Job]:
    query = select(*_FIELDS).where(jobs.c.household_id == household_id, jobs.c.kind == kind)
    return [Job(*row) for row in db.execute(query.order_by(jobs.c.id.desc()).limit(limit))]


def next_job_id(db: Connection) -> int | None:
    job_id: int | None = db.scalar(select(jobs.c.id).where(_available()).order_by(jobs.c.id).limit(1))
    return job_id


def claim_job(db: Connection, job_id: int) -> tuple[Job, bytes | None] | None:
    """Return the job and its attachment, or `None` if another process came first."""
    claim = update(jobs).where(jobs.c.id == job_id, _available())
    claim = claim.values(state="running", seen_at=now(), attempts=jobs.c.attempts + 1)
    row = db.execute(claim.returning(*_FIELDS, jobs.c.attachment)).first()
    return None if row is None else (Job(*row[:-1]), row[-1])


def note_progress(db: Connection, job_id: int, progress: str) -> None:
    db.execute(update(jobs).where(jobs.c.id == job_id).values(progress=progress, seen_at=now()))


def end_job(db: Connection, job_id: int, state: str, result: Any) -> None:
    db.execute(
        update(jobs)
        .where(jobs.c.id == job_id)
        .values(state=state, result=result, attachment=None, seen_at=now())
    )
    db.execute(delete(jobs).where(jobs.c.state.in_(("done", "failed")), jobs.c.seen_at < now() - KEEP_ENDED))


def _available() -> ColumnElement[bool]:
    return or_(jobs.c.state == "waiting", and_(jobs.c.state == "running", jobs.c.seen_at < now() - SILENCE))
