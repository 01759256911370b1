"""Cooklang: steps, with `@ingredients{2%cups}`, `#cookware{}` and `~{timers}` marked in them."""

import re
from collections.abc import Iterator
from typing import Any

from platewise.formats import fields, front_matter, photos
from platewise.formats import values as v
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_COMMENT = re.compile(r"(\\.)|--(?!-).*|-{3,}|\[-(?:[^-\[]|-(?!\])|\[(?!-))*-\]")
_MARK = re.compile(
    r"""\\(?P<escaped>.)
    | (?P<kind>[@\#~]) (?P<modifiers>(?<=@)[@&?+-]{1,4}(?:\([~=\d]{1,5}\))?|)
      (?: (?P<name>(?!\s)(?:\\.|[^@\#~{}\\\n])*) \{(?P<amount>(?:\\.|[^{}\\\n])*)\}
        | (?P<word>(?:\w|[^\x00-\xbf\u2000-\u2e7f\u3000-\u303f])+) )
      (?: (?<=[}\w]) \((?P<note>(?:\\.|[^()\\\n])*)\) )?""",
    re.X,
)


def read(source: Source) -> ImportedRecipe:
    metadata, body = front_matter.split(source.text(), source)
    ingredients: list[str] = []
    steps: list[str] = []
    equipment: list[str] = []
    notes: list[str] = []
    # A section's name is held back until it is known whether ingredients, steps or both follow.
    ingredient_section = step_section = ""
    for block in _blocks(body, metadata):
        if block.startswith("="):
            steps += [v.step_heading(step_section)] if step_section and ingredient_section else []
            ingredient_section = step_section = _unescaped(block.strip("= "))
        elif block.startswith(">"):
            notes.append(_unescaped(block[1:]))
        else:
            text, lines, tools = parse_step(block)
            equipment += tools
            if lines:
                ingredients += [v.ingredient_heading(ingredient_section)] if ingredient_section else []
                ingredients += lines
                ingredient_section = ""
            # A paragraph of nothing but ingredients is a list, not a step.
            if not lines or _MARK.sub(lambda mark: "" if mark["kind"] == "@" else "x", block).strip(" ,"):
                steps += [v.step_heading(step_section), text] if step_section else [text]
                step_section = ""
            elif not ingredient_section:
                step_section = ""
    found = fields.renamed(metadata)
    found |= {
        "title": found.get("title") or source.path.stem,
        "ingredients": tuple(ingredients),
        "steps": tuple(filter(None, steps)),
        "equipment": list(v.names_of(found.get("equipment"), equipment)),
        "notes": [found.get("notes"), *notes],
    }
    if not ingredients and not steps and not metadata:
        raise source.error("the file holds no recipe")
    return fields.read(found, source, photos.beside(source, source.path.stem))


def _blocks(body: str, metadata: dict[str, Any]) -> Iterator[str]:
    """Section lines, notes and steps. Lines of the older ">> key: value" form go into `metadata`."""
    # A line that held only a comment does not end its paragraph.
    body = _COMMENT.sub(lambda match: match[1] or (match[0] if match[0].startswith("---") else "\0"), body)
    paragraph: list[str] = []
    for raw in [*body.split("\n"), ""]:
        line = raw.replace("\0", "").strip()
        if not line and "\0" in raw:
            continue
        starts_note = line.startswith(">") and not (paragraph and paragraph[0].startswith(">"))
        if paragraph and (not line or line.startswith(("=", ">>")) or starts_note):
            yield " ".join(paragraph)
            paragraph = []
        if line.startswith(">>"):
            key, _, value = line[2:].partition(":")
            metadata[key.strip()] = value.strip()
        elif line.startswith("="):
            yield line
        elif line:
            paragraph.append(line.removeprefix(">") if paragraph else line)


def parse_step(block: str) -> tuple[str, list[str], list[str]]:
    """A step's plain text, its ingredient lines and its cookware."""
    lines, tools = [], []

    def plain(mark: re.Match[str]) -> str:
        if mark["escaped"]:
            return mark["escaped"]
        name, *alias = re.split(r"(?<!\\)\|", mark["name"] or mark["word"] or "")
        name = _unescaped(name.rpartition("/")[2] if name.startswith(("./", "../")) else name)
        quantity, _, unit = (mark["amount"] or "").partition("%")
        quantity = re.sub(r" ?/ ?", "/", _unescaped(quantity).strip("=* "))
        unit, note = _unescaped(unit), _unescaped(mark["note"] or "")
        if mark["kind"] == "@" and name:
            note = ", ".join(filter(None, (note, "optional" if "?" in mark["modifiers"] else "")))
            lines.append(v.ingredient_line(quantity, unit, name, note))
            return _unescaped(alias[0]) if alias else name
        tools.extend([name] if mark["kind"] == "#" and name else [])
        shown = f"{quantity} {unit}".strip() or name if mark["kind"] == "~" else name
        return f"{shown}({note})" if note else shown

    return v.text_of(_MARK.sub(plain, block)), lines, tools


def _unescaped(text: str) -> str:
    return v.text_of(re.sub(r"\\(.)", r"\1", text))
