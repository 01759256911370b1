"""A recipe as people paste or type it, in plain text or Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from platewise.formats import fields, photos
from platewise.formats import values as v
from platewise.formats.readers.copied_text import rejoined
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_SECTIONS = {
    "ingredients": "ingredients?(?: list)?|(?:what )?you(?:['’]ll| will)? need|zutaten"
    "|ingr[ée]di[eë]nt(?:e?s|i|en)",
    "steps": "method|directions?|instructions?|steps|pr[ée]paration|procedure|how to(?: make(?: it)?)?"
    "|what to do|zubereitung|preparación",
    "notes": "(?:recipe |cook['’]?s )?(?:notes?|tips?)",
    "description": "description",
    "equipment": "equipment|tools",
    "nutrition": "nutrition(?:al)?(?: facts| info| information)?",
}
_SECTION = re.compile(
    r"[#*_= ]{0,9}(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items()) + r")"
    r"(?P<size> \([^()]*\)| for \d[\w ]{0,20})?[#*_= ]{0,9}(?::[*_]{0,2}(?P<rest>.*))?",
    re.I,
)
_LABEL = re.compile(
    r"[-*_ ]{0,5}(?:([^\W\d][\w ]{1,24})[*_]{0,2}:[*_]{0,2}(?!//)\s*(.*)"
    r"|(serves|servings|makes|yields?|(?:prep|cook|cooking|total)(?: time)?|ready in) (\d.{0,40})"
    r"|(adapted from) (.+))",
    re.I,
)
_RULE = re.compile(r"[-=_*]{3,}")
_STARTS_WITH_AMOUNT = re.compile(r"(?:[-*•▢] ?)?(?:\d+(?!\d*[.)]\s)|[¼-¾⅐-⅞])")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\(<?([^()<>]+)>?\)")
_MARKDOWN = re.compile(r"\\([!-/:-@\[-`{-~])|\[([^\[\]]*)\]\([^()]*\)|\*\*")


def has_ingredients_heading(text: str) -> bool:
    return any(_section(line.strip())[0] == "ingredients" for line in text.split("\n"))


def read(text: str, metadata: dict[str, Any], source: Source) -> Iterator[ImportedRecipe]:
    is_markdown = bool(metadata) or source.path.suffix.lower() in (".md", ".markdown")
    stripped = [line.strip() for line in text.split("\n")]
    parts = _split(stripped if metadata else rejoined(stripped))
    for lines in parts:
        found = _fields(lines, fields.renamed(metadata) if len(parts) == 1 else {})
        if not found["ingredients"]:
            continue
        found["ingredients"], found["steps"] = (
            v.typed_ingredients(found["ingredients"]),
            v.typed_steps(found["steps"]),
        )
        if is_markdown:
            for name in ("title", "description", "notes", "ingredients", "steps"):
                found[name] = _without_markdown(found.get(name))
        photo = photos.beside(source, source.path.stem) if len(parts) == 1 else None
        left_behind = ("the source's nutrition figures",) if found["nutrition"] else ()
        yield fields.read(found, source, photo, left_behind)


def _section(line: str) -> tuple[str | None, str, str]:
    """The section that a line opens, the servings it mentions and any text after its colon."""
    match = _SECTION.fullmatch(line)
    if not match or line.startswith("* "):
        return None, "", ""
    return next(name for name in _SECTIONS if match[name]), match["size"] or "", (match["rest"] or "").strip()


def _split(lines: list[str]) -> list[list[str]]:
    """Several recipes in one text: between two lists of ingredients lies a title, a rule or a gap."""
    sections = [
        (n, name) for n, line in enumerate(lines) if (name := _section(line)[0]) in ("ingredients", "steps")
    ]
    starts = [0]
    for (after, first), (before, second) in pairwise(sections):
        if (first, second) != ("steps", "ingredients") or lines[before].startswith("###"):
            continue
        between = range(after + 2, before)
        titles = [n for n in between if re.match(r"# |title:", lines[n], re.I)]
        rules = [n + 1 for n in between if _RULE.fullmatch(lines[n])]
        gaps = [n for n in between if not lines[n - 1] and _could_be_title(lines[n])]
        starts += (titles or rules or gaps)[-1:]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _could_be_title(line: str) -> bool:
    return 0 < len(line) < 80 and line[-1] not in ".!:" and not _labels(line) and not v.url_of(line)


def _labels(line: str) -> dict[str, str]:
    """The fields of a line such as "Serves 4 | Prep time: 10 min"."""
    found = {}
    for part in [line] if line.lower().startswith("title:") else re.split(r" [|·•] ", line):
        match = _LABEL.fullmatch(part.strip())
        label, value = [group for group in match.groups() if group is not None] if match else ("", "")
        if (name := fields.name_of(label)) and name not in ("ingredients", "steps"):
            found[name] = value.strip("*_ ")
    return found


def _fields(lines: list[str], found: dict[str, Any]) -> dict[str, Any]:
    sections: dict[str, list[str]] = {name: [] for name in _SECTIONS}
    current, has_title = "description", False
    for line in lines:
        if not line or _RULE.fullmatch(line):
            sections[current].append("")
            continue
        name, size, rest = _section(line)
        is_top_title = (
            line.startswith("# ") and not has_title and current == "description" and name != "ingredients"
        )
        # "Tip: keep the water" among the steps is a step, and "### Method" under "## Method" a heading.
        is_inner = current in ("ingredients", "steps") and (
            (line.startswith("### ") and "## Ingredients" in lines[:200])
            or (rest and name not in ("ingredients", "steps"))
        )
        if name and not is_top_title and not is_inner:
            current = name
            sections[name] += re.split(r"[,;] ", rest) if name == "ingredients" else [rest]
            if size and name == "ingredients":
                found.setdefault("servings", size.strip(" ()"))
        elif picture := _PICTURE.fullmatch(line):
            found["image"] = [*v.list_of(found.get("image")), picture[1]]
        elif not is_top_title and (labels := _labels(line)) and _takes_labels(current, line, labels):
            found = labels | found
            has_title = has_title or "title" in labels
        elif current == "description" and v.url_of(line) and " " not in line:
            found.setdefault("url", line)
        elif current == "description" and not has_title and (is_top_title or "title" not in found):
            found.setdefault("title", line[2:] if is_top_title else line.strip("#*_ "))
            has_title = True
        else:
            sections[current].append(line)
    _sort_unlabelled(sections)
    return found | {
        name: [*v.list_of(found.get(name)), *filter(None, lines)] for name, lines in sections.items()
    }


def _takes_labels(section: str, line: str, labels: dict[str, str]) -> bool:
    if section == "description":
        return True
    return (
        section in ("ingredients", "steps")
        and line[0].isalpha()
        and labels.keys() <= {"servings", "yield", "source", "url", "tags", "time", "prep_time", "cook_time"}
        and line[-1] != "."
        and all(labels.values())
    )


def _sort_unlabelled(sections: dict[str, list[str]]) -> None:
    """Without headings, the ingredients run from the first amount to the first sentence."""
    if not sections["ingredients"]:
        lines = sections["description"]
        amounts = [
            n for n, line in enumerate(lines) if _STARTS_WITH_AMOUNT.match(line) and not _is_sentence(line)
        ]
        # Any long text has a few lines that start with a number, but not close together.
        if not any(second - first <= 4 for first, second in pairwise(amounts)) or len(lines) > 300:
            return
        start = amounts[0]
        while start and lines[start - 1] and not _is_sentence(lines[start - 1]):
            start -= 1
        sections["description"], sections["ingredients"] = lines[:start], lines[start:]
    if not sections["steps"]:
        lines = sections["ingredients"]
        last = max(
            (n for n, line in enumerate(lines) if _STARTS_WITH_AMOUNT.match(line) and not _is_sentence(line)),
            default=0,
        )
        end = next((n for n in range(last + 1, len(lines)) if _is_sentence(lines[n])), len(lines))
        sections["ingredients"], sections["steps"] = lines[:end], lines[end:]


def _is_sentence(line: str) -> bool:
    words = len(line.split())
    if re.match(r"\d{1,2}[.)]\s|step \d", line, re.I):
        return True
    if _STARTS_WITH_AMOUNT.match(line) or re.match(r"[-*•▢] ", line):
        return words > 20
    return words > 9 or (words > 1 and line[-1] in ".!")


def _without_markdown(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(filter(None, map(_without_markdown, value)))
    return (
        _MARKDOWN.sub(lambda mark: mark[1] or mark[2] or "", value).strip()
        if isinstance(value, str)
        else value
    )
