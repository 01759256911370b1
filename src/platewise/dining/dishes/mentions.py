"""Find the known terms in a dish's name and description, and the part that each plays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from platewise.dining.dishes.terms import DRINK_PULL, Term, known_terms
from platewise.recipes.words import stem

_BREAKS = frozenset([*",;:.()", "with", "and", "on", "in", "or", "served", "topped", "over"])
_ACCOMPANIES = frozenset(["with", "served", "topped"])
_FLAVOUR_PULL = 0.2
_WITHOUT = frozenset(["no", "without"])
#: "Vegan option" says nothing of the dish as listed.
_ONLY_OFFERED = frozenset(
    ["option", "optional", "available", "request", "possible", "not", "non", "can", "ask"]
)
_ANIMAL_ALLERGENS = frozenset({"fish", "crustacean", "mollusc"})
#: For each word that claims a diet: the diets that it meets, and the allergens that it speaks against.
_CLAIMS = {
    "vegan": (
        frozenset({"vegan", "vegetarian", "pescatarian", "no-pork"}),
        _ANIMAL_ALLERGENS | {"milk", "egg"},
    ),
    "vegetarian": (frozenset({"vegetarian", "pescatarian", "no-pork"}), _ANIMAL_ALLERGENS),
}
_FREE_OF = {
    "gluten": "gluten",
    stem("dairy"): "milk",
    "milk": "milk",
    "egg": "egg",
    "nut": "tree_nut",
    "peanut": "peanut",
}


class Role(IntEnum):
    HEAD = 0  # "soup" in "chicken soup with bread"
    QUALIFIER = 1  # "chicken"
    ACCOMPANIMENT = 2  # "bread"
    DESCRIPTION = 3


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    term: Term
    role: Role


def mentions(name: list[str], description: list[str]) -> list[Mention]:
    """Each term once, where it first appears. Menus often repeat the name in the description."""
    if description[: len(name)] == name:
        description = description[len(name) :]
    # "Lentil soup (vegan)" says what "vegan lentil soup" says.
    if name[-3::2] == ["(", ")"] and name[-2] in _CLAIMS:
        name = [name[-2], *name[:-3]]
    found: dict[str, Mention] = {}
    for mention in (*_read(name, Role.HEAD), *_read(description, Role.DESCRIPTION)):
        first = found.setdefault(mention.name, mention)
        # "Vegan cheese" earlier does not clear plain "cheese" later.
        if mention.term is not first.term:
            both = replace(first.term, allergens=first.term.allergens | mention.term.allergens)
            found[mention.name] = replace(first, term=both)
    return list(found.values())


def claimed_diets(name: list[str]) -> frozenset[str]:
    """The diets claimed by a name's first or last word: "Vegan chilli", "Dal (vegan)"."""
    plain = [word for word in name if word.isalpha()]
    if _ONLY_OFFERED.intersection(plain):
        return frozenset()
    return frozenset(diet for word in plain[:1] + plain[-1:] if word in _CLAIMS for diet in _CLAIMS[word][0])


def _read(words: list[str], role: Role) -> Iterator[Mention]:
    known = known_terms()
    terms = list(known.join(words))
    firm = _ONLY_OFFERED.isdisjoint(words)
    left_out = named = past_head = False
    diets: frozenset[str] = frozenset()
    allergens: frozenset[str] = frozenset()
    ends_phrase = _ends_of_phrases(terms)
    for index, (word, following) in enumerate(pairwise([*terms, ""])):
        if word in _BREAKS:
            left_out = left_out and word == "or"
            diets = allergens = frozenset()
            past_head = named
            if word in _ACCOMPANIES and role is Role.HEAD:
                role = Role.ACCOMPANIMENT
        elif following == "free" and word in _FREE_OF:
            allergens |= {_FREE_OF[word]} if firm else set()
        elif word in _CLAIMS and firm:
            diets, allergens = _CLAIMS[word][0], allergens | _CLAIMS[word][1]
        elif word in known.values and not left_out:
            term = known.values[word]
            # A drink is nearly all of "mango smoothie", but only a flavour in "coffee cake" or "ham in cola".
            if term.pull >= DRINK_PULL and (past_head or role is not Role.HEAD or not ends_phrase[index]):
                term = replace(term, pull=_FLAVOUR_PULL)
            named = True
            if diets or allergens:
                term = replace(
                    term, allergens=term.allergens - allergens, breaks_diets=term.breaks_diets - diets
                )
            yield Mention(
                word, term, Role.QUALIFIER if role is Role.HEAD and following in known.values else role
            )
        else:
            # "No" reaches the foods that follow it directly, so "no bake cheesecake" is still a cheesecake.
            left_out = word in _WITHOUT


def _ends_of_phrases(terms: list[str]) -> list[bool]:
    """For each term, whether no known one follows it before the next break."""
    known, ends = known_terms().values, [True]
    for word in reversed(terms[1:]):
        ends.append(word in _BREAKS or (ends[-1] and word not in known))
    return ends[::-1]
