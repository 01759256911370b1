"""Words in the one spelling that names are compared in, and the lists of words that name no food."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from platewise.recipes.words import singular

_SPELLINGS = {
    "chilies": "chili",
    "chillies": "chili",
    "chilli": "chili",
    "chillis": "chili",
    "chile": "chili",
    "chiles": "chili",
    "veggies": "vegetable",
    "veggie": "vegetable",
    "veg": "vegetable",
    "krispies": "krispie",
    "tinned": "canned",
    "tin": "canned",
    "tins": "canned",
    "can": "canned",
    "cans": "canned",
    "yoghurt": "yogurt",
    "yoghurts": "yogurt",
    "flavoured": "flavored",
    "flavour": "flavored",
    "flavor": "flavored",
    "barbeque": "barbecue",
    "bbq": "barbecue",
    "fetta": "feta",
    "dry": "dried",
    "steamed": "cooked",
    "precooked": "cooked",
    "bitters": "bitters",
    "greens": "greens",
    "&": "and",
    "/": "or",
}
# Phrases that act as one word, so that their parts are not taken for foods.
_JOINED = {
    "freerange": "free range",
    "grassfed": "grass fed|corn fed|wild caught",
    "fatfree": "fat free|non fat",
    "lowfat": "low fat",
    "reducedfat": "reduced fat|half fat",
    "sugarfree": "sugar free|no sugar added|no added sugar",
    "lowsodium": "(?:low|lower|reduced|less) (?:sodium|salt)",
    "nosalt": "no salt added|no added salt|salt free|sodium free",
    "bonein": "bone in|on the bone",
    "skinon": "skin on",
    "cold": "ice cold",
    "or": "and/or",
    "glutenfree": "gluten free|gf",
    "wheatfree": "wheat free",
    "dairyfree": "dairy free|non ?dairy|milk free",
    "lactosefree": "lactose free",
    "eggfree": "egg free|eggless",
    "nutfree": "(?:pea)?nut free",
    "soyfree": "soya? free",
    "alcoholfree": "alcohol free|non ?alcoholic",
    "readytoeat": "ready to eat",
    "medium": "small to medium|medium to large",
    "fine": "fine grain(?:ed)?",
    "note": "recipe notes?",
    "cagefree": "cage free",
    "wholewheat": "whole wheat|whole ?meal",
    "wholegrain": "whole grain",
    "multigrain": "multi grain",
    "fivespice": "(?:5|five) spice",
    "maker": (
        "reynolds wrap|eagle brand|land o lakes|old el paso|spice islands|del monte|hillshire farms?"
        "|diamond crystal|holland house|gold medal|king arthur|uncle bens|toll house|oscar mayer|college inn"
        "|bumble bee|jimmy dean|betty crocker|duncan hines|pepperidge farm|hidden valley|ocean spray"
        "|bobs red mill|trader joes|ore ida|dietz & watson|green giant|birds eye(?! chil)"
    ),
    "vegan": "plant based",
    "vegetarian": "meat free|meatless",
}
_JOIN = re.compile(rf"\b(?:{'|'.join(f'(?P<_{word}>{text})' for word, text in _JOINED.items())})\b")
# The search is slow, so it runs only where a word of some phrase is present.
_SIGNS = (
    "free fed caught non low lower reduced less half no bone skin ice gf based eggless meatless nondairy / "
    "nonalcoholic wheat meal wholemeal grain spice eat reynolds eagle lakes paso monte hillshire "
    "diamond house medal arthur bens mayer inn bee dean crocker hines pepperidge valley ocean mill joes ida "
    "watson giant eye medium recipe"
)
_MAY_JOIN = frozenset(_SIGNS.split())
# A picture of a food counts as a word that nobody knows.
_WORD = re.compile(r"[^\W\d_¼-¾⅐-⅞]+|[0-9]{1,3}%|\b00\b|&|/(?! ?[0-9])|[\U0001f300-\U0001faff]")
_DROPPED = re.compile("['’`\u0300-\u036f]")
_TRADEMARK = re.compile("Â?[®™©]|â„¢|\\((?:r|tm|R|TM)\\)")


def fold(text: str) -> str:
    """Lower case, without accents, apostrophes or hyphens."""
    if text.isascii():
        return text.lower().replace("'", "").replace("-", " ")
    text = unicodedata.normalize("NFKD", _TRADEMARK.sub(" ", text))
    return _DROPPED.sub("", text).lower().replace("-", " ")


@lru_cache(maxsize=1 << 15)
def spelling(word: str) -> str:
    """The singular, in one of its regional spellings."""
    return _SPELLINGS.get(word) or singular(word)


def split_words(text: str) -> tuple[str, ...]:
    folded = fold(text)
    found = _WORD.findall(folded)
    if not _MAY_JOIN.isdisjoint(found):
        found = _WORD.findall(_JOIN.sub(lambda match: str(match.lastgroup)[1:], folded))
    return tuple(map(spelling, found))


def name_key(name: str) -> str:
    """The form in which corrections are keyed: "Crème Fraîches" and "creme fraiche" give the same."""
    return " ".join(split_words(name))


def read_data(name: str) -> str:
    return (files("platewise.ingredients") / "data" / name).read_text(encoding="utf-8")


def _word_sets(texts: dict[str, str]) -> dict[str, frozenset[str]]:
    return {kind: frozenset(map(spelling, text.split())) for kind, text in texts.items()}


_TEXTS = tomllib.loads(read_data("words.toml"))
NEIGHBOURS = _word_sets(_TEXTS.pop("neighbours"))
_LISTS = _word_sets(_TEXTS)
PREPARATION = _LISTS["preparation"]
FORMS = _LISTS["form"]
ORIGINS = _LISTS["origin"]
ADJECTIVES = (
    PREPARATION | ORIGINS | _LISTS["variety"] | _LISTS["quality"] | {f"{percent}%" for percent in range(101)}
)
FREE_FROM = _LISTS["free_from"]
BRANDS = _LISTS["brand"]
MAKERS_OF_DISHES = _LISTS["maker_of_dishes"]
DESCRIPTIVE = ADJECTIVES | FORMS | FREE_FROM | BRANDS
CUT_INTO = _LISTS["cut_into"]
STARTS_REMARK = _LISTS["starts_remark"]
HARMLESS_IN_REMARKS = DESCRIPTIVE | _LISTS["remark"]
