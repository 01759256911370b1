import gzip
import tracemalloc

import orjson
import pytest

from platewise.errors import InputError
from platewise.formats import limits
from platewise.formats.reading import read_path
from tests.formats.samples import dish, only, picture, read, workbook, zipped


def test_a_folder_of_mixed_formats_is_read_and_one_bad_file_does_not_stop_it(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.cook").write_text("Boil @eggs{2}.")
    (tmp_path / "a.jpg").write_bytes(picture())
    (tmp_path / "b.json").write_text('{"name": ')
    (tmp_path / "more/c.zip").write_bytes(
        zipped({"c.xlsx": workbook([["Title", "Ingredients"], ["C", "1 egg"]])})
    )

    first, bad, last = read_path(tmp_path)

    assert (first.recipe.title, first.photo, last.recipe.title) == ("a", picture(), "C")
    assert bad.file.endswith("b.json")


@pytest.mark.parametrize("way", ["../private.jpg", "absolute", "link.jpg"])
@pytest.mark.parametrize("given", ["", "soup.json", "soup.zip"])
def test_a_recipe_cannot_take_a_file_from_outside_its_folder(tmp_path, way, given):
    (tmp_path / "private.jpg").write_bytes(picture())
    folder = tmp_path / "recipes"
    folder.mkdir()
    (folder / "link.jpg").symlink_to(tmp_path / "private.jpg")
    recipe = dish(image=str(tmp_path / "private.jpg") if way == "absolute" else way)
    (folder / "soup.json").write_bytes(orjson.dumps(recipe))
    (folder / "soup.zip").write_bytes(zipped({"soup.json": recipe}))

    assert {imported.photo for imported in read_path(folder / given)} == {None}


def test_nothing_in_an_archive_is_written_to_disk(tmp_path):
    archive = tmp_path / "inner" / "a.zip"
    archive.parent.mkdir()
    archive.write_bytes(zipped({"../escaped.json": dish()}))

    assert len(list(read_path(archive))) == 1
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "inner"]


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.zip": zipped({"a.jsonl": data})})])
def test_a_file_that_unpacks_out_of_all_proportion_is_refused(monkeypatch, pack):
    monkeypatch.setattr(limits, "UNPACK_ALLOWANCE", 1000)

    with pytest.raises(InputError, match="unpacks to more than"):
        read(pack(b" " * 3_000_000))


def test_archives_nested_too_deeply_are_refused():
    data = orjson.dumps(dish())
    for _ in range(limits.NESTING):
        data = zipped({"a": data})

    assert only(data).recipe.title == "Pea soup"
    with pytest.raises(InputError, match="nested more than"):
        read(zipped({"a": data}))


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("FILE_BYTES", dish(), "over the limit"),
        ("MEMBERS", zipped({"a": dish(), "b": dish(), "c": dish()}), "more than 2 files"),
        ("RECIPE_LINES", dish(recipeIngredient=["a", "b", "c"]), "ingredients or steps"),
    ],
    ids=["file", "members", "lines"],
)
def test_input_over_a_limit_is_refused(monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 2)

    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "[" * 5000,
        "[" * 1020 + "]" * 1020,
        "---\na: &a [x]\nb: [*a]\n---",
        "---\na: " + "[" * 50 + "]" * 50 + "\n---",
    ],
    ids=range(4),
)
def test_deep_or_self_repeating_documents_are_refused(content):
    with pytest.raises(InputError, match=r"nested|depth"):
        read(content)


def test_a_photo_that_is_too_large_or_is_no_picture_is_left_behind(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 100)

    for photo, reason in (picture(), "photos over"), (b"text", "could not be read"):
        imported = only(zipped({"recipe.json": dish(), "full.jpg": photo}))
        assert imported.photo is None
        assert reason in imported.left_behind[0]


@pytest.mark.parametrize(
    ("header", "line"),
    [(b"", orjson.dumps(dish())), (b"title,ingredients\n", b"Soup," + b"pea " * 20)],
    ids=["jsonl", "csv"],
)
def test_line_based_files_are_read_in_flat_memory(tmp_path, header, line):
    def peak(count):
        (tmp_path / "many").write_bytes(header + (line + b"\n") * count)
        tracemalloc.start()
        assert sum(1 for _ in read_path(tmp_path / "many")) == count
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) * 1.2 > peak(6000)
