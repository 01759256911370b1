"""The ratings and events that exactly one household can see: its own and the library's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, Table, bindparam, delete, exists, func, select, update

from platewise.errors import NotFoundError
from platewise.store.database import batches, upsert
from platewise.store.tables.base import LIBRARY
from platewise.store.tables.households import members
from platewise.store.tables.ratings import events, raters, rating_totals, ratings

#: An event's time is part of its key, so an unknown one needs a value.
NO_TIME = datetime(1900, 1, 1)


class Rating(NamedTuple):
    rater_id: int
    recipe_key: int
    stars: float | None
    low: float
    high: float
    at: datetime | None


class Event(NamedTuple):
    rater_id: int
    recipe_key: int
    kind: str
    at: datetime
    weight: float


class Standing(NamedTuple):
    """Where one owner's ratings stand."""

    changes: int = 0
    erasures: int = 0
    has_imported: bool = False


_SCALE_SAMPLE = 5000
_ROWS_AT_ONCE = 20_000
_IMPORTED = raters.c.kind == "imported"
_STANDINGS = select(
    rating_totals,
    exists().where(raters.c.household_id == rating_totals.c.household_id, _IMPORTED),
).where(rating_totals.c.household_id.in_([LIBRARY, bindparam("household")]))


class RatingRepository:
    def __init__(self, db: Connection, household_id: int) -> None:
        self._db, self._household_id = db, household_id
        self._own = raters.c.household_id == household_id
        self._visible = raters.c.household_id.in_((LIBRARY, household_id))

    def standings(self) -> tuple[Standing, Standing]:
        """Return the library's and the household's own, which for the library itself is empty."""
        rows = self._db.execute(_STANDINGS, {"household": self._household_id})
        found = {owner: Standing(*standing) for owner, *standing in rows}
        return found.pop(LIBRARY, Standing()), found.get(self._household_id, Standing())

    def imported_raters(self, names: Iterable[str], *, own_only: bool = False) -> dict[str, int]:
        """Where the library and the household use the same user id, the household's own is meant."""
        query = select(raters.c.name, raters.c.id).where(self._own if own_only else self._visible, _IMPORTED)
        return {
            name: rater
            for batch in batches([name for name in set(names) if "\0" not in name])
            for name, rater in self._db.execute(
                query.where(raters.c.name.in_(batch)).order_by(raters.c.household_id)
            )
        }

    def add_imported_raters(self, names: Iterable[str]) -> dict[str, int]:
        wanted = list(dict.fromkeys(names))
        found = self.imported_raters(wanted, own_only=True)
        new = [name for name in wanted if name not in found]
        self._add_raters([{"kind": "imported", "name": name} for name in new])
        return found | self.imported_raters(new, own_only=True)

    def member_names(self) -> dict[int, str]:
        query = select(members.c.id, members.c.name).where(members.c.household_id == self._household_id)
        return dict(self._db.execute(query.order_by(members.c.id)).all())

    def own_raters(self) -> dict[int | None, int]:
        """Return rater ids by member id, with `None` for the household as a whole."""
        query = select(raters.c.member_id, raters.c.id).where(
            self._own, raters.c.kind.in_(("member", "household"))
        )
        return dict(self._db.execute(query).all())

    def add_own_rater(self, member_id: int | None) -> int:
        if member_id is not None and member_id not in self.member_names():
            raise NotFoundError(f"There is no member {member_id}.")
        kind, name = ("household", "") if member_id is None else ("member", str(member_id))
        self._add_raters([{"kind": kind, "name": name, "member_id": member_id}])
        return self.own_raters()[member_id]

    def ratings(self, rater_ids: Iterable[int] | None = None) -> list[Rating]:
        """Return these raters' ratings, or all that the household may learn from."""
        return list(map(Rating._make, self._rows(ratings, rater_ids)))

    def events(self, rater_ids: Iterable[int] | None = None) -> list[Event]:
        return list(map(Event._make, self._rows(events, rater_ids)))

    def each_rating(self) -> Iterator[Rating]:
        """Yield all that the household may learn from, without holding a site's millions of rows at once."""
        yield from map(Rating._make, self._rows(ratings, None))

    def each_event(self) -> Iterator[Event]:
        yield from map(Event._make, self._rows(events, None))

    def usual_scale(self) -> tuple[float, float] | None:
        """Return the commonest scale among the first imported stars, which a newcomer is taken to use."""
        starred = self._select(ratings).where(_IMPORTED, ratings.c.stars.is_not(None))
        first = starred.order_by(*ratings.primary_key).limit(_SCALE_SAMPLE).subquery().c
        query = select(first.low, first.high).group_by(first.low, first.high)
        scale = self._db.execute(query.order_by(func.count().desc(), first.high, first.low).limit(1)).first()
        return None if scale is None else (scale.low, scale.high)

    def merge_ratings(self, offered: Sequence[Rating], *, keep: bool = False) -> Counter[str]:
        """Store one rating a pair, and count what happened. A later one, or any with `keep`, stays."""
        stored = {old[:2]: old for old in self.ratings({rating.rater_id for rating in offered})}
        outcomes: Counter[str] = Counter()
        changed = []
        for new in offered:
            old = stored.get(new[:2])
            if old and (keep or not supersedes(new, old)):
                outcomes["unchanged"] += 1
            else:
                outcomes["updated" if old else "added"] += 1
                changed.append(new._asdict())
        self._store(ratings, changed)
        return outcomes

    def merge_events(self, offered: Sequence[Event]) -> Counter[str]:
        """The same person, recipe, kind and time is the same event."""
        stored = {old[:4]: old for old in self.events({event.rater_id for event in offered})}
        changed = [event for event in offered if stored.get(event[:4]) != event]
        self._store(events, [event._asdict() for event in changed])
        updated = sum(event[:4] in stored for event in changed)
        return Counter(added=len(changed) - updated, updated=updated, unchanged=len(offered) - len(changed))

    def remove_rating(self, rater_id: int, recipe_key: int) -> None:
        self._remove(ratings, rater_id, ratings.c.recipe_key == recipe_key)

    def remove_event(self, event: Event) -> None:
        same = events.c.recipe_key == event.recipe_key, events.c.kind == event.kind, events.c.at == event.at
        self._remove(events, event.rater_id, *same)

    def erase(self, rater_id: int) -> None:
        if self._db.execute(delete(raters).where(self._own, raters.c.id == rater_id)).rowcount:
            self._count(erasures=1)

    def _select(self, table: Table) -> Select[Any]:
        return select(table).select_from(table.join(raters)).where(self._visible)

    def _rows(self, table: Table, rater_ids: Iterable[int] | None) -> Iterable[Any]:
        query = self._select(table).order_by(*table.primary_key)
        if rater_ids is None:
            return self._db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
        return [
            row
            for ids in batches(sorted(rater_ids))
            for row in self._db.execute(query.where(raters.c.id.in_(ids)))
        ]

    def _add_raters(self, rows: list[dict[str, Any]]) -> None:
        owned = [row | {"household_id": self._household_id} for row in rows]
        upsert(self._db, raters, owned, on=("household_id", "kind", "name"), keep=True)

    def _store(self, table: Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            # Counting first takes the owner's row lock, so two writers cannot deadlock on the ratings.
            self._count(changes=len(rows))
            upsert(self._db, table, rows)

    def _remove(self, table: Table, rater_id: int, *conditions: Any) -> None:
        self._count(changes=1)
        own = select(raters.c.id).where(self._own, raters.c.id == rater_id)
        self._db.execute(delete(table).where(table.c.rater_id.in_(own), *conditions))

    def _count(self, changes: int = 0, erasures: int = 0) -> None:
        totals = rating_totals.c
        upsert(self._db, rating_totals, [{"household_id": self._household_id}], keep=True)
        step = update(rating_totals).where(totals.household_id == self._household_id)
        self._db.execute(step.values(changes=totals.changes + changes, erasures=totals.erasures + erasures))


def supersedes(new: Rating, old: Rating) -> bool:
    """Stars outrank a bare like, and otherwise the later word stands."""
    if (new.stars is None) != (old.stars is None):
        return old.stars is None
    if new.at and old.at and new.at != old.at:
        return new.at > old.at
    return new[2:5] != old[2:5] or (new.at is not None and old.at is None)
