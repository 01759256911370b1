"""A real Dask scheduler and two workers on loopback give what the local pool gives."""

import os
import signal
from itertools import count

import pytest

from platewise.app import catalogs, executors, planning, taste
from platewise.app.executors import cluster_executor, map_in_order
from platewise.app.importing import import_path
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError
from platewise.evaluation import ranking
from platewise.evaluation.lists import Lister
from platewise.taste.hybrid import Hybrid
from platewise.taste.svd import Svd

distributed = pytest.importorskip("distributed", reason="the `cluster` extra is not installed")


@pytest.fixture
def cluster():
    """One for each test, so that none counts on a killed worker coming back."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


@pytest.fixture
def death(tmp_path, monkeypatch):
    """The worker that does a command's second task is killed before it can answer, and leaves this file."""
    marker, numbers, submit = tmp_path / "killed", count(1), executors._Cluster.submit

    def fatal(function, *arguments):
        result = function(*arguments)
        if not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    def submit_one_fatal(executor, *call):
        return submit(executor, fatal, *call) if next(numbers) == 2 else submit(executor, *call)

    monkeypatch.setattr(executors._Cluster, "submit", submit_one_fatal)
    return marker


def test_an_import_survives_the_death_of_a_worker(cluster, death, dinners_file, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogs, "CHUNK", 20)
    here, there = (Kitchen.default(Installation(tmp_path / name, empty=True)) for name in ("here", "there"))
    import_path(here, dinners_file)
    with cluster_executor(cluster.scheduler_address) as executor:
        import_path(there, dinners_file, executor=executor)

    assert death.exists()
    local, remote = (next(k.installation.derived.glob("*.columns")).read_bytes() for k in (here, there))
    assert local == remote


@pytest.mark.parametrize(
    "command",
    [
        ("recommend", "--users", "users.txt"),
        ("plan", "--users", "users.txt", "--start", "2031-03-03"),
        ("evaluate", "ranking", "--effort", 0.01),
    ],
    ids=lambda command: command[0],
)
def test_batch_commands_give_the_same_output_though_a_worker_dies(
    command, cluster, death, cli, dinners_file, ratings_file, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(taste, "BATCH_USERS", 2)
    monkeypatch.setattr(ranking, "LISTERS", [Lister(Hybrid), Lister(Svd), *ranking.BASELINES])
    monkeypatch.setattr(planning, "_USERS_A_TASK", 2)
    (tmp_path / "users.txt").write_text("1\n2\n3\n4\n5\n6\nnewcomer\n")
    for setup in ("init", "--empty"), ("import", dinners_file), ("import-ratings", ratings_file):
        assert cli(*setup).status == 0

    remote = cli(*command, "--json", "--cluster", cluster.scheduler_address).rows

    assert death.exists()
    assert len(remote) >= 7 and remote == cli(*command, "--json").rows


def test_a_cluster_with_no_workers_says_that_it_waits(caplog):
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as empty,
        cluster_executor(empty.scheduler_address),
    ):
        assert "has no workers yet" in caplog.text


def test_work_that_kills_every_worker_ends_in_a_message(cluster, monkeypatch):
    monkeypatch.setattr(cluster.scheduler, "allowed_failures", 0)

    with (
        pytest.raises(PlatewiseError, match="Check their memory"),
        cluster_executor(cluster.scheduler_address) as executor,
    ):
        list(map_in_order(executor, signal.raise_signal, [(signal.SIGKILL,)]))
