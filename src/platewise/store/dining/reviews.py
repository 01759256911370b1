"""Reviews and posts, with their scores and topics."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from platewise.dining.reputation import Scored
from platewise.store.database import batches, upsert
from platewise.store.tables.dining import reviews

_IS_REVIEW = reviews.c.kind == "review"


class Mention(NamedTuple):
    at: datetime
    #: The author, or the review itself where the file names none.
    voice: str
    topics: list[str]


def known(db: Connection, fingerprints: Iterable[str]) -> set[str]:
    column = reviews.c.fingerprint
    return {
        found
        for batch in batches(list(fingerprints))
        for found in db.scalars(select(column).where(column.in_(batch)))
    }


def add(db: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    upsert(db, reviews, rows, keep=True)


def scores(db: Connection, restaurant_id: int) -> list[Scored]:
    """Posts are left out: many are adverts, and most pass no judgement."""
    query = select(*reviews.c[Scored._fields]).where(reviews.c.restaurant_id == restaurant_id, _IS_REVIEW)
    return [Scored(*row) for row in db.execute(query.order_by(reviews.c.fingerprint))]


def latest(db: Connection, restaurant_id: int, count: int) -> list[dict[str, Any]]:
    query = (
        select(*reviews.c["text", "at", "score"])
        .where(reviews.c.restaurant_id == restaurant_id, reviews.c.text != "", _IS_REVIEW)
        .order_by(reviews.c.at.desc().nulls_last(), reviews.c.fingerprint)
    )
    return [dict(row) for row in db.execute(query.limit(count)).mappings()]


def last_mentions(
    db: Connection, kind: str, restaurant_ids: Sequence[int], span: timedelta, now: datetime, *, general: bool
) -> list[Mention]:
    """Those within `span` of the newest. With `general`, posts about no restaurant come too."""
    about = [reviews.c.restaurant_id.in_(batch) for batch in batches(restaurant_ids)]
    about += [reviews.c.restaurant_id.is_(None)] * general
    parts = [(reviews.c.kind == kind) & (reviews.c.at <= now) & part for part in about]
    ends = [end for part in parts if (end := db.scalar(select(func.max(reviews.c.at)).where(part)))]
    if not ends:
        return []
    recent = select(*reviews.c["at", "author", "fingerprint", "topics"]).where(
        reviews.c.at > max(ends) - span
    )
    return [
        Mention(at, author or fingerprint, topics)
        for part in parts
        for at, author, fingerprint, topics in db.execute(recent.where(part))
    ]
