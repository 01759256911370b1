"""A household's studies. Participants reach theirs by a secret instead."""

import hashlib
import secrets
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from platewise.errors import NotFoundError
from platewise.store.tables.base import now
from platewise.store.tables.studies import participants, studies


class StudyRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id
        self._own = studies.c.household_id == household_id

    def all(self) -> list[Row[Any]]:
        return list(self._db.execute(select(studies).where(self._own).order_by(studies.c.id.desc())))

    def get(self, study_id: int, *, lock: bool = False) -> Row[Any]:
        query = select(studies).where(self._own, studies.c.id == study_id)
        return _one(self._db, query.with_for_update() if lock else query)

    def add(self, **values: Any) -> Row[Any]:
        row = {"household_id": self._household_id, "secret": secrets.token_urlsafe(16), **values}
        return self._db.execute(insert(studies).values(row).returning(studies)).one()

    def change(self, study_id: int, **values: Any) -> Row[Any]:
        change = update(studies).where(self._own, studies.c.id == study_id)
        return _one(self._db, change.values(**values).returning(studies))

    def close_all(self) -> None:
        self._db.execute(update(studies).where(self._own).values(open=False))

    def remove(self, study_id: int) -> None:
        self._db.execute(delete(studies).filter_by(id=self.get(study_id).id))

    def participants(self, study_id: int) -> list[Row[Any]]:
        query = select(participants).join(studies).where(self._own, studies.c.id == study_id)
        return [row for row in self._db.execute(query.order_by(participants.c.number)) if row.steps]

    def remove_participants(self, study_id: int) -> None:
        self._db.execute(delete(participants).filter_by(study_id=self.get(study_id, lock=True).id))

    def withdraw(self, study_id: int, number: int) -> None:
        """A row with no steps stays, so that the number never comes to mean somebody else."""
        chosen = update(participants).filter_by(study_id=self.get(study_id).id, number=number)
        emptied = chosen.values(steps=[], secret_hash=secrets.token_hex(32), last_step_at=now())
        if not self._db.execute(emptied).rowcount:
            raise NotFoundError(f"There is no participant {number}.")


def study_by_secret(db: Connection, secret: str, *, lock: bool = False) -> Row[Any]:
    query = select(studies).filter_by(secret=secret)
    return _one(db, query.with_for_update() if lock else query)


def last_number(db: Connection, study_id: int) -> int:
    return db.scalar(select(func.max(participants.c.number)).filter_by(study_id=study_id)) or 0


def add_participant(db: Connection, study_id: int, **values: Any) -> str:
    """Return the participant's secret, which cannot be read again."""
    secret = secrets.token_urlsafe(24)
    db.execute(insert(participants).values(study_id=study_id, secret_hash=_hash(secret), **values))
    return secret


def participant_by_secret(db: Connection, secret: str, *, lock: bool = False) -> tuple[Row[Any], Row[Any]]:
    """Return the participant and their study."""
    query = select(participants).filter_by(secret_hash=_hash(secret))
    participant = _one(db, query.with_for_update() if lock else query)
    return participant, _one(db, select(studies).filter_by(id=participant.study_id))


def save_steps(db: Connection, participant_id: int, steps: list[dict[str, Any]]) -> None:
    db.execute(update(participants).filter_by(id=participant_id).values(steps=steps, last_step_at=now()))


def _one(db: Connection, statement: Any) -> Row[Any]:
    row = db.execute(statement).first()
    if row is None:
        raise NotFoundError("There is no such study. Check the link.")
    return row


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
