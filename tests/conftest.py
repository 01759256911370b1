"""Real installations for tests, on SQLite and, where a server is named, on PostgreSQL too."""

import os
import uuid
from typing import NamedTuple

import orjson
import pytest
from sqlalchemy import create_engine, insert, make_url

from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.cli import main
from platewise.store.tables.households import households


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real home."""
    monkeypatch.setenv("PLATEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PLATEWISE_DATABASE_URL", raising=False)
    return tmp_path / "home"


@pytest.fixture
def postgresql_url():
    server = os.environ.get("PLATEWISE_TEST_POSTGRESQL")
    if not server:
        pytest.skip("PLATEWISE_TEST_POSTGRESQL names no server")
    url, name = make_url(server).set(drivername="postgresql+psycopg"), f"test_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
    yield url.set(database=name).render_as_string(hide_password=False)
    with engine.connect() as db:
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, home, monkeypatch):
    """Points every installation that the test opens, in this process or another, at one new database."""
    if request.param == "postgresql":
        monkeypatch.setenv("PLATEWISE_DATABASE_URL", request.getfixturevalue("postgresql_url"))
    return request.param


@pytest.fixture
def installation(database):
    """With no recipes."""
    opened = Installation(empty=True)
    yield opened
    opened.close()


@pytest.fixture
def kitchen(installation):
    return Kitchen.default(installation)


@pytest.fixture
def neighbour(installation):
    """A second household of the same installation."""
    with installation.database.write() as db:
        return Kitchen(
            installation, db.scalar(insert(households).values(name="Next door").returning(households.c.id))
        )


@pytest.fixture
def starter_kitchen(database):
    """A new installation as users get it, with the starter cookbook."""
    opened = Installation()
    yield Kitchen.default(opened)
    opened.close()


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [orjson.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("recipes", "--json").rows`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold a time stamp, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
