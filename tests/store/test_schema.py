import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from platewise.app.installation import Installation
from platewise.errors import StorageError
from platewise.store.schema import stored_version
from platewise.store.tables import all_tables


def test_the_migrations_build_the_tables_that_the_code_declares(installation):
    options = {"include_name": lambda name, *_: not (name or "").startswith("recipe_search")}
    with installation.database.read() as db:
        assert compare_metadata(MigrationContext.configure(db, opts=options), all_tables()) == []


def test_a_database_from_a_newer_version_is_refused_and_left_untouched(installation):
    with installation.database.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(StorageError, match="newer platewise"):
        Installation()
    with installation.database.read() as db:
        assert stored_version(db) == "9999"


def test_a_file_that_is_no_database_is_named_and_left_untouched(cli, home):
    home.mkdir()
    (home / "platewise.sqlite").write_bytes(b"not a database" * 100)

    ran = cli("recipes")
    assert (ran.status, "not a database" in ran.err) == (1, True)
    assert (home / "platewise.sqlite").read_bytes() == b"not a database" * 100


def test_a_bad_database_address_is_refused_without_showing_its_password(cli, monkeypatch):
    monkeypatch.setenv("PLATEWISE_DATABASE_URL", "mysql://cook:sesame@localhost/x")
    ran = cli("recipes")
    assert (ran.status, "PostgreSQL" in ran.err, "sesame" in ran.err) == (1, True, False)
