"""Cooklang. Which words of a step are which ingredient is not known, so a list of them comes first."""

import re
from collections.abc import Iterator, Sequence

from platewise.formats import fields, front_matter, photos
from platewise.formats import values as v
from platewise.ingredients.parser import parse_line
from platewise.recipes.recipe import ImportedRecipe


def files(imported: ImportedRecipe, stem: str) -> Iterator[tuple[str, bytes]]:
    recipe = imported.recipe
    metadata = {
        "source" if name == "url" else name: value
        for name, value in fields.of(imported).items()
        if name not in ("ingredients", "steps")
    }
    paragraphs = [*_ingredient_lists(recipe.ingredients), *_steps(recipe.steps)]
    yield f"{stem}.cook", (front_matter.write(metadata) + "\n" + "\n\n".join(paragraphs) + "\n").encode()
    if imported.photo:
        yield stem + (photos.suffix_of(imported.photo) or ".jpg"), imported.photo


def _ingredient_lists(lines: Sequence[str]) -> Iterator[str]:
    listed: list[str] = []
    for line, following in zip(lines, [*lines[1:], ":"], strict=False):
        # A section with nothing in it would be lost, so such a heading is written as an item.
        if len(line) > 1 and line == v.ingredient_heading(line) and not following.endswith(":"):
            yield from [",\n".join(listed)] if listed else []
            listed = []
            yield f"= {_escaped(line[:-1])}"
        else:
            listed.append(_mention(line))
    yield from [",\n".join(listed)] if listed else []


def _mention(line: str) -> str:
    """With its amount marked, so that Cooklang programs can scale it, where that keeps the wording."""
    amounts = parse_line(line).amounts
    number_end, end = (amounts[0].number_end, amounts[0].end) if amounts and not amounts[0].start else (0, 0)
    quantity, unit = line[:number_end].strip(), line[number_end:end].strip()
    food, _, note = (part.strip() for part in line[end:].partition(", "))
    if (
        not food
        or v.ingredient_line(quantity, unit, food, note) != line
        or re.search(r" /|/ |[=*]", quantity)
    ):
        quantity, unit, food, note = "", "", line, ""
    amount = _in_mark(quantity) + (f"%{_in_mark(unit)}" if unit else "")
    name = re.sub(r"^[&?+.-]", r"\\\g<0>", _in_mark(food))
    return f"@{name}{{{amount}}}" + (f"({_in_mark(note)})" if note else "")


def _steps(steps: Sequence[str]) -> Iterator[str]:
    for step, following in zip(steps, [*steps[1:], "# "], strict=False):
        is_heading = step == v.step_heading(step) and not following.startswith("# ")
        yield f"= {_escaped(step[2:])}" if is_heading else _escaped(step)


def _escaped(text: str, special: str = "") -> str:
    return re.sub(rf"[\\@#~{special}]|(?<=[-\[])-|^[=>]", r"\\\g<0>", text)


def _in_mark(text: str) -> str:
    return _escaped(text, "{}()%|")
