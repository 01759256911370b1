"""What the descriptive words that a table name leaves over do to a food: "dried", "vegan", "sticks"."""

from platewise.foods.food import Food
from platewise.foods.vocabulary import GROUPS
from platewise.ingredients.flags import FLESH, FREE_FROM_FLAGS, flags, flags_of
from platewise.ingredients.names import Found, NameIndex
from platewise.ingredients.words import DESCRIPTIVE, ORIGINS, split_words

FLESH_GROUPS = frozenset({"beef", "pork", "lamb", "game", "processed_meat", "poultry", "fish", "shellfish"})
PRODUCE = frozenset({"vegetable", "fruit", "herb", "spice"})
#: Names so wide that an origin or a colour makes another food of them: Asian dressing, white sauce.
WIDE_NAMES = frozenset(
    {"dressing", "sauce", "seasoning", "paste", "salad", "soup", "marinade", "dip", "sausage", "spice", "bun"}
)
_NARROWING = ORIGINS - {"british"} | {"white", "brown", "red", "green", "black", "sweet", "hot", "spicy"}
#: An origin alone does the same to these: Spanish tortilla, Irish coffee, Japanese stock.
_BY_ORIGIN = WIDE_NAMES | set(
    split_words(
        "biscuit bread broth cake candy cheese coffee cookie dumpling noodle oil pancake pastry pudding roll "
        "stock tea toast tortilla vinegar"
    )
)
_VARIANTS = ("cooked", "canned", "dried", "ground")
_ALL = frozenset(GROUPS)
#: Plain meat, fish, nuts and tofu that are called so come coated or marinated.
_SEASONED = split_words(
    "spicy fiery tangy zesty southern kentucky asian oriental chinese korean thai moroccan jamaican caribbean"
)
_SOLD_SEASONED = FLESH_GROUPS - {"processed_meat"} | {"nut", "soy"}
#: Words that change a food even from a remark: "chicken (southern style)".
CHANGING = frozenset({*_SEASONED, "hard", "iced", "wholewheat", "multigrain"})
#: "Veggie strips" may be a meat substitute.
_MEAT_SHAPES = frozenset({"strip", "piece", "chunk", "fillet", "link"})
#: Words that make another food of all but these groups: fish sticks, baked ziti, hard lemonade.
_SHAPES = {
    "stick": PRODUCE | {"fat"},
    "ball": {"fruit", "cheese"},
    "ring": {"fruit", "shellfish"},
    "crumble": {"cheese", "processed_meat", "soy"},
    "twist": {"fruit", "pasta"},
    "ragu": {"sauce"},
    "curl": {"sweet", "cheese"},
    "log": {"cheese"},
    "grilled": PRODUCE | FLESH_GROUPS,
    "crunchy": _ALL - FLESH_GROUPS - {"fat"},
    "meaty": FLESH_GROUPS,
    "dressed": FLESH_GROUPS,
    "enriched": _ALL - {"bread"},
    "iced": _ALL - PRODUCE,
    "granule": _ALL - FLESH_GROUPS,
    "fermented": _ALL - {"pulse"},
    "deli": _ALL - {"fish", "shellfish"},
    "prepared": _ALL - {"fish", "grain"},
    "blend": _ALL - {"rice", "nut"},
    "boxed": _ALL - {"rice", "potato"},
    **dict.fromkeys(_SEASONED, _ALL - _SOLD_SEASONED),
    "hard": _ALL - {"drink", "water"},
    **dict.fromkeys(("baked", "black", "canned"), _ALL - {"pasta"}),
}
#: What a word adds to the foods of these groups. "Uncured" meat is cured with celery.
_ADDS = {
    "wholewheat": (_ALL, flags("gluten")),
    "multigrain": (_ALL, flags("gluten", "sesame")),
    "seeded": ({"bread"}, flags("sesame")),
    "uncured": (FLESH_GROUPS, flags("celery")),
    "red": ({"vinegar"}, flags("sulphite")),
    "aged": ({"vinegar"}, flags("sulphite")),
}
#: "Chicken-style pieces" and "a cheddar-style block" are imitations, but Greek-style yoghurt is not.
_IMITATED = FLESH_GROUPS | {"cheese", "milk", "cream", "fat", "egg"}
_STYLES = ORIGINS | {"country", "deli", "old", "farm"}
#: Another claim under which the table may list the same substitute.
_MET_BY = {"dairyfree": "vegan", "eggfree": "vegan", "vegetarian": "vegan", "vegan": "dairyfree"}
_FROM_ANIMALS = flags("egg", "milk", "fish", "crustacean", "mollusc", "pescatarian")
_GROUP_NAMES = {"fat": "butter", "poultry": "chicken", "beef": "mince", "processed_meat": "sausage"}


