"""Reads the curated food files, whose format docs/foods.md describes."""

import copy
import re
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from platewise.foods.vocabulary import AISLES, ALLERGENS, DIETS, GROUP_TIERS, GROUPS, NUTRIENTS, STATES, TIERS
from scripts.food_table.sr28 import MILLILITRES, Entry

Row = dict[str, Any]

_MEAT = {"pescatarian", "vegetarian", "vegan"}
_ANIMAL = {"vegetarian", "vegan"}
#: What a food may contain, and the diets which that breaks.
CONTENTS: dict[str, set[str]] = {allergen: set() for allergen in ALLERGENS} | {
    "milk": {"vegan"},
    "egg": {"vegan"},
    "honey": {"vegan"},
    "fish": _ANIMAL,
    "crustacean": _ANIMAL,
    "mollusc": _ANIMAL,
    "rennet": _ANIMAL,
    "carmine": _ANIMAL,
    "meat": _MEAT,
    "pork": _MEAT | {"no-pork"},
    "gelatine": _MEAT | {"no-pork"},
    "alcohol": {"no-alcohol"},
}
AISLE_WORDS = {aisle.replace(",", "").split()[0]: aisle for aisle in AISLES}
FIGURES = {"density", "refuse", "drained", "swell", "renders", "price"}
PORTIONS = {
    *("piece", "small", "large", "slice", "clove", "stalk", "head", "bunch", "leaf", "sprig", "spear", "ear"),
    *("stick", "wedge", "can", "jar", "bottle", "package", "envelope", "cube", "square", "sheet", "loaf"),
    *(
        "fillet",
        "scoop",
        "handful",
        "inch",
        "knob",
        "pod",
        "ball",
        "block",
        "nest",
        "rack",
        "floret",
        "strip",
    ),
    *("juice", "zest", "bulb", "half", "steak", "bag", "sleeve"),
}


def read_curated(paths: Iterable[Path], sr28: Mapping[str, Entry]) -> list[Row]:
    foods: dict[str, Row] = {}
    for path in paths:
        defaults: list[str] = []
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("["):
                defaults = line.strip("[]").split()
            elif line and not line.startswith("#"):
                try:
                    food = _read_row(line, defaults, foods, sr28)
                except (KeyError, ValueError) as error:
                    raise SystemExit(f"{path.name}:{number}: cannot use {error}") from error
                foods[food["name"]] = food
    return [_finish(food) for food in foods.values()]


def _read_row(line: str, defaults: list[str], foods: Mapping[str, Row], sr28: Mapping[str, Entry]) -> Row:
    names, source, *facts = (part.strip() for part in line.split("|"))
    name, *synonyms = dict.fromkeys(name for pattern in names.split(";") for name in _expand(pattern))
    if name in foods:
        raise ValueError(f"the name {name!r} twice")
    food: Row
    if source.startswith("@"):
        parent, _, source = (part.strip() for part in source[1:].partition(":"))
        food = copy.deepcopy(foods[parent]) | {"staple": False}
        if source:
            food |= _nutrients(source, sr28)
        elif food["basis"] == "sr28":
            food["basis"] = "like"
        words = []
    else:
        food = {"contains": set(), "portions": {}} | _nutrients(source, sr28)
        if food["basis"] == "sr28":
            food |= {"portions": sr28[source].portions, "refuse": sr28[source].refuse}
        words = defaults
    words = [*words, *" ".join(facts).split()]
    if any(word.startswith("piece=") for word in words):
        # Sizes that came with another piece weight do not fit this one.
        food["portions"] = {n: grams for n, grams in food["portions"].items() if n not in {"small", "large"}}
    for word in words:
        _apply(food, word)
    if "density" not in food and food["sr28"] and sr28[food["sr28"]].density:
        food["density"] = sr28[food["sr28"]].density
    return food | {"name": name, "synonyms": synonyms}


