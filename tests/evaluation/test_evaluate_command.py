"""`platewise evaluate`, in a local pool and on a real Dask cluster."""

import csv
import re
from xml.etree import ElementTree

import pytest

from platewise.app import evaluating
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.rating_imports import import_ratings
from platewise.cli.evaluating import Name
from platewise.evaluation.intervals import Estimate
from platewise.evaluation.report.plots import Axis, lay_out
from platewise.evaluation.results import Metric, Plot, Series


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory, catalog, crowd_rows):
    """A home with dated ratings by six people, and the report of all evaluations from the local pool."""
    folder = tmp_path_factory.mktemp("evaluated")
    rows = (
        f"{who},{catalog.ids[key - 1]},{stars},2026-03-{1 + n * 7 % 15:02}\n"
        for n, (who, key, stars) in enumerate(crowd_rows[: 6 * 15])
    )
    (folder / "ratings.csv").write_text("user_id,recipe_id,rating,time\n" + "".join(rows))
    installation, steps = Installation(folder / "home"), []
    kitchen = Kitchen.default(installation)
    import_ratings(kitchen, folder / "ratings.csv")
    report = evaluating.evaluate(
        kitchen, output=folder / "report", effort=0.01, progress=lambda *step: steps.append(step)
    )
    installation.close()
    return folder, report, steps


@pytest.fixture
def evaluate(cli, evaluated, monkeypatch, tmp_path):
    monkeypatch.setenv("PLATEWISE_HOME", str(evaluated[0] / "home"))
    return lambda *arguments: cli("evaluate", *arguments, "--effort", 0.01, "-o", tmp_path / "report")


def files(folder):
    return {path.name: path.read_bytes() for path in (folder / "report").iterdir()}


def test_a_cluster_gives_the_same_figures_and_files_as_the_local_pool(evaluate, evaluated, tmp_path):
    distributed = pytest.importorskip("distributed", reason="the `cluster` extra is not installed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}

    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        rows = evaluate("all", "--json", "--cluster", cluster.scheduler_address).rows
        assert cluster.scheduler.n_tasks > 50

    assert rows == list(evaluated[1].records())
    assert files(tmp_path) == files(evaluated[0])


def test_every_evaluation_has_baselines_intervals_and_progress(evaluated):
    _, report, steps = evaluated

    assert [*(result.name for result in report.results), "all"] == list(Name)
    for result in report.results:
        assert any(row.baseline for row in result.table.rows)
        assert all(f["low"] <= f["value"] <= f["high"] for f in result.table.figures() if f["n"] > 1)
    assert ("Building bundles", 5, 5) in steps


def test_dated_ratings_are_ranked_on_a_split_by_time(evaluated):
    assert "models learn from before 2026-03-13 00:00" in evaluated[1].results[-1].method[0]


def test_the_csv_files_hold_the_same_figures(evaluated):
    folder, report, _ = evaluated

    for result in report.results:
        with (folder / "report" / f"{result.name}.csv").open(encoding="utf-8-sig") as file:
            values = [float(row["value"]) if row["value"] else None for row in csv.DictReader(file)]
        assert values == [figure["value"] for figure in result.table.figures()]


def test_the_page_needs_no_other_file_and_draws_every_plot(evaluated):
    folder, report, _ = evaluated

    page = (folder / "report" / "all.html").read_text(encoding="utf-8")

    assert not re.search(r"<script|<link|src=|url\(|https?:|\bnan\b", page)
    plots = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL)]
    assert len(plots) == sum(len(result.plots) for result in report.results)
    assert all(plot.findall("g/circle") for plot in plots)
    assert page.count("<table>") == 5 and "paper 0.7238" in page


def test_one_evaluation_gives_what_it_gives_among_all_and_another_seed_differs(evaluate, evaluated):
    among_all = [row for row in evaluated[1].records() if row["evaluation"] == "health"]

    assert evaluate("health", "--json").rows == among_all
    assert evaluate("health", "--json", "--seed", 1).rows != among_all


def test_without_ratings_all_runs_what_it_can_and_says_what_it_cannot(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    ran = cli("evaluate", "all")

    assert ran.status == 0
    assert re.search(r"all +WHO +FSA +[+-]0\.\d{3}±0\.\d{3}", ran.out)
    assert ran.err.count("has too little data") == 4
    assert "import-ratings" in (tmp_path / "platewise-evaluation" / "all.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["ranking"], 1, "The ranking evaluation has too little data. It needs at least 5 people"),
        (["all"], 1, "10 recipes whose nutrients are known"),
        (["tastiness"], 2, "tastiness"),
        (["all", "--effort", "0"], 1, "Give a number above 0"),
        (["all", "--effort", "nan"], 1, "Give a number above 0"),
        (["all", "-o", "taken/report"], 1, "taken is a file"),
    ],
)
def test_an_impossible_request_is_explained_and_writes_nothing(
    cli, tmp_path, monkeypatch, arguments, status, said
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    cli("init", "--empty")

    ran = cli("evaluate", *arguments)

    assert (ran.status, ran.out) == (status, "")
    assert said in ran.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "taken"]


@pytest.mark.parametrize(
    "values", [[], [0], [0.3, 0.3], [-0.104, 0.743], [0.0001, 0.0154], [5, 80], [float("nan")]]
)
def test_an_axis_spans_its_values_in_a_few_round_steps(values):
    axis = Axis.spanning(values, 0, 100)

    assert 2 <= len(axis.ticks) <= 8
    assert all(0 <= axis.place(value) <= 100 for value in values if value == value)


def test_a_plot_leaves_out_unknown_figures_and_draws_larger_ones_higher():
    points = [(1, Estimate(0.2, 0.1, 0.3)), (2, Estimate()), (3, Estimate(0.6))]

    ((first, last),) = lay_out(Plot("", Metric("m", "M"), [Series("line", points)], "x")).marks

    assert first.x < last.x and first.y > last.y
    assert first.whisker[1] > first.y > first.whisker[3] and last.whisker is None
