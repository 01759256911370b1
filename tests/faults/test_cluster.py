"""A real Dask scheduler and two workers on loopback give what the local pool gives."""

import os
import signal

import pytest

from platewise.app import catalogs
from platewise.app.executors import cluster_executor
from platewise.app.importing import import_path
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen

distributed = pytest.importorskip("distributed", reason="the `cluster` extra is not installed")


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


def test_an_import_survives_the_death_of_a_worker(cluster, dinners_file, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogs, "CHUNK", 5)
    with distributed.Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill_midway(doing, done, _total):
        if doing == "Analysing recipes" and done >= 50 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    here, there = (Kitchen.default(Installation(tmp_path / name, empty=True)) for name in ("here", "there"))
    import_path(here, dinners_file)
    with cluster_executor(cluster.scheduler_address) as executor:
        import_path(there, dinners_file, executor=executor, progress=kill_midway)

    assert not victims
    local, remote = (next(k.installation.derived.glob("*.columns")).read_bytes() for k in (here, there))
    assert local == remote


def test_batch_commands_give_the_same_output(cluster, cli, dinners_file, ratings_file, tmp_path):
    on_cluster = "--cluster", cluster.scheduler_address
    for command in (
        ("init", "--empty"),
        ("import", dinners_file, *on_cluster),
        ("import-ratings", ratings_file),
        ("train",),
    ):
        assert cli(*command).status == 0
    (tmp_path / "users.txt").write_text("1\n2\n3\nnewcomer\n")

    for command in "recommend", "plan":
        arguments = command, "--users", tmp_path / "users.txt", "--json"
        rows = cli(*arguments).rows
        assert len(rows) == 4
        assert cli(*arguments, *on_cluster).rows == rows
