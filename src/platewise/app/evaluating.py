"""Running the papers' evaluations on the recipes and ratings that a household can see."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

from platewise.app.executors import local_pool, map_in_order
from platewise.app.kitchen import Kitchen
from platewise.app.people import merged
from platewise.app.progress import Progress, no_progress
from platewise.errors import PlatewiseError
from platewise.evaluation import accuracy, agreement, bundles, ranking, reranking
from platewise.evaluation.report.files import write_report
from platewise.evaluation.results import Report, Result, TooLittleDataError
from platewise.evaluation.splits import Split, before_and_after
from platewise.evaluation.study import Study
from platewise.store.ratings import NO_TIME, Event, Rating, RatingRepository
from platewise.taste.history import Ratings

T = TypeVar("T")

EVALUATIONS: dict[str, Callable[[Study], Result]] = {
    "ratings": accuracy.evaluate,
    "bundles": bundles.evaluate,
    "health": agreement.evaluate,
    "reranking": reranking.evaluate,
    "ranking": ranking.evaluate,
}
ALL = "all"
MOST_EFFORT = 1000
#: A split by time tests on this share of the dated rows, the latest.
LATEST_SHARE = 0.2


def evaluate(
    kitchen: Kitchen,
    name: str = ALL,
    *,
    output: Path | None = None,
    seed: int = 0,
    effort: float = 1,
    all_recipes: bool = False,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Run one evaluation, or all that the data allows, and write NAME.html and CSV files into `output`.

    Without an executor the work runs in a local pool. Saved models are neither used nor changed.
    """
    if name != ALL and name not in EVALUATIONS:
        raise PlatewiseError(f"{name!r} is not an evaluation. Choose from {', '.join([*EVALUATIONS, ALL])}.")
    if not 0 < effort <= MOST_EFFORT:
        raise PlatewiseError(f"The effort is {effort:g}. Give a number above 0, up to {MOST_EFFORT}.")
    if seed < 0:
        raise PlatewiseError("The seed cannot be negative.")
    if output is not None:
        _check_folder(output)
    progress("Reading ratings", 0, None)
    catalog, (ratings, by_time) = kitchen.catalog(), _read_ratings(kitchen)

    with ExitStack() as stack:
        pool = executor or stack.enter_context(local_pool())

        def run(doing: str, function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> list[T]:
            results: list[T] = []
            progress(doing, 0, len(calls))
            for result in map_in_order(pool, function, calls):
                results.append(result)
                progress(doing, len(results), len(calls))
            return results

        study = Study(catalog, ratings, run, seed, effort, all_recipes, by_time)
        report = Report(study.describe(), seed, effort)
        for one in EVALUATIONS if name == ALL else [name]:
            try:
                report.results.append(EVALUATIONS[one](study))
            except TooLittleDataError as error:
                report.skipped[one] = str(error)

    if not report.results:
        raise TooLittleDataError("\n".join(report.excuses()))
    if output is not None:
        write_report(report, output, name)
    return report


def _check_folder(folder: Path) -> None:
    """Fail before the work, not after it."""
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise PlatewiseError(f"{nearest} is a file. Name a folder for the report.")
    TemporaryFile(dir=nearest).close()


def _read_ratings(kitchen: Kitchen) -> tuple[Ratings, tuple[Split, str] | None]:
    with kitchen.read() as db:
        repository = RatingRepository(db, kitchen.household_id)
        ratings, events = repository.ratings(), repository.events()
    return merged(ratings, events), split_by_time(ratings, events)


def split_by_time(ratings: Sequence[Rating], events: Sequence[Event]) -> tuple[Split, str] | None:
    """Cut everybody's rows at one moment, if most have times. Undated rows count as earlier."""
    times = sorted(at for rows in (ratings, events) for row in rows if (at := row.at or NO_TIME) != NO_TIME)
    if 2 * len(times) <= len(ratings) + len(events):
        return None
    moment = times[int(len(times) * (1 - LATEST_SHARE))]
    # Each side is merged by itself, or later events would add weight to earlier ones.
    earlier, later = (
        merged(
            [rating for rating in ratings if ((rating.at or NO_TIME) >= moment) == late],
            [event for event in events if (event.at >= moment) == late],
        )
        for late in (False, True)
    )
    return before_and_after(earlier, later), f"{moment:%Y-%m-%d %H:%M}"
