"""Searches under pseudonyms, the keys that make those, and what each household agrees to share."""

import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select, update

from platewise.dining.audience import KEEP_DAYS, Seen, period_of, pseudonym
from platewise.store.database import upsert
from platewise.store.tables.dining import diners, pseudonym_keys, searches


@dataclass(frozen=True, slots=True)
class Sharing:
    #: Whether the household's searches are kept at all.
    counted: bool = True
    age: str | None = None
    party: str | None = None


def get_sharing(db: Connection, household_id: int) -> Sharing:
    query = select(*diners.c["counted", "age", "party"]).where(diners.c.household_id == household_id)
    return Sharing(*(db.execute(query).one_or_none() or ()))


def set_sharing(db: Connection, household_id: int, sharing: Sharing, now: datetime) -> None:
    """What is withdrawn also leaves the searches that can still be told to be the household's."""
    upsert(db, diners, [{"household_id": household_id, **asdict(sharing)}])
    own = searches.c.pseudonym == pseudonym_of(db, household_id, now)
    if sharing.counted:
        db.execute(update(searches).where(own).values(age=sharing.age, party=sharing.party))
    else:
        db.execute(delete(searches).where(own))


def pseudonym_of(db: Connection, household_id: int, now: datetime) -> str:
    """Each period's key is random, so once it is deleted nobody can tell whose a pseudonym was."""
    period = period_of(now)
    upsert(db, pseudonym_keys, [{"period": period, "secret": secrets.token_hex(32)}], keep=True)
    key = db.execute(select(pseudonym_keys.c.secret).where(pseudonym_keys.c.period == period)).scalar_one()
    return pseudonym(key, household_id)


def add(db: Connection, seen: Iterable[Seen], *, demo: bool = False) -> None:
    """The same search by the same person in the same hour and square counts once."""
    rows = [{"id": pseudonym(one.pseudonym, one[:6]), **one._asdict(), "demo": demo} for one in seen]
    upsert(db, searches, rows, keep=True)


def since(
    db: Connection, start: datetime, latitudes: tuple[float, float] | None, *, demo: bool
) -> list[Seen]:
    """Those in a band of latitudes, or with `None` those with no place."""
    band = searches.c.latitude.between(*latitudes) if latitudes else searches.c.latitude.is_(None)
    query = select(*searches.c[Seen._fields]).where(searches.c.at >= start, band)
    # Made-up searches never reach a real restaurant's panels.
    return list(map(Seen._make, db.execute(query if demo else query.where(~searches.c.demo))))


def forget_old(db: Connection, now: datetime) -> int:
    db.execute(delete(pseudonym_keys).where(pseudonym_keys.c.period < period_of(now)))
    return db.execute(delete(searches).where(searches.c.at < now - timedelta(KEEP_DAYS))).rowcount


def remove_demo(db: Connection) -> None:
    db.execute(delete(searches).where(searches.c.demo))