def qualify(found: Found, said: frozenset[str], names: NameIndex) -> tuple[Food, int, bool]:
    """The food that is meant, its flags, and whether that is certain."""
    food, unused = found
    if not unused:
        return food, flags_of(food), True
    for state in filter(unused.__contains__, _VARIANTS):
        # "Dry garbanzos" reaches "chickpea, dried" through the synonym.
        if variant := names.table.names.get(f"{food.name.partition(',')[0]}, {state}"):
            food, unused = variant, unused - {state}
            break
    raised, sure = flags_of(food), _stays_itself(food, unused, said)
    for groups, added in map(_ADDS.__getitem__, _ADDS.keys() & unused):
        raised |= added if food.group in groups else 0
    if "fresh" in unused and food.group == "pasta" and (raised & flags("gluten") or "pasta" in food.name):
        raised |= flags("egg", "vegan")
    if "dried" in unused and food.state == "raw" and food.group in ("fruit", "vegetable"):
        raised, sure = raised | flags("sulphite"), False
    for claim in sorted(FREE_FROM_FLAGS.keys() & unused):
        cleared, brought = FREE_FROM_FLAGS[claim]
        if not raised & cleared:
            continue
        # The shopping list must name the substitute, so only a food of the table makes the line exact.
        if substitute := _substitute(food, claim, names):
            food, raised = substitute, flags_of(substitute) | _left_after(claim, raised)
        else:
            raised, sure = (raised | brought) & ~cleared, False
    return food, raised, sure


def _left_after(claim: str, raised: int) -> int:
    """Gluten-free tortellini keeps its cheese, but dairy-free parmesan loses its rennet with its milk."""
    left = raised & ~FREE_FROM_FLAGS[claim][0]
    if claim in ("dairyfree", "eggfree") and not left & _FROM_ANIMALS:
        return left & ~FLESH
    return left


def _stays_itself(food: Food, unused: frozenset[str], said: frozenset[str]) -> bool:
    if any(food.group not in _SHAPES[shape] for shape in _SHAPES.keys() & unused):
        return False
    if "style" in unused and food.group in _IMITATED and _STYLES.isdisjoint(said):
        return False
    if food.name == "vegetables" and not _MEAT_SHAPES.isdisjoint(unused):
        return False
    if "bite" in unused and said.isdisjoint(("size", "sized")):
        return False
    if _NARROWING.isdisjoint(unused) or not (name := said - DESCRIPTIVE):
        return True
    return not name <= (WIDE_NAMES if ORIGINS.isdisjoint(unused) else _BY_ORIGIN)


def _substitute(food: Food, claim: str, names: NameIndex) -> Food | None:
    """The table's free-from food of this name, or else of its group."""
    for name in (food.name, _GROUP_NAMES.get(food.group, food.group)):
        for word in (claim, _MET_BY.get(claim, claim)):
            found = names.find((word, *split_words(name)))
            if found and word not in found.unused and not flags_of(found.food) & FREE_FROM_FLAGS[claim][0]:
                return found.food
    return None
