"""A full disk, damaged files and a database server that goes away."""

import sqlite3
from contextlib import closing

import pytest

from platewise.app import cookbook
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.errors import StorageError
from platewise.recipes.recipe import Recipe
from scripts.postgresql import find_programs, throwaway_server


def disk_full_at(size):
    """No file may grow past this size, which is what a process sees of a full disk."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@pytest.mark.parametrize("room", [40_000, 150_000], ids=["while reading", "while storing"])
def test_an_import_onto_a_full_disk_says_so_and_loses_nothing(cli, run_apart, dinners_file, room):
    cli("init", "--empty")
    cli("review", "fix", "zorbles", "potato")

    failed = run_apart("import", dinners_file, before=disk_full_at(room))
    assert (failed.returncode, "Traceback" in failed.stderr, failed.stdout) == (1, False, "")
    assert cli("recipes", "--json").rows == []
    assert len(cli("review", "changes", "--json").rows) == 1
    assert cli("import", dinners_file, "--json").rows[0]["added"] == 300


def test_a_week_is_planned_even_if_the_catalogue_cannot_be_saved(run_apart, home):
    Installation().close()
    planned = run_apart("plan", "--json", before=disk_full_at(40_000))

    assert planned.returncode == 0, planned.stderr
    assert [path for path in home.glob("derived/*/*") if path.stat().st_size] == []


def test_a_backup_onto_a_full_disk_keeps_the_earlier_one(cli, run_apart, tmp_path):
    cli("backup", tmp_path / "saved.zip")
    earlier = (tmp_path / "saved.zip").read_bytes()

    failed = run_apart("backup", tmp_path / "saved.zip", before=disk_full_at(40_000))
    assert (failed.returncode, "could not be written" in failed.stderr) == (1, True)
    assert (tmp_path / "saved.zip").read_bytes() == earlier


def test_every_derived_file_is_rebuilt_to_the_same_answer(database, cli, home, dinners_file, ratings_file):
    for command in ("import", dinners_file), ("import-ratings", ratings_file), ("train",):
        assert cli(*command).status == 0
    before = cli("plan", "--user", 1, "--json").rows
    files = list(home.glob("derived/*/*.columns"))
    assert len(files) >= 3
    for path in files:
        data = path.read_bytes()
        path.unlink()
        path.write_bytes(data[: len(data) // 2])

    assert cli("plan", "--user", 1, "--json").rows == before


def test_doctor_finds_a_broken_search_index_and_mends_it(cli, home):
    assert cli("doctor").status == 0
    with closing(sqlite3.connect(home / "platewise.sqlite")) as db, db:
        db.execute("INSERT INTO recipe_search(recipe_search) VALUES ('delete-all')")

    examined = cli("doctor")
    assert (examined.status, "FAULT search index" in examined.out) == (1, True)
    assert cli("doctor", "--rebuild").status == 0
    assert cli("recipes", "search", "lentil", "--json").rows


@pytest.mark.skipif(find_programs() is None, reason="PostgreSQL is not installed")
def test_a_postgresql_crash_is_a_clear_error_and_work_goes_on_after_it(monkeypatch):
    with throwaway_server() as server:
        monkeypatch.setenv("PLATEWISE_DATABASE_URL", server.url)
        kitchen = Kitchen.default(Installation(empty=True))
        cookbook.add_recipe(kitchen, Recipe("Before"))

        server.crash()
        try:
            with pytest.raises(StorageError, match="cannot be used"):
                cookbook.add_recipe(kitchen, Recipe("During"))
        finally:
            server.start()
        cookbook.add_recipe(kitchen, Recipe("After"))
        assert list(kitchen.catalog().titles) == ["Before", "After"]
        kitchen.installation.close()
