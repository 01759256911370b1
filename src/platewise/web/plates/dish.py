"""What there is to draw of a recipe: how it is served, and the looks of the foods that show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from platewise.catalog.profile import Profile
from platewise.foods.food import Food
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.traits.leading_foods import weighed_foods
from platewise.ingredients.traits.words import Phrases, Words, words
from platewise.web.plates.canvas import Look, data, mix

MOST_PIECES = 5
#: Grams in a serving. A food that the title names shows however little there is.
LEAST_SEEN = 12
_BEDS = frozenset({"rice", "grain", "noodles", "tube", "twist", "elbow", "pillow"})
_BREADS = frozenset({"toast", "flatbread"})
_SPRINKLED = frozenset({"herb", "seeds", "nut", "ring"})
_UNSEEN_GROUPS = frozenset(
    {"oil", "fat", "sugar", "spice", "salt", "sauce", "stock", "vinegar", "alcohol", "drink", "flour"}
)
_SWEET_KINDS = frozenset({"cake", "cookies", "muffins", "squares", "loaf", "pancakes", "pudding"})
_GOLDEN = "#dfa040"
#: Words of a title that say what shape its meat, fish or pulses take.
_WHOLE = Phrases(
    {
        "skewer": "kebab, kabob, skewer, souvlaki, satay, kofta, suya, yakitori",
        "meatball": "meatball, albondigas, falafel, ball",
        "patty": "fishcake, cake, patty, fritter, pancake, rosti, rissole",
        "cutlet": "schnitzel, katsu, breaded, milanese, fish and chips, fried chicken",
        "roll": "roll, burrito, enchilada, wrap, cannelloni",
        "square": "meatloaf, meat loaf",
        "triangle": "quesadilla, samosa",
        "fish": "sea bass, bream, trout, mackerel, snapper",
    }
)
_FRIED_EGG = Phrases(
    {"fried": "fried egg, shakshuka, menemen, huevos, bibimbap, baked egg, poached egg, hash"}
)
_BEATEN_EGG = Phrases(
    {
        "unseen": "carbonara, quiche, frittata, omelette, tortilla, okonomiyaki, pie, spanakopita, tart",
        "scrambled": "fried rice, stir fry, scramble, scrambled, oyakodon, pad thai, noodle",
    }
)
_POTATOES = Phrases(
    {"mash": "mash, mashed, crush, puree, ugali, polenta", "wedge": "wedge", "baton": "chip, fries"}
)


@dataclass(frozen=True)
class Dish:
    #: A key of kinds.toml, or "pasta".
    kind: str
    title: Words
    cuisine: str
    sweet: bool
    #: What lies under or beside the rest: rice, noodles, pasta or mash.
    bed: Look | None
    #: A fillet, a steak, skewers: whatever is served whole.
    whole: Look | None
    #: The food that names the dish comes first.
    pieces: tuple[Look, ...]
    sprinkles: tuple[Look, ...]
    bread: Look | None
    citrus: Look | None
    dollop: Look | None
    #: The colour of its sauce, batter or liquid, and the grams in a serving that give it.
    colour: str
    wetness: float

    def names(self, *wanted: str) -> bool:
        return any(words(word)[0] in self.title for word in wanted)


def dish_of(profile: Profile) -> Dish:
    title, course = words(profile.recipe.title), profile.traits.course
    foods = weighed_foods(profile.analysis)
    sweet = course in ("dessert", "drink")
    kind = _named_kind(title, course)
    sweet |= kind in _SWEET_KINDS
    seen = _seen(foods, title, sweet)
    looks = list(seen.values())
    colour, wetness = _dye(foods, sweet)
    wetness += 100 * ("sauce" in title)
    bed = _first(looks, _BEDS)
    pieces = [
        look
        for look in looks
        if look.piece not in _BEDS | _BREADS | {"herb", "seeds", "citrus", "dollop"} and look.weight > 0
    ]
    if cut := _label(_POTATOES, title):
        roots = [look for food, look in seen.items() if food.group == "potato" or look.piece == "grain"]
        if roots and cut == "mash":
            bed = Look("mash", mix(roots[0].colour, "#fff3cf", 0.55 if roots[0].piece == "potato" else 0.1))
        pieces = [look._replace(piece=cut) if look in roots[:1] else look for look in pieces]
        pieces = [look for look in pieces if look.piece != "mash"]
    whole, source = _whole(seen, title)
    kind = kind or _likely_kind(course, bed, whole, wetness)
    if kind in ("plate", "tray") or (whole and whole.piece in ("meatball", "fried-egg", "roll")):
        pieces = [look for look in pieces if look != source]
    if kind in ("soup", "stew"):
        # Tomatoes cook down, and a cucumber belongs to the salad beside it.
        raw = [look for food, look in seen.items() if food.name in ("tomato", "cucumber")]
        pieces = [look for look in pieces if look not in raw]
    elif whole and whole.piece in ("meatball", "patty", "skewer", "square"):
        pieces = [look for look in pieces if look.piece != "crumb"]
    if kind in ("heap", "salad") and not (pieces or bed):
        kind = "cookies" if any(food.group == "flour" and foods[food] > 15 for food in foods) else "dip"
    sprinkles = [look for f, look in seen.items() if look.piece in _SPRINKLED and f.group not in FLESH_GROUPS]
    return Dish(
        kind=kind,
        title=title,
        cuisine=profile.traits.cuisine,
        sweet=sweet,
        bed=bed,
        whole=whole,
        pieces=tuple(pieces[:MOST_PIECES]),
        sprinkles=tuple(look._replace(weight=1) for look in sprinkles[:3]),
        bread=_first(looks, _BREADS),
        citrus=_first(looks, {"citrus"}),
        dollop=_first(looks, {"dollop"}),
        colour=colour,
        wetness=wetness,
    )


@cache
def _phrases(section: str) -> Phrases:
    return Phrases(data("kinds") if section == "kinds" else data("foods")[section])


def _label(phrases: Phrases, text: Words) -> str | None:
    return next((found.label for found in phrases.find(text)), None)


def _first(looks: Iterable[Look], pieces: Iterable[str]) -> Look | None:
    return next((look._replace(weight=1) for look in looks if look.piece in pieces), None)


def _named_kind(title: Words, course: str) -> str | None:
    if course == "drink":
        return "drink"
    return _label(_phrases("kinds"), _head(title))


def _head(title: Words) -> Words:
    """What follows "with" is only a side."""
    return title[: title.index("with", 1)] if "with" in title[1:] else title


def _likely_kind(course: str, bed: Look | None, whole: Look | None, wetness: float) -> str:
    if course == "dessert":
        return "pudding"
    if bed and bed.piece not in ("rice", "grain", "mash"):
        return "pasta"
    if whole and whole.piece != "fried-egg":
        return "plate"
    return "stew" if wetness > 70 else "heap"


def _seen(foods: dict[Food, float], title: Words, sweet: bool) -> dict[Food, Look]:
    """The most telling first. A weight of 0 means that there is too little for pieces."""
    ranked = []
    for food, grams in foods.items():
        name = words(food.name.partition(",")[0])
        label = _label(_phrases("names"), name) or data("foods")["groups"].get(food.group)
        if not label or label.startswith("none") or food.group in _UNSEEN_GROUPS:
            continue
        piece, colour = label.split()
        named = not set(name).isdisjoint(title)
        melts = food.name.startswith("tomato, ") or (piece == "onion" and "red" not in name)
        binds = food.group == "egg" and (sweet or grams < 40 or _label(_BEATEN_EGG, title) == "unseen")
        if binds or (sweet and food.group not in ("fruit", "nut", "sweet", "seed")):
            continue
        if food.group == "egg" and _label(_BEATEN_EGG, title):
            piece, colour = "crumb", "#f9d348"
        if food.group == "herb":
            piece, grams = ("leaf", LEAST_SEEN) if "basil" in name else ("herb", 0)
        weight = (
            math.sqrt(max(grams, LEAST_SEEN))
            if named or (grams >= LEAST_SEEN / (4 if sweet else 1) and not melts)
            else 0
        )
        weight *= 1.5 if food.group in FLESH_GROUPS or named else 1
        ranked.append((weight * (2 if food.group in FLESH_GROUPS else 1), food, Look(piece, colour, weight)))
    return {food: look for _, food, look in sorted(ranked, key=lambda entry: -entry[0])}


def _whole(seen: dict[Food, Look], title: Words) -> tuple[Look | None, Look | None]:
    """Return what is served whole, and the pieces that it takes the place of."""
    food, look = next(((f, look) for f, look in seen.items() if look.weight), (None, None))
    if food is None or look is None:
        return None, None
    shape, flesh = _label(_WHOLE, _head(title)), food.group in FLESH_GROUPS
    if shape in ("roll", "triangle"):
        return Look(shape, "#a9c56e" if "cabbage" in title else "#efd08e"), None
    if shape in ("patty", "cutlet"):
        return Look(shape, _GOLDEN), look
    if shape == "fish" and food.group == "fish":
        return Look(shape, "#93a3ab"), look
    if shape in ("skewer", "meatball", "square"):
        return Look(shape, look.colour if flesh else "#a06a2c"), look
    name = set(words(food.name))
    if food.group == "fish" and look.piece == "chunk" and "tuna" not in name:
        return Look("fillet", mix(look.colour, _GOLDEN, 0.3)), look
    if name & {"leg", "drumstick", "wing", "whole"} and food.group == "poultry":
        return Look("drumstick", "#cb7c34"), look
    if "sausage" in name:
        return Look("sausage", "#a25a2e"), look
    if flesh and look.piece in ("chunk", "slice") and not name & {"stewing", "shoulder", "tuna"}:
        return Look("steak", look.colour), look
    egg = next((look for look in seen.values() if look.piece == "egg"), None)
    return (Look("fried-egg", egg.colour), egg) if egg and _label(_FRIED_EGG, title) else (None, None)


def _dye(foods: dict[Food, float], sweet: bool) -> tuple[str, float]:
    colour, strength, wetness = ("#ecc27a", 25.0, 0.0) if sweet else ("#c98a3c", 8.0, 0.0)
    for food, grams in foods.items():
        if label := _label(_phrases("dyes"), words(food.name)):
            dye, power = label.split()
            share = max(grams, 0.3) * float(power)
            strength += share
            colour = mix(colour, dye, share / strength)
            wetness += grams * (food.state == "canned" or food.group in ("sauce", "cream", "nut", "alcohol"))
    return colour, wetness
