"""Writing a report into a folder."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from platewise.evaluation.report.plots import lay_out
from platewise.evaluation.results import Report


def write_report(report: Report, folder: Path, name: str) -> None:
    """Write NAME.html, and each evaluation's figures and findings as CSV."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.html").write_text(render(report), encoding="utf-8")
    for result in report.results:
        _write_sheet(folder / f"{result.name}.csv", list(result.table.figures()))
        _write_sheet(folder / f"{result.name}-findings.csv", [one._asdict() for one in result.findings])


def render(report: Report) -> str:
    """Return a page that needs no other file and no script."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(report=report, lay_out=lay_out)


def _write_sheet(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
