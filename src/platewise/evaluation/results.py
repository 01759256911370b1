"""What an evaluation finds, in the one form that the terminal, JSON, CSV and the report all read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Any, Literal, NamedTuple, Self

from platewise.errors import PlatewiseError
from platewise.evaluation.intervals import Estimate

Label = str | int | None
Verdict = Literal["holds", "does not hold", "undecided"]

NIELSEN, NEZIS, BASELINE = "Nielsen et al.", "Nezis et al.", "Against a baseline"


class TooLittleDataError(PlatewiseError):
    """The message says what an evaluation needs, and what there is."""


class Metric(NamedTuple):
    #: In JSON and CSV.
    name: str
    title: str
    #: For `format`.
    style: str = ".4f"

    def show(self, value: float) -> str:
        return "?" if isnan(value) else format(value, self.style)

    def show_range(self, estimate: Estimate) -> str:
        return "" if isnan(estimate.low) else f"{self.show(estimate.low)} to {self.show(estimate.high)}"


class Row(NamedTuple):
    labels: tuple[Label, ...]
    #: Both by `Metric.name`.
    estimates: Mapping[str, Estimate]
    paper: Mapping[str, float] = {}
    baseline: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    labels: tuple[str, ...]
    metrics: tuple[Metric, ...]
    rows: Sequence[Row]

    def row(self, *labels: Label) -> Row:
        return next(row for row in self.rows if row.labels == labels)

    def figures(self) -> Iterator[dict[str, Any]]:
        """Yield one flat record for each figure. `None` is unknown."""
        for row in self.rows:
            for name, (value, low, high, n) in row.estimates.items():
                numbers = {"value": value, "low": low, "high": high}
                yield {
                    **dict(zip(self.labels, row.labels, strict=True)),
                    "metric": name,
                    **{key: None if isnan(number) else round(number, 6) for key, number in numbers.items()},
                    "n": n,
                    "paper": row.paper.get(name),
                }


class Series(NamedTuple):
    name: str
    #: A name or an x value, and the figure there.
    points: Sequence[tuple[str | float, Estimate]]
    baseline: bool = False


class Plot(NamedTuple):
    """With an `x_title`, lines over a numeric axis. Without one, a row of dots for each name."""

    title: str
    metric: Metric
    series: Sequence[Series]
    x_title: str | None = None


class Finding(NamedTuple):
    source: str
    claim: str
    verdict: Verdict
    evidence: str

    @classmethod
    def above_zero(cls, source: str, claim: str, metric: Metric, estimate: Estimate) -> Self:
        """Judge a claim that is true if the figure is positive."""
        return cls.judged(source, claim, metric, estimate, holds=estimate.low > 0, fails=estimate.high < 0)

    @classmethod
    def judged(
        cls, source: str, claim: str, metric: Metric, estimate: Estimate, *, holds: bool, fails: bool
    ) -> Self:
        verdict: Verdict = "holds" if holds else "does not hold" if fails else "undecided"
        interval = metric.show_range(estimate) or "too few people for an interval"
        return cls(source, claim, verdict, f"{metric.title}: {metric.show(estimate.value)} ({interval})")


@dataclass(frozen=True)
class Result:
    name: str
    title: str
    #: Paragraphs on how it was measured, and on whom.
    method: Sequence[str]
    table: Table
    plots: Sequence[Plot]
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Report:
    #: What was evaluated, in a sentence or two.
    data: str
    seed: int
    effort: float
    results: list[Result] = field(default_factory=list)
    #: Why each of the other evaluations could not run, by its name.
    skipped: dict[str, str] = field(default_factory=dict)

    def excuses(self) -> list[str]:
        return [f"The {name} evaluation has too little data. {why}" for name, why in self.skipped.items()]

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield the lines of `platewise evaluate --json`."""
        for result in self.results:
            own = {"evaluation": result.name}
            yield own | {"kind": "method", "text": " ".join([self.data, *result.method])}
            yield from (own | {"kind": "figure"} | figure for figure in result.table.figures())
            yield from (own | {"kind": "finding"} | finding._asdict() for finding in result.findings)
        for name, reason in self.skipped.items():
            yield {"evaluation": name, "kind": "skipped", "text": reason}
