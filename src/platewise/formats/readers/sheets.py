"""A table of recipes: a person's own sheet, or another program's, which a dialect then adjusts."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import Any

import orjson

from platewise.errors import InputError
from platewise.formats import cells, fields
from platewise.formats import values as v
from platewise.formats.readers import food_com, my_recipe_box, plan_to_eat, recipe_nlg
from platewise.formats.records import Record, checked
from platewise.formats.sources import Source
from platewise.formats.tables import Row, Table, header_key

# Each has MARKS (headers that only it has), COLUMNS (more to read), NOT_KEPT and adjust().
_DIALECTS = (food_com, my_recipe_box, plan_to_eat, recipe_nlg)
_NUMBERED = [
    (name, f"{word} {n}")
    for name, word in (("ingredients", "ingredient"), ("steps", "step"))
    for n in range(1, 41)
]
_COLUMNS = (
    fields.ALIASES
    | {
        "ingredients": (
            *fields.ALIASES["ingredients"],
            "recipe ingredient parts",
            "ingredient name",
            "ingredient 1",
        )
    }
    | {"amount": ("quantity", "qty"), "unit": ("units",)}
    | {column: () for _, column in _NUMBERED}
    | {column: () for dialect in _DIALECTS for column in dialect.COLUMNS}
)
_LISTS = ("ingredients", "steps", "tags", "category", "equipment", "image", "cooked_on")
_PLAIN_AMOUNT = re.compile("[0-9]+(?:[.,][0-9]{1,2})?")
# After a comma these go on describing the same ingredient.
_PREPARATION = re.compile(
    r"(?:(?:\w+(?:ed|ly)|beaten|and|or|optional)\b ?)+$"
    r"|(?:to|for|at|plus|cut|or|about) |\w+ed (?:in|into|to) ",
    re.I,
)


def open_table(source: Source) -> Table:
    return Table(source, _COLUMNS, required=("title", "ingredients"))


def read(table: Table) -> Iterator[Record]:
    keys = set(map(header_key, table.header))
    dialect = next((dialect for dialect in _DIALECTS if any(marks <= keys for marks in dialect.MARKS)), None)
    used = set(table.columns.values())
    unused = tuple(
        f"the column {name.strip()}" for n, name in enumerate(table.header) if name.strip() and n not in used
    )
    # A sheet may give each ingredient a row, with the title on all of them or only on the first.
    is_long = not dialect and (
        "unit" in table.columns
        or header_key(table.header[table.columns["ingredients"]]) in ("ingredient", "ingredientname")
    )
    for rows in _grouped(table) if is_long else ([row] for row in table):
        try:
            found = _fields(table, rows, is_long, is_own=not dialect)
        except InputError as error:
            yield error
            continue
        if dialect:
            dialect.adjust(found)
        imported = fields.read(found, table.source, left_behind=dialect.NOT_KEPT if dialect else unused)
        recipe = imported.recipe
        # A caption or a sum is no recipe, but a program's export lists only recipes, however bare.
        has_words = recipe.ingredients or recipe.steps or recipe.url or recipe.description or recipe.notes
        is_export = dialect or "id_source" in table.columns
        if has_words or (is_export and not recipe.title.lower().startswith("total")):
            yield checked(imported, table.source, rows[0].line)
        else:
            yield rows[0].error(f"the row {recipe.title[:60]!r} has no ingredients or steps")


def _grouped(table: Table) -> Iterator[list[Row]]:
    rows: list[Row] = []
    current = ""
    for row in table:
        # A broken row stays with its recipe, which is then skipped whole rather than read without it.
        title = "" if row.fault else row.text("title")
        if rows and title and title != current:
            yield rows
            rows = []
        current = title or current
        rows.append(row)
    if rows:
        yield rows


def _fields(table: Table, rows: list[Row], is_long: bool, is_own: bool) -> dict[str, Any]:
    found: dict[str, Any] = {
        name: next(filter(None, (row.text(name) for row in rows)), "") for name in table.columns
    }
    if "id_source" in found:
        # Our own export, whose lines need no tidying.
        found |= {name: tuple(v.lines_of(found.pop(name, ""))) for name in ("ingredients", "steps")}
    for name in found.keys() & _LISTS:
        found[name] = _listed(found[name]) if isinstance(found[name], str) else found[name]
    if is_long and (len(rows) > 1 or "unit" in found):
        found["ingredients"] = [_line(row) for row in rows if row.text("ingredients")]
        found["steps"] = list(dict.fromkeys(row.text("steps") for row in rows))
    elif is_own and "ingredient 2" not in found and isinstance(found["ingredients"], str):
        found["ingredients"] = _split_ingredients(found["ingredients"])
    if "ingredient 2" in found or "step 1" in found:
        for name, column in _NUMBERED:
            found[name] = [*v.list_of(found.get(name)), found.get(column)]
    if found.get("cooked_on") and not v.dates_of(v.names_of(found["cooked_on"])):
        found["cooked_on"] = [row.date("cooked_on") for row in rows]
    return found


def _line(row: Row) -> str:
    amount = row.text("amount")
    if not _PLAIN_AMOUNT.fullmatch(amount) and cells.numbers(amount):
        # As a spreadsheet shows it: "1 200", "1.2E+03".
        amount = v.amount_text(row.number("amount"))
    return v.ingredient_line(amount, " ".join(row.text("unit").split()), row.text("ingredients"), "")


def _listed(text: str) -> Any:
    """A cell that a program wrote as a JSON, Python or R list. Any other text comes back as it is."""
    if text in ("NA", "character(0)"):
        return []
    if text.startswith("c(") and text.endswith(")"):
        return [re.sub(r"\\(.)", _unescaped, item) for item in re.findall(r'"((?:[^"\\]|\\.)*)"', text, re.S)]
    if not re.match(r"\[\s*['\"\]]", text):
        return text
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return [str(item) for item in ast.literal_eval(text)]
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _unescaped(match: re.Match[str]) -> str:
    return " " if match[1] in "nrt" else match[1]


def _split_ingredients(text: str) -> list[str]:
    """One to a line if the cell has lines; else between bars or semicolons; else between commas."""
    if len(lines := v.lines_of(text)) != 1:
        return lines
    for separator in "|;":
        if separator in lines[0]:
            return lines[0].split(separator)
    items: list[str] = []
    for part in re.split(r"(?:,(?!\d)|(?<!\d),)(?![^()]{0,200}\))", lines[0]):
        if items and _PREPARATION.match(part.strip()[:200]):
            items[-1] += "," + part
        else:
            items.append(part)
    return items
