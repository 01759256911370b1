"""The equipment that a recipe calls for."""

import re

from platewise.recipes.kinds import EQUIPMENT
from platewise.recipes.recipe import Recipe

# Each pattern starts with a plain word: a text is searched for that first, which is much faster.
_SIGNS = {
    "hob": (
        r"hob\b",
        "stove",
        "saucepan",
        "skillet",
        r"wok\b",
        "griddle",
        "simmer",
        r"boil(?:\b|er)",
        r"boiling(?<=pot of boiling)",
        r"saut[eé]\b",
        r"fry(?<!air.fry)(?:\b|ing)",
        r"heat(?:(?<=medium heat)|(?<=low heat))",
    ),
    "oven": (
        r"oven(?<!dutch oven)(?<!microwave oven)(?<!fryer oven)\b",
        r"bake (?<!no.bake )(?:for|at|in|until|uncovered|\d)",
    ),
    "grill": (r"broil(?:er)?\b", r"under (?:the|a) (?:\w+ )?grill", "preheat (?:the |your )?grill to"),
    "barbecue": (
        r"barbe[cq]ue(?:(?<=the barbe.ue)|(?<= a barbe.ue))(?! sauce| season| rub)",
        r"grill(?:(?<=outdoor grill)|(?<=gas grill)|(?<=on the grill)|(?<=preheated grill)| grate)(?! pan)",
        r"preheat (?:an? |the |your )?grill",
        "charcoal",
        r"coals\b",
    ),
    "microwave": ("microwave",),
    "blender": (r"blender(?<!pastry blender)", "liquidi[sz]er"),
    "food processor": ("processor",),
    "mixer": (r"mixer\b", "electric (?:whisk|beater|hand)"),
    "slow cooker": (r"slow.?cooker", r"crock.?pot"),
    "pressure cooker": (r"pressure.?cook", "instant pot"),
    "air fryer": (r"air.?fr[yi]",),
    "deep fryer": (r"deep.(?:fat.)?fryer(?! or)",),
    "bread machine": (r"bread.?(?:machine(?! yeast| flour)|maker)",),
    "waffle iron": (r"waffle.(?:iron|maker)",),
    "smoker": (r"smoker\b",),
}
_SEARCHES = [
    (name, re.split(r"[^a-z ]", sign)[0], re.compile(rf"\b{sign}").match)
    for name, signs in _SIGNS.items()
    for sign in signs
]
#: These give heat by themselves, so with them only a named pan means a hob.
_SELF_HEATING = frozenset({"pressure cooker", "deep fryer", "slow cooker", "barbecue"})
_HOB_PANS = ("saucepan", "skillet", "frying pan", "stove", "hob", "large pot", "wok", "dutch oven")


def equipment_of(recipe: Recipe, method: str) -> tuple[str, ...]:
    """Return words of `EQUIPMENT`, in that order. `method` is the steps in lower case."""
    text = f"{recipe.title}\n{' '.join(recipe.equipment)}\n".lower() + method
    found = set()
    for name, word, match in _SEARCHES:
        if word in text and name not in found:
            at = text.find(word)
            while at >= 0 and not match(text, at):
                at = text.find(word, at + 1)
            if at >= 0:
                found.add(name)
    if not found.isdisjoint(_SELF_HEATING) and not any(pan in text for pan in _HOB_PANS):
        found.discard("hob")
    if "grill" in found and "charcoal" not in text and "outdoor" not in text:
        found.discard("barbecue")
    return tuple(name for name in EQUIPMENT if name in found)
