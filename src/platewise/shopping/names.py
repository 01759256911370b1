"""What a shopper calls a food."""

from functools import lru_cache

from platewise.foods.food import Food
from platewise.ingredients.parser import name_key

_ODD_PLURALS = {
    **{word: word + "es" for word in ("tomato", "potato", "mango", "chilli", "chili")},
    **{word: word[:-1] + "ves" for word in ("leaf", "loaf", "half")},
    **{
        word: word
        for word in (
            "choi",
            "choy",
            "zucchini",
            "fish",
            "squid",
            "shrimp",
            "bass",
            "bream",
            "trout",
            "salmon",
        )
    },
}
#: Foods that come many to a pack, so that a weight of them is plural too.
_SMALL_THINGS = (
    "almond anchovy apricot bean beansprout berry biscuit blackberry blueberry breadcrumb caper carrot "
    "cashew cherry chestnut chickpea chip chive chop clam clove cracker cranberry crumb currant date "
    "drumstick egg fillet flake floret gherkin grape hazelnut leaf lentil mushroom mussel noodle nut "
    "olive onion pea peanut pecan peppercorn pistachio pod potato prawn prune radish raisin raspberry rib "
    "sardine sausage scallion scallop seed shoot sprout strawberry sultana thigh tomato tortilla walnut "
    "wing "
)
_MANY = frozenset(_SMALL_THINGS.split())


def plural(name: str) -> str:
    if name == "corn on the cob":
        return "cobs of corn"
    start, _, word = name.rpartition(" ")
    if word in _ODD_PLURALS:
        word = _ODD_PLURALS[word]
    elif word.endswith(("ch", "sh", "x", "ss")):
        word += "es"
    elif word.endswith("y") and word[-2:-1] not in "aeou":
        word = word[:-1] + "ies"
    elif not word.endswith("s"):
        word += "s"
    return f"{start} {word}".lstrip()


def in_bulk(name: str) -> str:
    """The name after a weight or a pack: 300 g "lentils", but 300 g "rice"."""
    return plural(name) if name.rpartition(" ")[2] in _MANY else name


def spoken(name: str) -> str:
    """The table's "thyme, dried" is "dried thyme"."""
    return " ".join(reversed(name.split(", ")))


@lru_cache(maxsize=4096)
def name_used(food: Food, written: str) -> str:
    """The fullest of a food's names that a line uses, so that penne stays penne and zucchini zucchini."""
    words = set(name_key(written).split())
    own = set(name_key(food.name).split())
    names = ((set(name_key(name).split()), name) for name in (food.name, *food.synonyms))
    used = [(len(keys), name) for keys, name in names if keys <= words and not keys < own]
    return spoken(max(used, key=lambda found: found[0], default=(0, food.name))[1])
