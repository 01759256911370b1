"""Units as people spell them, and their sizes in each measuring system."""

from collections.abc import Iterable

GRAMS = {"milligram": 0.001, "gram": 1.0, "kilogram": 1000.0, "ounce": 28.349523, "pound": 453.59237}

_METRIC = {
    "milliliter": 1.0,
    "centiliter": 10.0,
    "deciliter": 100.0,
    "liter": 1000.0,
    "teaspoon": 5.0,
    "dessertspoon": 10.0,
    "tablespoon": 15.0,
    "cup": 250.0,
    "fluid ounce": 29.57,
    "pint": 473.18,
    "quart": 946.35,
    "gallon": 3785.41,
}
_IMPERIAL = {"fluid ounce": 28.41, "pint": 568.26, "quart": 1136.52, "gallon": 4546.09}
MILLILITRES = {
    "us": _METRIC | {"teaspoon": 4.93, "tablespoon": 14.79, "cup": 236.59},
    "metric": _METRIC,
    "uk": _METRIC | _IMPERIAL,
    "australian": _METRIC | _IMPERIAL | {"tablespoon": 20.0},
}
MEASURES = frozenset(GRAMS) | frozenset(_METRIC)
INCHES = {"inch": 1.0, "centimeter": 1 / 2.54, "millimeter": 1 / 25.4}

_CONTAINERS = "bag bottle box can carton container envelope jar package packet pot pouch sachet tub tube"
CONTAINERS = frozenset(_CONTAINERS.split())
_PORTIONS = (
    "ball bar block bulb bunch bundle clove cube dash dollop drizzle drop ear fillet glass glug grind "
    "handful head jigger knob leaf link loaf pat piece pinch rack rasher rib scoop sheet shot sleeve "
    "slice splash sprig sprinkle spoonful square squeeze squirt stalk stick strip thumb wedge"
)
_OTHER_SPELLINGS = {
    "milligram": "mg",
    "gram": "g gr gm gms grs gramme grammes",
    "kilogram": "kg kgs kilo kilos",
    "ounce": "oz ozs",
    "pound": "lb lbs",
    "milliliter": "ml mls cc millilitre millilitres",
    "centiliter": "cl centilitre centilitres",
    "deciliter": "dl decilitre decilitres",
    "liter": "l lt ltr litre litres",
    "teaspoon": "t ts tsp tsps tspn teasp teaspoonful teaspoonfuls",
    "dessertspoon": "dsp dstspn",
    "tablespoon": "tb tbs tbl tbls tbsp tbsps tblsp tbspn tablespoonful tablespoonfuls",
    "cup": "c cupful cupfuls mug mugs",
    "fluid ounce": "floz flounce flounces fluidoz fluidounce fluidounces",
    "pint": "pt pts",
    "quart": "qt qts",
    "gallon": "gal",
    "inch": "inches",
    "centimeter": "cm centimetre centimetres",
    "millimeter": "mm",
    "can": "tin tins",
    "package": "pkg pkgs pack packs pk",
    "packet": "pkt",
    "piece": "pc pcs",
    "leaf": "leaves",
    "loaf": "loaves",
    "fillet": "filet filets",
}
_UNITS = {
    spelling: unit
    for unit in (*MEASURES, *INCHES, *CONTAINERS, *_PORTIONS.split())
    for spelling in (
        unit,
        unit + ("es" if unit.endswith(("h", "x", "s")) else "s"),
        *_OTHER_SPELLINGS.get(unit, "").split(),
    )
}


def unit_named(word: str) -> str | None:
    """The singular full name of a unit. A capital T is a tablespoon and a small one a teaspoon."""
    if word in _UNITS:
        return _UNITS[word]
    if word in ("T", "T."):
        return "tablespoon"
    return _UNITS.get(word.lower().replace(".", "").replace(" ", ""))


def infer_system(units: Iterable[str | None]) -> str:
    """The measuring system of a recipe that states none, from the unit that leads each line."""
    used = set(units)
    if used.isdisjoint(("gram", "kilogram", "milliliter", "centiliter", "deciliter", "liter")):
        return "us"
    if "cup" not in used and "gram" in used:
        return "uk"
    return "metric" if used.isdisjoint(("ounce", "pound")) else "us"
