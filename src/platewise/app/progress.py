"""How long work tells an interface where it has got to."""

from collections.abc import Callable

#: Called with what is being done, how many are done, and the total where it is known.
Progress = Callable[[str, int, int | None], None]


def no_progress(_doing: str, _done: int, _total: int | None) -> None:
    return
