"""Where commands write: results to standard output, messages and progress to standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import orjson

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """Return people's text without the characters that a terminal would obey."""
    return _CONTROL.sub("", str(text))


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so text stays text. Use `style=` or `rich.text.Text` for colour."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str) -> None:
    print(printable(text))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(rows: Iterable[Any]) -> None:
    """One line for each dict or dataclass. NaN becomes null."""
    sys.stdout.flush()
    for row in rows:
        sys.stdout.buffer.write(
            orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)
        )
    sys.stdout.buffer.flush()


def table(headers: Iterable[str], rows: Iterable[Iterable[object]], *, right: Iterable[str] = ()) -> "Table":
    """A plain table. `None` shows as "?", and the columns named in `right` are aligned for numbers."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    numeric = set(right)
    for header in headers:
        result.add_column(header, justify="right" if header in numeric else "left", overflow="fold")
    for row in rows:
        result.add_row(*(c if isinstance(c, Text) else Text("?" if c is None else printable(c)) for c in row))
    return result


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Yield an `app.progress.Progress` that draws on a terminal, and is silent elsewhere."""
    if not sys.stderr.isatty():
        yield lambda _doing, _done, _total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
