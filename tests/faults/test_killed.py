"""kill -9 at the worst moment: nothing acknowledged is lost, and nothing half-written is served."""

import signal

import pytest

from platewise.app.installation import database_url
from platewise.store.database import Database
from platewise.store.schema import stored_version

KILL = "import os, signal\ndef kill(*_): os.kill(os.getpid(), signal.SIGKILL)\n"


def after_statement(start, count=1):
    return f"""{KILL}
import itertools, sqlalchemy
seen = itertools.count(1)
@sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
def watch(connection, cursor, statement, *_):
    if statement.strip().startswith({start!r}) and next(seen) == {count}: kill()
"""


#: A derived file is synced just before it is moved into place.
WHILE_PUBLISHING = f"{KILL}os.fsync = kill"
SMALL_BATCHES = "import platewise.app.importing as importing; importing.BATCH_RECIPES = 100\n"


@pytest.mark.parametrize(
    ("moment", "kept"),
    [(SMALL_BATCHES + after_statement("INSERT INTO recipes", 2), 100), (WHILE_PUBLISHING, 300)],
    ids=["storing", "publishing"],
)
def test_a_killed_import_keeps_whole_recipes_and_can_be_finished(
    database, cli, run_apart, dinners_file, moment, kept
):
    cli("init", "--empty")
    assert run_apart("import", dinners_file, before=moment).returncode == -signal.SIGKILL

    assert [card["ingredient_count"] for card in cli("recipes", "--json").rows] == [4] * kept
    (summary,) = cli("import", dinners_file, "--json").rows
    assert (summary["unchanged"], summary["added"]) == (kept, 300 - kept)
    assert cli("doctor").status == 0


def test_killed_training_leaves_the_last_model_in_use(database, cli, run_apart, dinners_file, ratings_file):
    for command in (
        ("init", "--empty"),
        ("import", dinners_file),
        ("import-ratings", ratings_file),
        ("train",),
    ):
        assert cli(*command).status == 0
    before = cli("recommend", "--user", 1, "--json").rows

    assert run_apart("train", "--seed", 7, before=WHILE_PUBLISHING).returncode == -signal.SIGKILL
    assert cli("recommend", "--user", 1, "--json").rows == before
    assert cli("train").status == 0


def test_a_killed_migration_leaves_no_trace(database, cli, run_apart, home):
    assert run_apart("init", before=after_statement("CREATE TABLE", 5)).returncode == -signal.SIGKILL
    with Database(database_url(home)).read() as db:
        assert stored_version(db) is None

    assert len(cli("recipes", "--json").rows) >= 200


def test_a_killed_first_start_still_gets_its_cookbook(database, cli, run_apart):
    assert run_apart("init", before=after_statement("INSERT INTO recipes")).returncode == -signal.SIGKILL
    assert len(cli("recipes", "--json").rows) >= 200


def test_a_killed_save_leaves_the_saved_week_as_it_was(database, cli, run_apart):
    (saved,) = cli("plan", "--save", "--json").rows
    killed = run_apart("plan", "--save", "--diet", "vegan", before=after_statement("INSERT INTO meals"))

    assert killed.returncode == -signal.SIGKILL
    (found,) = cli("week", "--json").rows
    assert [day["recipe_id"] for day in found["days"]] == [day["recipe_id"] for day in saved["days"]]
