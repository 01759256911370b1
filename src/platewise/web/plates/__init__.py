"""A dish drawn as SVG from its ingredients, for a recipe that has no photo.

The drawing holds none of the recipe's text, and the same recipe always gives the same drawing.
"""

import hashlib
from functools import cache
from pathlib import Path

from platewise.catalog.profile import Profile
from platewise.web.plates import baked, savoury
from platewise.web.plates.canvas import Canvas
from platewise.web.plates.dish import dish_of
from platewise.web.plates.table import lay_table

SCENES = {
    "soup": savoury.soup,
    "stew": savoury.stew,
    "skillet": savoury.skillet,
    "heap": savoury.heap,
    "pasta": savoury.heap,
    "salad": savoury.salad,
    "bowl": savoury.bowl,
    "plate": savoury.plate,
    "tray": savoury.tray,
    "bake": savoury.bake,
    "pizza": savoury.pizza,
    "tacos": savoury.tacos,
    "burger": savoury.burger,
    "toasts": savoury.toasts,
    "stuffed": savoury.stuffed,
    "dip": savoury.dip,
    "pie": baked.pie,
    "tart": baked.tart,
    "cake": baked.cake,
    "cookies": baked.batch,
    "muffins": baked.batch,
    "squares": baked.batch,
    "loaf": baked.loaf,
    "pancakes": baked.pancakes,
    "pudding": baked.pudding,
    "drink": baked.drink,
}


def draw_plate(profile: Profile) -> str:
    dish, canvas = dish_of(profile), Canvas(profile.recipe.title)
    lay_table(canvas)
    SCENES[dish.kind](canvas, dish)
    return canvas.svg()


@cache
def drawing_version() -> str:
    """Changes with the way that plates are drawn, so that browsers drop the ones they kept."""
    sources = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:4]
