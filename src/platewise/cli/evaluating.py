"""The command that runs the papers' evaluations."""

from enum import StrEnum
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platewise.cli.options import Cluster, Json, Seed, open_kitchen
from platewise.cli.output import console, note, print_json, progress_bar, table

if TYPE_CHECKING:
    from platewise.evaluation.intervals import Estimate
    from platewise.evaluation.results import Metric, Result

commands = typer.Typer()

_COLOURS = {"holds": "green", "does not hold": "red", "undecided": "yellow"}
#: On a narrower terminal the columns close up, so that no number is folded.
_ROOMY = 100


class Name(StrEnum):
    ratings = "ratings"
    bundles = "bundles"
    health = "health"
    reranking = "reranking"
    ranking = "ranking"
    all = "all"


@commands.command()
def evaluate(
    name: Annotated[Name, typer.Argument(case_sensitive=False, help="Which evaluation.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="For NAME.html and the CSV files.")
    ] = Path("platewise-evaluation"),
    effort: Annotated[float, typer.Option(metavar="X", help="Test X times as many people.")] = 1,
    all_recipes: Annotated[
        bool, typer.Option("--all-recipes", help="Recommend from recipes that nobody has rated, too.")
    ] = False,
    seed: Seed = 0,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Measure the models on your recipes and ratings, beside baselines and the papers' figures."""
    from platewise.app import evaluating
    from platewise.app.executors import cluster_executor

    with cluster_executor(cluster) as executor, progress_bar() as progress:
        report = evaluating.evaluate(
            open_kitchen(),
            name.value,
            output=output,
            seed=seed,
            effort=effort,
            all_recipes=all_recipes,
            executor=executor,
            progress=progress,
        )
    if json:
        print_json(report.records())
    else:
        console().print(f"{report.data} ± is the wider side of a 95% confidence interval.")
        for result in report.results:
            _show(result)
    for excuse in report.excuses():
        note(excuse)
    note(f"The report is {output / name.value}.html, with the CSV files beside it.")


def _show(result: "Result") -> None:
    from rich.text import Text

    out, figures = console(), result.table
    out.print(f"\n{result.title}", style="bold")
    out.print(" ".join(result.method), "", sep="\n", style="dim")
    titles = [metric.title for metric in figures.metrics]
    rows = (
        [
            *("" if label is None else label for label in row.labels),
            *(_cell(metric, row.estimates.get(metric.name)) for metric in figures.metrics),
        ]
        for row in figures.rows
    )
    headers = [label if label == "k" else label.capitalize() for label in figures.labels]
    shown = table([*headers, *titles], rows, right=titles)
    if out.width < _ROOMY:
        shown.padding = 0
    out.print(shown, "")
    for one in result.findings:
        verdict = f"{one.verdict.capitalize()}: ", _COLOURS[one.verdict]
        out.print(Text.assemble(verdict, f"{one.claim}. ", (f"{one.evidence}.", "dim")))


def _cell(metric: "Metric", found: "Estimate | None") -> str:
    if found is None:
        return ""
    margin = max(found.high - found.value, found.value - found.low)
    return metric.show(found.value) + ("" if isnan(margin) else f"±{metric.show(margin).strip('+%')}")