def _expand(pattern: str) -> list[str]:
    """Spells out choices: "{red/} onion" gives "red onion" and "onion"."""
    choices = (part.split("/") for part in re.split("[{}]", pattern))
    return [" ".join("".join(parts).split()) for parts in product(*choices)]


def _nutrients(source: str, sr28: Mapping[str, Entry]) -> Row:
    if source.startswith("label"):
        figures = dict(zip(NUTRIENTS, map(float, source.split()[1:]), strict=True))
        return {"basis": "label", "sr28": None, "nutrients": figures, "filled": {}}
    if "%" in source:
        parts = [(float(part[:-6]), sr28[part[-5:]]) for part in source.split()]
        figures = {n: sum(share * entry.nutrients[n] for share, entry in parts) / 100 for n in NUTRIENTS}
        return {"basis": "blend", "sr28": None, "nutrients": figures, "filled": {}}
    entry = sr28[source.removeprefix("~")]
    return {
        "basis": "like" if source.startswith("~") else "sr28",
        "sr28": entry.identifier,
        "nutrients": dict(entry.nutrients),
        "filled": dict(entry.filled),
    }


def _apply(food: Row, word: str) -> None:
    key, _, value = word.partition("=")
    if word[0] == "+" and word[1:] in CONTENTS:
        food["contains"].add(word[1:])
    elif word[0] == "-":
        food["contains"].remove(word[1:])
    elif word in STATES:
        food["state"] = word
    elif word in {"staple", "packaged", "unpackaged"}:
        food[word.removeprefix("un")] = word != "unpackaged"
    elif key == "group" and value in GROUPS:
        food[key] = value
    elif key == "tier" and value in (*TIERS, "none"):
        food[key] = None if value == "none" else value
    elif key == "aisle":
        food[key] = AISLE_WORDS[value]
    elif key == "keeps":
        food["keeps_days"] = None if value == "months" else int(value)
    elif key == "pack":
        kind, _, grams = value.partition(":")
        food[key] = None if kind == "loose" else [kind, float(grams) if grams else None]
    elif key in FIGURES:
        food[key] = float(value)
    elif key in MILLILITRES:
        food["density"] = round(float(value) / MILLILITRES[key], 3)
        food["portions"] = {name: g for name, g in food["portions"].items() if not name.startswith("cup ")}
    elif key in NUTRIENTS:
        food["nutrients"][key] = float(value)
        food["filled"].pop(key, None)
        food["basis"] = "label" if food["basis"] == "label" else "adjusted"
    elif key in PORTIONS or key.startswith("cup_"):
        food["portions"][key.replace("_", " ")] = float(value)
    else:
        raise ValueError(repr(word))


def _finish(food: Row) -> Row:
    """Derives what follows from a food's other facts, and drops those that `Food` has as defaults."""
    contains = food.pop("contains")
    food["allergens"] = [allergen for allergen in ALLERGENS if allergen in contains]
    food["breaks_diets"] = [diet for diet in DIETS if any(diet in CONTENTS[word] for word in contains)]
    food.setdefault("tier", GROUP_TIERS.get(food["group"]))
    if lacking := set(NUTRIENTS) - set(food["nutrients"]):
        raise SystemExit(f"{food['name']} lacks {', '.join(lacking)}")
    food["nutrients"] = [round(food["nutrients"][nutrient], 2) for nutrient in NUTRIENTS]
    food["portions"] = {name: grams for name, grams in food["portions"].items() if grams}
    if food.get("pack"):
        kind, grams = food["pack"]
        if grams is None and (edible := food["portions"].get(kind)):
            grams = round(edible / (1 - food.get("refuse", 0)), 1)
        food["pack"] = grams and [kind, grams]
        if grams and kind in {"tin", "jar", "bottle"}:
            food["portions"].setdefault("can" if kind == "tin" else kind, grams)
    return {"name": food["name"]} | {
        key: food[key] for key in sorted(food) if food[key] or (key == "price" and food[key] == 0)
    }
