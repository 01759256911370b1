import pytest

from platewise.app import cookbook, ratings
from platewise.app.importing import import_path, import_records
from platewise.formats.reading import read_path
from platewise.recipes.recipe import ImportedRecipe, Recipe
from tests.formats.samples import picture

SOUP, PIE = Recipe("Soup", ("300 g peas",), ("Boil.",)), Recipe("Pie", ("2 leeks",), ("Bake.",))


def titles(path):
    return sorted(imported.recipe.title for imported in read_path(path))


@pytest.mark.parametrize("arguments", [["a.json"], ["a.paprikarecipes"], ["a.zip", "--format", "cooklang"]])
def test_an_export_carries_photo_and_rating_to_another_household(
    kitchen, neighbour, cli, tmp_path, arguments
):
    cookbook.add_recipe(kitchen, SOUP)
    cookbook.set_photo(kitchen, "soup", picture())
    ratings.rate(kitchen, "soup", 4)
    file = tmp_path / arguments[0]

    assert cli("export", file, *arguments[1:], "--json").rows == [{"file": str(file), "recipes": 1}]

    assert (import_path(kitchen, file).unchanged, import_path(neighbour, file).added) == (1, 1)
    assert cookbook.get_recipe(neighbour, "soup").stored.recipe == SOUP
    assert cookbook.get_photo(neighbour, "soup")
    assert [opinion.stars for opinion in ratings.opinions(neighbour).values()] == [4]


def test_an_export_holds_what_the_household_sees_and_nothing_else(kitchen, neighbour, cli, tmp_path):
    import_records(kitchen, "library", [ImportedRecipe(PIE), ImportedRecipe(Recipe("Gone"))], shared=True)
    cookbook.delete_recipe(kitchen, "gone")
    cookbook.add_recipe(kitchen, SOUP)
    cookbook.add_recipe(neighbour, Recipe("Secret"))

    cli("export", tmp_path / "all.json")
    cli("export", tmp_path / "own.csv", "--own")
    cli("export", tmp_path / "one.md", "pie")

    assert [titles(tmp_path / name) for name in ("all.json", "own.csv", "one.md")] == [
        ["Pie", "Soup"],
        ["Soup"],
        ["Pie"],
    ]
    assert cli("export", tmp_path / "other.json", "secret").status == 1


def test_a_refused_export_leaves_files_as_they_were(kitchen, cli, tmp_path):
    import_records(kitchen, "mine", [ImportedRecipe(PIE), ImportedRecipe(SOUP)])
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "old.json").write_text("mine")

    for arguments, cause in [
        (["old.json"], "exists already"),
        (["old.json", "--replace", "nothing"], "no recipe with the id"),
        (["a.zip"], "--format nextcloud|cooklang|markdown"),
        (["a.cook"], "holds one recipe"),
        (["a.json", "--format", "pdf"], "no format named"),
    ]:
        ran = cli("export", folder / arguments[0], *arguments[1:])
        assert (ran.status, cause in ran.err) == (1, True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.json": "mine"}


def test_the_starter_cookbook_coming_home_makes_no_duplicates(starter_kitchen, cli, tmp_path):
    (exported,) = cli("export", tmp_path / "all.json", "--json").rows

    summary = import_path(starter_kitchen, tmp_path / "all.json")

    assert (summary.added, summary.unchanged) == (0, exported["recipes"])
