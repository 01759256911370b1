"""Reads USDA SR28, and fills its missing sugars, fibre and saturates from like foods."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from platewise.foods.vocabulary import NUTRIENTS

NUMBERS = dict(zip(("208", "203", "204", "606", "205", "269", "291", "307"), NUTRIENTS, strict=True))
#: A gap is filled with the like food's share of the nutrient that holds it.
PART_OF = {"saturates_g": "fat_g", "fibre_g": "carbohydrate_g", "sugars_g": "carbohydrate_g"}
MILLILITRES = {"cup": 236.59, "tbsp": 14.79, "tablespoon": 14.79, "tsp": 4.93, "teaspoon": 4.93, "fl": 29.57}
CUTS = ("chopped", "diced", "cubes", "sliced", "slices", "shredded", "grated", "mashed", "halves", "whole")
SIZES = {"medium": "piece", "small": "small", "large": "large"}
WHOLES = {"fruit", "pepper", "each", "item", "link", "roll", "cookie", "cracker", "muffin", "tortilla", "bar"}
PARTS = {"slice", "clove", "stalk", "head", "bunch", "leaf", "sprig", "spear", "ear", "stick", "wedge"}


@dataclass
class Entry:
    identifier: str
    group: str
    description: str
    refuse: float
    nutrients: dict[str, float] = field(default_factory=dict)
    filled: dict[str, str] = field(default_factory=dict)
    #: Each household measure and the grams of one.
    measures: list[tuple[str, float]] = field(default_factory=list)

    @property
    def density(self) -> float | None:
        """Grams per millilitre, of the chopped food where there is a choice."""
        volumes = [(text, grams) for text, grams in self.measures if _words(text)[0] in MILLILITRES]
        if not volumes:
            return None
        chopped = [(text, grams) for text, grams in volumes if re.search("cup.*(chopped|diced)", text)]
        text, grams = (chopped or volumes)[0]
        return round(grams / MILLILITRES[_words(text)[0]], 3)

    @property
    def portions(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for text, grams in self.measures:
            first, *rest = _words(text.partition("(")[0])
            if "yield" in text:
                continue
            if first == "cup":
                for cut in set(rest) & set(CUTS):
                    found.setdefault(
                        f"cup {cut}".replace("slices", "sliced").replace("cubes", "cubed"), grams
                    )
            elif first in PARTS:
                if "medium" in rest or first not in found:
                    found[first] = grams
            elif size := next((SIZES[word] for word in (first, *rest[:1]) if word in SIZES), None):
                if first != "extra":
                    found.setdefault(size, grams)
            elif first in WHOLES:
                found.setdefault("piece", grams)
        return {name: round(grams, 2) for name, grams in sorted(found.items())}


def read_sr28(folder: Path) -> dict[str, Entry]:
    entries = {
        row[0]: Entry(row[0], row[1], row[2], float(row[8] or 0) / 100) for row in _rows(folder, "FOOD_DES")
    }
    for identifier, number, amount, *_ in _rows(folder, "NUT_DATA"):
        if number in NUMBERS:
            entries[identifier].nutrients[NUMBERS[number]] = float(amount)
    for identifier, _, amount, measure, grams, *_ in _rows(folder, "WEIGHT"):
        if float(amount):
            entries[identifier].measures.append((measure.lower(), float(grams) / float(amount)))
    for nutrient in PART_OF:
        _fill(list(entries.values()), nutrient)
    return entries


def _rows(folder: Path, name: str) -> Iterator[list[str]]:
    with (folder / f"{name}.txt").open(encoding="cp1252", newline="") as file:
        yield from csv.reader(file, delimiter="^", quotechar="~")


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower()) or [""]


def _fill(entries: list[Entry], nutrient: str) -> None:
    whole = PART_OF[nutrient]
    words = {entry.identifier: _words(entry.description) for entry in entries}
    donors = defaultdict(list)
    for entry in entries:
        if nutrient in entry.nutrients and entry.nutrients[whole] > 0:
            donors[entry.group].append(entry)

    def likeness(one: Entry, other: Entry) -> float:
        ours, theirs = words[one.identifier], words[other.identifier]
        shared = len(set(ours) & set(theirs)) / len({*ours, *theirs})
        macros = [(one.nutrients[n], other.nutrients[n]) for n in ("protein_g", "fat_g", "carbohydrate_g")]
        apart = sum(abs(a - b) for a, b in macros) / (1 + sum(a + b for a, b in macros))
        return shared + (ours[0] == theirs[0]) + (ours[:2] == theirs[:2]) / 2 - 2 * apart

    for entry in entries:
        if nutrient in entry.nutrients:
            continue
        room = entry.nutrients[whole]
        if room == 0:
            entry.nutrients[nutrient] = 0.0
            continue
        like = max((likeness(entry, donor), donor.identifier, donor) for donor in donors[entry.group])[2]
        amount = room * like.nutrients[nutrient] / like.nutrients[whole]
        if whole == "carbohydrate_g":
            room -= entry.nutrients.get("fibre_g", 0) + entry.nutrients.get("sugars_g", 0)
        entry.nutrients[nutrient] = round(max(0.0, min(amount, room)), 2)
        entry.filled[nutrient] = like.identifier
