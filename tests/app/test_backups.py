import io
import zipfile

import pytest
from PIL import Image

from platewise.app import cookbook, review
from platewise.app.backups import back_up, restore
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.errors import InputError, PlatewiseError
from platewise.recipes.recipe import Recipe


@pytest.fixture
def backup(kitchen, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(picture, "PNG")
    cookbook.add_recipe(kitchen, Recipe("Grød", ("100 g zorbles",)))
    cookbook.set_photo(kitchen, "grd", picture.getvalue())
    review.correct(kitchen, "zorbles", "oats")
    back_up(kitchen.installation, tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def tables(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "settings.jsonl"}


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_carries_everything_to_either_database(
    backup, kitchen, target, tmp_path, monkeypatch, request
):
    photo = cookbook.get_photo(kitchen, "grd")
    monkeypatch.delenv("PLATEWISE_DATABASE_URL", raising=False)
    if target == "postgresql":
        monkeypatch.setenv("PLATEWISE_DATABASE_URL", request.getfixturevalue("postgresql_url"))
    moved = Kitchen.default(Installation(tmp_path / "other"))
    restore(moved.installation, backup, replace=True)

    back_up(moved.installation, tmp_path / "again.zip")
    assert tables(tmp_path / "again.zip") == tables(backup)
    assert cookbook.get_photo(moved, "grd") == photo
    assert [card.allergens for card in cookbook.find_recipes(moved, "zorbles").recipes] == [["gluten"]]
    assert cookbook.add_recipe(moved, Recipe("Toast")).stored.key == 2


def test_restoring_over_data_must_be_asked_for_and_saves_it_first(backup, kitchen):
    cookbook.add_recipe(kitchen, Recipe("Toast"))
    running = Kitchen.default(Installation())
    assert len(running.catalog()) == 2
    with pytest.raises(PlatewiseError, match="--replace"):
        restore(kitchen.installation, backup)

    _, saved = restore(kitchen.installation, backup, replace=True)
    assert list(running.catalog().titles) == ["Grød"]
    restore(kitchen.installation, saved, replace=True)
    assert list(running.catalog().titles) == ["Grød", "Toast"]


@pytest.mark.parametrize(
    ("member", "content", "message"),
    [
        ("recipes.jsonl", b"", "damaged"),
        ("recipes.jsonl", b"[1, 2\n", "damaged"),
        ("platewise-backup.json", b'{"format": "9999", "rows": {}}', "newer platewise"),
        ("platewise-backup.json", b"[]", "not a platewise backup"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, kitchen, tmp_path, member, content, message):
    with zipfile.ZipFile(backup) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, content if name == member else good.read(name))

    with pytest.raises(InputError, match=message):
        restore(kitchen.installation, tmp_path / "bad.zip", replace=True)
    assert cookbook.find_recipes(kitchen, "zorbles").total == 1


def test_a_backup_is_private_and_overwrites_no_other_file(backup, kitchen, tmp_path):
    assert backup.stat().st_mode & 0o077 == 0
    (tmp_path / "letter.txt").write_text("Dear")
    with pytest.raises(PlatewiseError, match="not an earlier backup"):
        back_up(kitchen.installation, tmp_path / "letter.txt")


def test_the_commands_restore_into_a_new_home(cli, tmp_path, monkeypatch):
    cli("review", "fix", "zorbles", "oats")
    assert cli("backup", tmp_path / "all.zip").status == 0
    monkeypatch.setenv("PLATEWISE_HOME", str(tmp_path / "new"))

    assert cli("restore", tmp_path / "all.zip").status == 0
    assert [row["name"] for row in cli("review", "changes", "--json").rows] == ["zorble"]
