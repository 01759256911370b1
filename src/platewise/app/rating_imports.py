"""Bringing in other people's ratings, or a recipe site's log."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from platewise.app.importing import ImportSummary
from platewise.app.kitchen import Kitchen
from platewise.app.progress import Progress, no_progress
from platewise.app.ratings import EVENT_WEIGHTS, STARS, Scale, check_stars
from platewise.errors import InputError, PlatewiseError
from platewise.formats.ratings import RatingRow, read_ratings
from platewise.store.database import batches
from platewise.store.ratings import NO_TIME, Event, Rating, RatingRepository, supersedes
from platewise.store.recipes import RecipeRepository
from platewise.store.tables.base import LIBRARY

#: Each batch is one short transaction, so that others can write during a long import.
BATCH_ROWS = 20_000
HEAVIEST = 1000
LONGEST_NAME = 200
#: With more of a file's ratings than this outside the scale, it is the scale that is wrong.
MOST_OUTSIDE = 0.05

_SPELLINGS = {
    "viewed": ("view", "views", "click", "clicked", "open", "opened", "pageview"),
    "saved": ("save", "bookmark", "bookmarked", "print", "printed"),
    "cooked": ("cook", "made", "make"),
    "favourite": ("favorite", "favourited", "favorited"),
    "skipped": ("skip", "dismiss", "dismissed"),
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings}
_LIKES = ("like", "liked")


def parse_scale(text: str) -> Scale:
    number = r"\s*(-?\d{1,9}(?:\.\d+)?)\s*"
    match = re.fullmatch(rf"{number}(?:-|–|\.\.|to){number}", text)
    if not match or float(match[1]) >= float(match[2]):
        raise PlatewiseError(
            f"{text!r} is not a scale. Write the lowest and the highest rating, such as 1-5."
        )
    return float(match[1]), float(match[2])


def import_ratings(
    kitchen: Kitchen,
    path: Path,
    *,
    scale: Scale = STARS,
    shared: bool = False,
    progress: Progress = no_progress,
) -> ImportSummary:
    rows = read_ratings(path)
    return import_rating_rows(kitchen, str(path), rows, scale=scale, shared=shared, progress=progress)


def import_rating_rows(
    kitchen: Kitchen,
    name: str,
    rows: Iterable[RatingRow | InputError],
    *,
    scale: Scale = STARS,
    shared: bool = False,
    progress: Progress = no_progress,
) -> ImportSummary:
    """All rows are read before any is stored, so an unreadable source changes nothing. Nor does a repeat."""
    check_stars(scale[0], scale)
    summary, owner = ImportSummary(name), LIBRARY if shared else kitchen.household_id
    usable = _on_scale(list(_readable(rows, summary, progress)), scale, summary)
    with kitchen.read() as db:
        keys = RecipeRepository(db, owner).keys_of(row.recipe for row in usable)
    where = "the shared library" if shared else "the cookbook"
    for row in usable:
        if row.recipe not in keys:
            cause = f"{where} has no recipe with the id {row.recipe!r}"
            summary.skip(InputError(name, row.line, cause, "Import the recipes first"))
    usable = [row for row in usable if row.recipe in keys]
    if not usable:
        raise PlatewiseError("\n".join([f"{name}: no rating could be used.", *summary.reasons[:5]]))

    distinct = _distinct(usable, scale)
    outcomes = Counter(unchanged=len(usable) - len(distinct))
    # In the order of their raters, each person's stored rows are read about once.
    for batch in batches(sorted(distinct, key=lambda row: row.user), BATCH_ROWS):
        with kitchen.write() as db:
            repository = RatingRepository(db, owner)
            raters = repository.add_imported_raters(row.user for row in batch)
            stored = [_stored(row, raters[row.user], keys[row.recipe], scale) for row in batch]
            outcomes += repository.merge_ratings([row for row in stored if isinstance(row, Rating)])
            outcomes += repository.merge_events([row for row in stored if isinstance(row, Event)])
        progress("Storing ratings", outcomes.total(), len(usable))
    summary.added, summary.updated, summary.unchanged = (
        outcomes[n] for n in ("added", "updated", "unchanged")
    )
    return summary


def _readable(
    rows: Iterable[RatingRow | InputError], summary: ImportSummary, progress: Progress
) -> Iterator[RatingRow]:
    """Yield ratings and likes with no `kind`, and events with a `kind` and a `weight`."""
    for count, row in enumerate(rows):
        if count % 10_000 == 0:
            progress("Reading ratings", count, None)
        try:
            if isinstance(row, InputError):
                raise row
            yield _settled(row, summary.file)
        except InputError as error:
            summary.skip(error)


def _settled(row: RatingRow, file: str) -> RatingRow:
    for text in row.user, row.recipe, row.kind or "":
        if len(text) > LONGEST_NAME or "\0" in text:
            cause = f"an id or event name has over {LONGEST_NAME} characters, or a null character"
            raise InputError(file, row.line, cause)
    if row.rating is not None or (row.weight is None and row.kind in (None, *_LIKES)):
        return row._replace(kind=None) if row.kind else row
    kind = _KINDS.get(row.kind or "", row.kind or "event")
    weight = EVENT_WEIGHTS.get(kind) if row.weight is None else row.weight
    if weight is None:
        fix = f"Use {', '.join(EVENT_WEIGHTS)}, or add a weight column"
        raise InputError(file, row.line, f"{kind!r} is not a known event", fix)
    if not abs(weight) <= HEAVIEST:
        raise InputError(file, row.line, f"the weight {weight:g} is too large", "A like weighs 1")
    return row._replace(kind=kind, weight=weight)


def _on_scale(rows: list[RatingRow], scale: Scale, summary: ImportSummary) -> list[RatingRow]:
    low, high = scale
    stars = [row.rating for row in rows if row.rating is not None]
    outside = [row for row in rows if row.rating is not None and not low <= row.rating <= high]
    if len(outside) > max(1, MOST_OUTSIDE * len(stars)):
        cause = f"ratings run from {min(stars):g} to {max(stars):g}, but the scale is {low:g}-{high:g}"
        raise InputError(summary.file, outside[0].line, cause, "Give the file's scale with --scale")
    for row in outside:
        cause = f"the rating {row.rating:g} is outside the scale {low:g}-{high:g}"
        summary.skip(InputError(summary.file, row.line, cause))
    return [row for row in rows if row.rating is None or low <= row.rating <= high]


def _distinct(rows: list[RatingRow], scale: Scale) -> list[RatingRow]:
    """Keep the last word on each pair, and each event once."""
    kept: dict[tuple[str, str, str | None, datetime | None], RatingRow] = {}
    for row in rows:
        key = row.user, row.recipe, row.kind, row.time if row.kind else None
        old = kept.get(key)
        if not old or row.kind or supersedes(_rating(row, 0, 0, scale), _rating(old, 0, 0, scale)):
            kept[key] = row
    return list(kept.values())


def _stored(row: RatingRow, rater: int, key: int, scale: Scale) -> Rating | Event:
    if row.kind is None:
        return _rating(row, rater, key, scale)
    return Event(rater, key, row.kind, _naive(row.time) or NO_TIME, row.weight or 0)


def _rating(row: RatingRow, rater: int, key: int, scale: Scale) -> Rating:
    return Rating(rater, key, row.rating, *scale, _naive(row.time))


def _naive(time: datetime | None) -> datetime | None:
    return time and time.replace(tzinfo=None)
