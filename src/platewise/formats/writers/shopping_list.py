"""A shopping list as text, Markdown or CSV."""

import csv
import io
from collections.abc import Callable
from typing import NamedTuple

from platewise.formats.tables import safe_cell
from platewise.formats.writers.markdown import escaped
from platewise.shopping.entries import Entry, ShoppingList


def as_text(shopping: ShoppingList) -> str:
    return _outline(shopping, "", "", "", str)


def as_markdown(shopping: ShoppingList) -> str:
    return _outline(shopping, "# ", "## ", "- ", escaped)


def as_csv(shopping: ShoppingList) -> str:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text)
    cost = f"estimated_cost_{shopping.currency.lower()}"
    writer.writerow(("aisle", "food", "display", "note", "needed_for", "grams", cost, "ticked", "warning"))
    for entry in shopping.entries:
        dishes = "; ".join(f"{use.title} ({use.date})" for use in entry.needed_for)
        words = map(safe_cell, (entry.aisle, entry.food, entry.display, entry.note, dishes))
        dates = {use.date for use in entry.needed_for}
        warning = safe_cell(" ".join(each.message for each in shopping.warnings if each.date in dates))
        writer.writerow((*words, entry.grams, entry.cost, "yes" if entry.ticked else "no", warning))
    return text.getvalue()


class ListFormat(NamedTuple):
    suffix: str
    media_type: str
    write: Callable[[ShoppingList], str]


LIST_FORMATS = {
    "text": ListFormat(".txt", "text/plain", as_text),
    "markdown": ListFormat(".md", "text/markdown", as_markdown),
    "csv": ListFormat(".csv", "text/csv", as_csv),
}


def _outline(
    shopping: ShoppingList, title: str, heading: str, bullet: str, escape: Callable[[str], str]
) -> str:
    parts = [f"{title}Shopping for {shopping.first} to {shopping.last}"]
    parts += [f"Warning: {escape(warning.message)}" for warning in shopping.warnings]
    for aisle, entries in shopping.aisles.items():
        lines = (f"{bullet}[{'x' if entry.ticked else ' '}] {escape(_wording(entry))}" for entry in entries)
        parts.append(f"{heading}{aisle.capitalize()}\n" + "\n" * bool(heading) + "\n".join(lines))
    return "\n\n".join(filter(None, (*parts, shopping.cost_text))) + "\n"


def _wording(entry: Entry) -> str:
    return f"{entry.display}, {entry.note}" if entry.note else entry.display
