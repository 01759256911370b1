"""Gives each SR28 food a name, a state and a food group, by rule."""

import re
from collections.abc import Collection, Iterable

from platewise.foods.vocabulary import GROUP_TIERS, NUTRIENTS
from scripts.food_table.sr28 import Entry

#: For each SR28 group: patterns tried on the description in order, the last of which matches anything.
GROUP_RULES = {
    "0100": {
        "egg": r"^eggs?\b",
        "cheese": "cheese",
        "fat": "^butter\\b",
        "sweet": "ice cream",
        "cream": "cream|topping",
        "milk": "",
    },
    "0200": {"salt": "^salt", "vinegar": "^vinegar", "herb": "fresh", "spice": ""},
    "0400": {"oil": "^(fish )?oil", "sauce": "dressing|mayonnaise", "fat": ""},
    "0500": {"poultry": ""},
    "0600": {"stock": "broth|stock|bouillon", "sauce": ""},
    "0700": {"processed_meat": ""},
    "0800": {"grain": ""},
    "0900": {"fruit": ""},
    "1000": {"processed_meat": "cured|bacon", "pork": ""},
    "1100": {"potato": "^(sweet )?potato|^yam|^cassava|^taro", "vegetable": ""},
    "1200": {"seed": "^seeds", "nut": ""},
    "1300": {"processed_meat": "cured", "beef": ""},
    "1400": {"alcohol": "^alcoholic", "water": "^(beverages, )?water", "drink": ""},
    "1500": {"shellfish": "^(crustaceans|mollusks)", "fish": ""},
    "1600": {"nut": "^peanut", "sauce": "sauce", "soy": "soy|tofu|tempeh", "pulse": ""},
    "1700": {"lamb": "^lamb", "beef": "^veal", "game": ""},
    "1800": {"other": "^leavening", "sweet": r"cake|cookie|^pie,|doughnut|pastr|sweet roll", "bread": ""},
    "1900": {"sugar": "^(sugar|syrup|honey|molasses)", "sweet": ""},
    "2000": {
        "flour": "flour|starch",
        "rice": r"^(wild )?rice\b",
        "pasta": "pasta|noodle|macaroni|spaghetti",
        "grain": "",
    },
    "2500": {"sweet": ""},
}
STATE_RULES = {
    "drained": "canned.*drained",
    "canned": "canned",
    "cooked": r"\b(cooked|boiled|roasted|baked|fried|braised)",
    "dry": r"\b(dry|dried|dehydrated|uncooked)\b|mature seeds, raw",
    "raw": r"\braw\b",
    "ready": "",
}


def fallback_rows(entries: Iterable[Entry], taken: Collection[str]) -> list[list[object]]:
    """The rows of sr28.json. A description that is already a name gets its identifier added."""
    names = set(taken)
    rows: list[list[object]] = []
    for entry in entries:
        name = " ".join(entry.description.lower().split())
        group = _first_match(GROUP_RULES.get(entry.group, {"other": ""}), name)
        state = _first_match(STATE_RULES, name)
        if name in names:
            name = f"{name} (sr28 {entry.identifier})"
        names.add(name)
        nutrients = [entry.nutrients.get(nutrient) for nutrient in NUTRIENTS]
        weights = [entry.density, entry.portions, entry.refuse]
        rows.append(
            [entry.identifier, name, nutrients, state, group, GROUP_TIERS.get(group), *weights, entry.filled]
        )
    return rows


def _first_match(rules: dict[str, str], name: str) -> str:
    return next(label for label, pattern in rules.items() if re.search(pattern, name))
