"""Foods that a line offers or adds in words that are each harmless: "(or regular)", "with topping"."""

from collections.abc import Iterator, Sequence

from platewise.foods.food import Food
from platewise.ingredients.flags import flags_of
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.qualifiers import FLESH_GROUPS, PRODUCE
from platewise.ingredients.words import BRANDS, DESCRIPTIVE, FREE_FROM, HARMLESS_IN_REMARKS, split_words

ORDINARY = frozenset({"regular", "real", "standard", "traditional"})
_ADDING = frozenset({"with", "plus", "including"})
_OFFERING = frozenset({"or", "sub", "substitute", "use"})
_LINKS = _ADDING | _OFFERING | {"and", "in"}
#: A line with none of these has no aside. "And" alone nearly always joins two ways of preparing.
SIGNS = (_LINKS - {"and"}) | ORDINARY | BRANDS | {"half", "whipped", "swiss", "american"}

_FILLERS = frozenset(split_words("a an the some any just of you can also all its extra more little"))
_ENDS = frozenset(split_words("for if to as is are work will would on from per too"))
#: Alone after "or", these mean the usual kind of what the name ends in: "oat milk or whole".
_USUAL = ORDINARY | {"plain", "whole", "wholewheat", "white", "purpose", "heavy", "double", "single", "greek"}
_USUAL |= {"salted", "unsalted", "1%", "2%"}
#: "Light coconut milk (or regular)" is coconut milk either way.
_GRADES = frozenset({"light", "lite", "lowfat", "reducedfat", "lowsodium", "natural", "crunchy", "smooth"})
_STANDS_FOR = dict.fromkeys(("tamari", "coconut aminos", "liquid aminos"), ("soy", "sauce"))
_CHOPPED = FLESH_GROUPS | PRODUCE | {"nut", "potato"}
#: Asides that name another food, unless the line's own is of these groups: "salmon steaks or fillets".
_ANOTHER_FOOD = {
    split_words(aside): groups
    for asides, groups in (
        ("coating,topping,ingredient,mixture,dry white,dry red,bitter,hard", {"alcohol", "sweet", "cheese"}),
        ("crust,crumble,swiss,american", {"bread", "cheese"}),
        ("seasoning packet,seasoning sachet,flavour packet,flavour sachet", {"spice"}),
        ("fat,rendered fat,grease,rasher,link,fillet,neck", FLESH_GROUPS),
        ("chop,mince,roast", _CHOPPED),
        ("shell,spiral", _CHOPPED | {"pasta", "egg", "bread", "seed"}),
        ("wholewheat,multigrain", {"pasta", "bread", "flour"}),
    )
    for aside in asides.split(",")
}
#: Names of the table that in a remark are far more often verbs and adjectives.
_ALSO_PLAIN_WORDS = frozenset({"sweet", "sprinkle", "seed", "fry", "mince", "red hot", "boiled sweet"})


def read_asides(
    name: Words, clauses: Sequence[tuple[str, Words]], food: Food, names: NameIndex
) -> Iterator[Food | str]:
    """Each further food, or the word that stands for one that cannot be told."""
    for link, aside in _asides(name, clauses):
        if not HARMLESS_IN_REMARKS.issuperset(aside):
            continue
        named = names.whole.get(aside)
        if named and flags_of(named) and " ".join(aside) not in _ALSO_PLAIN_WORDS:
            yield named
        elif link in _OFFERING and (usual := _usual(aside, name, food, names)):
            yield usual
        elif link and _is_another_food(link, aside, food):
            yield aside[-1]


def _asides(name: Words, clauses: Sequence[tuple[str, Words]]) -> Iterator[tuple[str, Words]]:
    """The parts of a line, each with the link that sets it against the line's food, if there is one."""
    if not _LINKS.isdisjoint(name):
        yield from list(_parts(name))[1:]
    for text, words in clauses:
        if SIGNS.isdisjoint(words):
            continue
        for place, (link, part) in enumerate(_parts(words)):
            if link in _ADDING or (link and words[0] in _LINKS):
                yield link, part
            elif not place and part[0] in ORDINARY and not {"fine", "work", "ok", "okay"}.isdisjoint(words):
                yield "or", part
            elif not place and text[:1].isdigit():
                yield "plus" if BRANDS.intersection(part) and len(part) > 1 else "", part
            elif len(part) > 1 and words[0] not in ("not", "no"):
                # In "(light or regular)" the link sets two kinds of the food against each other.
                yield "", part


def _parts(words: Words) -> Iterator[tuple[str, Words]]:
    link, part, ended = "", list[str](), False
    for place, word in enumerate((*words, "or")):
        if word in _LINKS and words[max(0, place - 1) : place + 2] != ("half", "and", "half"):
            if part:
                yield link, tuple(part)
            link, part, ended = word, [], False
        elif word in _ENDS or ended:
            ended = True
        elif part or word not in _FILLERS:
            part.append(word)


def _usual(kind: Words, name: Words, food: Food, names: NameIndex) -> Food | None:
    if not _USUAL.issuperset(kind):
        return None
    name = name[: next((end for end, word in enumerate(name) if end and word in _LINKS), None)]
    if FREE_FROM.isdisjoint(name) and not _GRADES.isdisjoint(name):
        return None
    defining = tuple([word for word in name if word not in DESCRIPTIVE])
    nouns = (_STANDS_FOR.get(food.name, ()), defining[-1:], defining)
    found = next(filter(None, (names.find(kind + noun) for noun in nouns if noun)), None)
    return found.food if found and found.food is not food else None


def _is_another_food(link: str, aside: Words, food: Food) -> bool:
    if aside in _ANOTHER_FOOD:
        return food.group not in _ANOTHER_FOOD[aside] and (link != "and" or aside[0] in ("swiss", "american"))
    if food.group in ("water", "rice", "pasta") and aside[-1] in ("cube", "granule", "sachet"):
        return link in _ADDING
    return aside[0] in BRANDS and DESCRIPTIVE.issuperset(aside)
