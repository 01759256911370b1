"""Where the marks of a plot go. The template draws them as SVG."""

from collections.abc import Iterable
from math import ceil, floor, isnan, log10
from typing import NamedTuple

from platewise.evaluation.intervals import Estimate
from platewise.evaluation.results import Plot

WIDTH = 500
_LINES_HEIGHT, _ROW_HEIGHT = 300, 24
_TOP, _RIGHT, _BOTTOM = 12, 22, 46
_LETTER_WIDTH = 6.6
_MOST_STEPS = 6


class Axis(NamedTuple):
    """Round values that span the data, between two places on the page."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def spanning(cls, values: Iterable[float], start: float, end: float) -> "Axis":
        known = [value for value in values if not isnan(value)]
        low, high = min(known, default=0), max(known, default=1)
        span = high - low if high - low > 1e-9 else abs(high) or 1
        unit = 10.0 ** floor(log10(span / _MOST_STEPS))
        step = next(unit * times for times in (1, 2, 5, 10, 20) if span / (unit * times) <= _MOST_STEPS)
        first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
        return cls([round(n * step, 12) for n in range(first - (first == last), last + 1)], start, end)

    def place(self, value: float) -> float:
        along = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + along * (self.end - self.start), 1)

    def labels(self, percent: bool = False) -> list[tuple[float, str]]:
        return [(self.place(tick), f"{tick * 100:g}%" if percent else f"{tick:g}") for tick in self.ticks]


class Mark(NamedTuple):
    x: float
    y: float
    #: The two ends of its interval: x1, y1, x2, y2.
    whisker: tuple[float, float, float, float] | None
    tip: str


class Layout(NamedTuple):
    width: int
    height: int
    #: Left, top, right and bottom.
    frame: tuple[float, float, float, float]
    x_labels: list[tuple[float, str]]
    y_labels: list[tuple[float, str]]
    #: For each series.
    marks: list[list[Mark]]


def lay_out(plot: Plot) -> Layout:
    known = [
        [
            (x, found)
            for x, found in one.points
            if not isnan(found.value) and (isinstance(x, str) or not isnan(x))
        ]
        for one in plot.series
    ]
    return (_dots if plot.x_title is None else _lines)(plot, known)


_Points = list[list[tuple[str | float, Estimate]]]


def _lines(plot: Plot, known: _Points) -> Layout:
    left, right, bottom = 66, WIDTH - _RIGHT, _LINES_HEIGHT - _BOTTOM
    across = Axis.spanning((float(x) for points in known for x, _ in points), left, right)
    up = Axis.spanning(_extent(known), bottom, _TOP)

    def mark(at: float, found: Estimate, name: str) -> Mark:
        x = across.place(at)
        whisker = None if isnan(found.low) else (x, up.place(found.low), x, up.place(found.high))
        return Mark(x, up.place(found.value), whisker, _tip(plot, f"{name} at {at:.3g}", found))

    named = zip(plot.series, known, strict=True)
    marks = [[mark(float(x), found, series.name) for x, found in points] for series, points in named]
    return Layout(WIDTH, _LINES_HEIGHT, (left, _TOP, right, bottom), across.labels(), up.labels(), marks)


def _dots(plot: Plot, known: _Points) -> Layout:
    names = list(dict.fromkeys(str(name) for series in plot.series for name, _ in series.points))
    height = max(_ROW_HEIGHT, (_LINES_HEIGHT - _TOP - _BOTTOM) // len(names))
    rows = {name: _TOP + (n + 0.5) * height for n, name in enumerate(names)}
    left, right = round(16 + _LETTER_WIDTH * max(map(len, names))), WIDTH - _RIGHT
    bottom = _TOP + len(names) * height
    across = Axis.spanning(_extent(known), left, right)

    def mark(name: str, found: Estimate) -> Mark:
        y = rows[name]
        whisker = None if isnan(found.low) else (across.place(found.low), y, across.place(found.high), y)
        return Mark(across.place(found.value), y, whisker, _tip(plot, name, found))

    marks = [[mark(str(name), found) for name, found in points] for points in known]
    x_labels, y_labels = across.labels("%" in plot.metric.style), [(y, name) for name, y in rows.items()]
    return Layout(WIDTH, bottom + _BOTTOM, (left, _TOP, right, bottom), x_labels, y_labels, marks)


def _extent(known: _Points) -> list[float]:
    return [end for points in known for _, found in points for end in (found.value, found.low, found.high)]


def _tip(plot: Plot, name: str, found: Estimate) -> str:
    interval = plot.metric.show_range(found)
    return f"{name}: {plot.metric.show(found.value)}" + (f" ({interval})" if interval else "")
