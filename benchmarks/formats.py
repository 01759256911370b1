"""The time and memory that reading takes, for each format at 100 and 10,000 recipes.

    python -m benchmarks.formats [PAGES_FOLDER]

The files are made from the starter cookbook. With a folder of saved web pages, these are also read
side by side with recipe-scrapers alone.
"""

import csv
import io
import itertools
import sys
import tempfile
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path

import openpyxl
import orjson

from platewise.formats.reading import read_path
from platewise.formats.writers.schema_org import to_object
from platewise.formats.writing import FORMATS
from platewise.recipes.recipe import ImportedRecipe, Recipe
from platewise.recipes.starter import starter_recipes

SMALL, LARGE = 100, 10_000
STREAMED = ("jsonl", "json", "csv", "plan to eat", "my recipe box", "food.com raw", "food.com r", "recipenlg")

Maker = Callable[[list[Recipe]], bytes]


def exported(name: str) -> Maker:
    def make(recipes: list[Recipe]) -> bytes:
        stream = io.BytesIO()
        FORMATS[name].write(map(ImportedRecipe, recipes), stream)
        return stream.getvalue()

    return make


def zipped(files: Iterable[tuple[str, bytes | str]]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return stream.getvalue()


def each(path: str, content: Callable[[Recipe], bytes | str]) -> Maker:
    return lambda recipes: zipped((path.format(recipe.identifier), content(recipe)) for recipe in recipes)


def table(header: str, cell: Callable[[tuple[str, ...]], str] = "\n".join) -> Maker:
    def make(recipes: list[Recipe]) -> bytes:
        text = io.StringIO(header + "\n")
        text.seek(0, io.SEEK_END)
        csv.writer(text).writerows((r.title, cell(r.ingredients), cell(r.steps)) for r in recipes)
        return text.getvalue().encode()

    return make


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def workbook(recipes: list[Recipe]) -> bytes:
    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    sheet.append(["Title", "Ingredients", "Method"])
    for recipe in recipes:
        sheet.append([recipe.title, "\n".join(recipe.ingredients), "\n".join(recipe.steps)])
    book.save(stream)
    return stream.getvalue()


def mealie(recipe: Recipe) -> str:
    rows = {
        "recipe_ingredient": [{"note": line} for line in recipe.ingredients],
        "recipe_instructions": [{"text": step} for step in recipe.steps],
    }
    return as_json({"name": recipe.title, "slug": recipe.identifier} | rows)


def mealie_backup(recipes: list[Recipe]) -> bytes:
    database = {
        "recipes": [{"id": r.identifier, "name": r.title} for r in recipes],
        "recipes_ingredients": [
            {"recipe_id": r.identifier, "note": line} for r in recipes for line in r.ingredients
        ],
        "recipe_instructions": [
            {"recipe_id": r.identifier, "text": step} for r in recipes for step in r.steps
        ],
    }
    return zipped([("database.json", as_json(database))])


def tandoor(recipe: Recipe) -> bytes:
    step = {
        "instruction": "\n".join(recipe.steps),
        "ingredients": [{"food": {"name": line}} for line in recipe.ingredients],
    }
    return zipped([("recipe.json", as_json({"name": recipe.title, "working_time": 5, "steps": [step]}))])


def copy_me_that(recipes: list[Recipe]) -> bytes:
    def parts(recipe: Recipe) -> Iterator[str]:
        yield f'<div class="recipe"><div id="name">{escape(recipe.title)}</div>'
        yield from (f'<li class="recipeIngredient">{escape(line)}</li>' for line in recipe.ingredients)
        yield from (f'<li class="instruction">{escape(step)}</li>' for step in recipe.steps)
        yield "</div>"

    return zipped([("recipes.html", "".join(part for recipe in recipes for part in parts(recipe)))])


def plain(recipe: Recipe) -> str:
    return "\n".join([recipe.title, "Ingredients", *recipe.ingredients, "Method", *recipe.steps])


def chowdown(recipe: Recipe) -> str:
    values = {"title": recipe.title, "ingredients": recipe.ingredients, "directions": recipe.steps}
    return "---\n" + "".join(f"{key}: {as_json(value)}\n" for key, value in values.items()) + "---"


def page(recipe: Recipe) -> str:
    return f'<html><script type="application/ld+json">{as_json(to_object(ImportedRecipe(recipe)))}</script>'


MAKERS: dict[str, Maker] = {
    **{name: exported(name) for name, known in FORMATS.items() if not known.is_single},
    "mealie": each("{0}/{0}.json", mealie),
    "mealie backup": mealie_backup,
    "tandoor": each("{}.zip", tandoor),
    "chowdown": each("_recipes/{}.md", chowdown),
    "copy me that": copy_me_that,
    "plan to eat": table("Title,Ingredients,Directions,Public Url"),
    "my recipe box": table("title,ingredients,instructions,inactiveTime"),
    "food.com raw": table(
        "name,ingredients,steps,contributor_id,n_ingredients", lambda lines: repr(list(lines))
    ),
    "food.com r": table(
        "Name,RecipeIngredientParts,RecipeInstructions", lambda lines: f"c({as_json(lines)[1:-1]})"
    ),
    "recipenlg": table("title,ingredients,directions,NER", as_json),
    "xlsx": workbook,
    "plain text": lambda recipes: "\n\n".join(map(plain, recipes)).encode(),
    "web pages": each("{}.html", page),
}


def seconds_to_read(path: Path, expected: int) -> float:
    start = time.process_time()
    count = sum(isinstance(record, ImportedRecipe) for record in read_path(path))
    assert count == expected, f"{path.name}: read {count} of {expected}"
    return time.process_time() - start


def peak_megabytes(path: Path, expected: int) -> float:
    tracemalloc.start()
    seconds_to_read(path, expected)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare_pages(folder: Path) -> None:
    from recipe_scrapers import scrape_html

    pages = {path: next(read_path(path)) for path in sorted(folder.glob("*.html"))}
    ours = sum(seconds_to_read(path, 1) for path in pages)
    start = time.process_time()
    for path, found in pages.items():
        assert isinstance(found, ImportedRecipe)
        with suppress(Exception):
            scrape_html(
                path.read_text("utf-8"), found.recipe.url or "https://example.com", supported_only=False
            ).to_json()
    peer = time.process_time() - start
    print(f"\n{len(pages)} saved pages: {ours:.2f} s; recipe-scrapers alone {peer:.2f} s")


def main(folder: Path) -> None:
    numbered = zip(range(LARGE), itertools.cycle(starter_recipes()))
    recipes = [replace(recipe, identifier=str(n), title=f"{recipe.title} {n}") for n, recipe in numbered]
    print(f"{'format':<15}{'ms, 100':>9}{'s, 10,000':>11}{'growth':>8}{'MB, 100':>9}{'MB, 10,000':>12}")
    for name, make in MAKERS.items():
        files = {count: folder / f"{name} {count}" for count in (SMALL, LARGE)}
        for count, path in files.items():
            path.write_bytes(make(recipes[:count]))
        # The first reading loads the libraries.
        small = min(seconds_to_read(files[SMALL], SMALL) for _ in range(3))
        large = seconds_to_read(files[LARGE], LARGE)
        memory = "".join(
            f"{peak_megabytes(path, count):>10.1f}" for count, path in files.items() if name in STREAMED
        )
        print(
            f"{name:<15}{small * 1e3:>9.1f}{large:>11.2f}{large / small * SMALL / LARGE:>8.2f}{memory}",
            flush=True,
        )
    print("Growth is the time for each recipe in the large file over that in the small one: 1 is linear.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    if sys.argv[1:]:
        compare_pages(Path(sys.argv[1]))
