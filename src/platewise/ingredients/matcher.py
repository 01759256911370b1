"""From the wording of a line to its foods and flags, and how sure that is."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.ingredients.asides import ORDINARY, SIGNS, read_asides
from platewise.ingredients.flags import (
    BRAND_WORDS,
    FLESH,
    FREE_FROM_FLAGS,
    STEP_WORDS,
    flags,
    flags_of,
    revealed_by,
)
from platewise.ingredients.names import Found, NameIndex, Words
from platewise.ingredients.qualifiers import CHANGING, PRODUCE, WIDE_NAMES, qualify
from platewise.ingredients.results import Match
from platewise.ingredients.words import (
    ADJECTIVES,
    CUT_INTO,
    DESCRIPTIVE,
    FREE_FROM,
    HARMLESS_IN_REMARKS,
    STARTS_REMARK,
    split_words,
)

_NOTHING = frozenset[str]()
_LINKS = frozenset({"and", "or"})
_IN_NAME = DESCRIPTIVE | _LINKS
#: Remarks that choose between the table's variants of a food.
_STATES = frozenset(
    {"canned", "dried", "ground", "boneless", "bonein", "skinless", "skinon", "smoked", "fresh", "lean"}
    | {"bottled", "readytoeat"}
    | CHANGING
)
_ORDINARY = ORDINARY | {"plain"}
_LEFT_OUT = frozenset({"removed", "discarded", "remove", "discard"})
_DENIALS = frozenset({"not", "no", "without", "dont", "instead"})
#: After a denial these leave the food in: "not too much butter", "don't skip the butter".
_LIMITS = frozenset(
    {"too", "much", "many", "more", "less", "only", "just", "all", "with", "plus", "after", "optional"}
    | {"skip", "forget", "omit", "skimp", "leave", "without"}
)
#: These describe meat and fish. Beside any other food they add some: "beans with bone".
_CUTS = frozenset({"bone", "breast", "drumette", "shank", "tentacle", "thigh", "wing"})
#: Of these, a product that a remark names may be any kind: "chocolate, such as Gianduja".
_ANY_PRODUCT = DESCRIPTIVE | {"bar", "biscuit", "candy", "cereal", "chocolate", "cookie", "spread", "sweet"}
_ANY_PRODUCT |= {"ice", "cream", "topping", "dressing", "snack", "nut", "mix", "liqueur"}
_CLAUSES = re.compile(r"[,;] ")
_BRAND = re.compile(r"\b(?:such as|like|e\.g\.?|(?:I|[Ww]e) (?:used?|like|prefer)|recommended:?) [A-Z]")
_BRANDS = frozenset(BRAND_WORDS)
_CAPITALISED = re.compile(r"[A-Z]\S*")
_POINTERS = ("see", "from", "http", "https")
_OTHER_RECIPE = re.compile(r"\b(?:see|from) (?:page|p\.|below|above)|https?:", re.IGNORECASE)
#: Fruit, vegetables, herbs and spices only flavour these: lemon vodka, garlic oil, peach yoghurt.
_FLAVOURED = {"alcohol", "drink", "milk", "cheese", "pasta", "stock", "oil", "vinegar"}
_FLAVOURED |= {"herb", "spice", "salt", "sugar"}
_PRODUCTS = frozenset({"sauce", "sweet", "cheese", "processed_meat"})
_FLAVOURING = _IN_NAME | {"flavored", "infused"}
_SAYS_LITTLE = frozenset({"powder", "flavored", "side", "product", "food", "dish"})
_DESCRIBING = DESCRIPTIVE | {"oz", "ounce", "g", "ml", "one", "from", "and"}


class Known(NamedTuple):
    """A name whose food a household has settled."""

    name: Words
    food: Food


@dataclass(slots=True)
class Matched:
    foods: list[Food] = field(default_factory=list)
    also: list[Food] = field(default_factory=list)
    flags: int = 0
    #: Every word of the name is accounted for.
    sure: bool = True
    #: A word outside the name that could stand for any food.
    puzzle: str | None = None
    #: The words of the name's own clause, and those of the whole line.
    leading: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    #: The words of remarks that only describe the food: "(large, ripe)", but not "in large chunks".
    states: frozenset[str] = frozenset()

    @property
    def match(self) -> Match:
        if not self.foods:
            return "none"
        for food in self.foods + self.also:
            if food.allergens is None or food.breaks_diets is None:
                return "near"
        return "exact" if self.sure and not self.puzzle else "near"


class Matcher:
    def __init__(self, names: NameIndex) -> None:
        self._names = names

    def match(self, phrase: str, remarks: str, hints: frozenset[str], known: Known | None) -> Matched:
        """`hints` are descriptive words that the amount implies, such as "canned"."""
        words = split_words(phrase)
        leading = frozenset(words)
        result = Matched(leading=leading, words=leading)
        clauses = [(clause, split_words(clause)) for clause in _CLAUSES.split(remarks)] if remarks else []
        if clauses:
            result.words = leading.union(*[clause_words for _, clause_words in clauses])
            result.states = _states(clauses, result.words)
            hints |= result.states & _STATES
        if "readytoeat" in result.words:
            hints |= {"cooked"}
        if known:
            self._take(Found(known.food, frozenset()), result, weighed=True)
            self._read_remark("", tuple([word for word in words if word not in known.name]), result)
        elif found := self._names.find(words, hints):
            self._take(found, result, weighed=True)
        else:
            cut = _start_of_tail(words)
            self._read_choices(words[:cut], hints, result)
            self._read_remark("", words[cut:], result)
        for clause, clause_words in clauses:
            self._read_remark(clause, clause_words, result)
        if not result.foods and clauses and (gloss := self._names.find(clauses[0][1], hints)):
            # "1 kg lau (bottle gourd)" explains its own name.
            result.foods, result.sure = [gloss.food], False
            result.also = [food for food in result.also if food is not gloss.food]
        if result.foods and (clauses or words not in self._names.whole):
            self._read_between_words(words, clauses, result)
        if not result.words.isdisjoint(_POINTERS) and (other := _OTHER_RECIPE.search(f"{phrase} {remarks}")):
            result.puzzle = other[0]
        if not _CUTS.isdisjoint(result.words) and result.flags & FLESH != FLESH:
            result.puzzle = min(_CUTS & result.words)
        for brand in result.words & _BRANDS:
            result.flags |= BRAND_WORDS[brand]
        return result

    def _read_between_words(self, name: Words, clauses: list[tuple[str, Words]], result: Matched) -> None:
        food = result.foods[0]
        if not SIGNS.isdisjoint(result.words):
            for other in read_asides(name, clauses, food, self._names):
                if isinstance(other, str):
                    result.puzzle = result.puzzle or other
                elif other not in result.foods and other not in result.also:
                    self._take(Found(other, _NOTHING), result, weighed=False)
        if food.group == "pasta" and clauses and not result.words.isdisjoint(("fresh", "homemade")):
            result.flags |= flags("egg", "vegan") if result.flags & flags("gluten") else 0

    def _read_choices(self, words: Words, hints: frozenset[str], result: Matched) -> None:
        """Weigh the first of "butter or oil"; the limits count both."""
        if found := self._names.find(words, hints):
            self._take(found, result, weighed=True)
            return
        for place, choice in enumerate(self._complete(_split(words, "or"))):
            if found := self._names.find(choice, hints):
                self._take(found, result, weighed=place == 0)
            elif not (place and HARMLESS_IN_REMARKS.issuperset(choice)):
                self._read_together(choice, hints, result, weighed=not result.foods)

    def _read_together(self, words: Words, hints: frozenset[str], result: Matched, *, weighed: bool) -> None:
        """Read "salt and pepper" as two foods, and anything else as near to one."""
        parts = _split(words, "and")
        completed = self._complete(parts)
        found = [self._names.find(part, hints) for part in completed]
        if found and all(found) and not self._is_one_product(parts):
            for one in filter(None, found):
                self._take(one, result, weighed=weighed)
            for part, longer in zip(parts, completed, strict=True):
                # "Beef and chopped tomatoes" need not mean beef tomatoes.
                if part != longer and (alone := self._names.find(part)):
                    result.flags |= flags_of(alone.food)
        elif not self._read_compound(words, hints, result, weighed=weighed):
            self._read_near(words, hints, result, weighed=weighed)

    def _is_one_product(self, parts: list[Words]) -> bool:
        """Tell "garlic and basil pasta sauce" from "salt and black pepper"."""
        first, last = self._names.find(parts[0]), self._names.find(parts[-1])
        if not first or not last or len(parts) == 1 or len(parts[-1]) == 1:
            return False
        return first.food.group in PRODUCE and last.food.group in _PRODUCTS

    def _read_compound(self, words: Words, hints: frozenset[str], result: Matched, *, weighed: bool) -> bool:
        """Read two names of one food ("sultana raisins"), or a food and its flavours ("lemon vodka")."""
        for start in range(1, min(len(words), 8)):
            if DESCRIPTIVE.issuperset(words[start:]) or not (head := self._names.find(words[start:], hints)):
                continue
            before = words[:start]
            twin = self._names.find(before, hints)
            is_dish = "flavored" in before or words[-1] == "salad"
            if twin and twin.food.group == head.food.group != "other" and not is_dish:
                # The last word is the general one.
                first, second = (twin, head) if len(words) - start == 1 else (head, twin)
                self._take(first, result, weighed=weighed)
                result.flags |= flags_of(second.food)
                result.sure &= second.food.allergens is not None and second.food.breaks_diets is not None
                return True
            named, unknown = self._names.scan(before, _FLAVOURING)
            if (
                unknown
                or not named
                or not all(_only_flavours(food, head.food, words[start:]) for food in named)
            ):
                return False
            self._take(
                head._replace(unused=head.unused | DESCRIPTIVE.intersection(before)), result, weighed=weighed
            )
            for food in named:
                self._take(Found(food, frozenset()), result, weighed=False)
            return True
        return False

    def _complete(self, parts: list[Words]) -> list[Words]:
        """Give "chicken or beef stock" and "fresh or frozen peas" the words that their parts share."""
        last = parts[-1] if parts else ()
        completed = []
        for part in parts[:-1]:
            if ADJECTIVES.issuperset(part) and not self._names.find(part):
                completed.append(part + self._noun_for(part, last))
                continue
            endings = (last[start:] for start in range(1, len(last)))
            longer = (part + end for end in endings if not DESCRIPTIVE.issuperset(end))
            completed.append(next((words for words in longer if self._names.find(words)), part))
        return [*completed, last] if parts else []

    def _noun_for(self, adjectives: Words, last: Words) -> Words:
        """In "whole or almond milk" the first choice is milk; in "raw or toasted almond flour" it is not."""
        if last[0] in ADJECTIVES:
            return tuple(dropwhile(lambda word: word in ADJECTIVES or word in FREE_FROM, last))
        for start in range(len(last)):
            if adjectives + last[start:] in self._names.whole:
                return last[start:]
        ordinary = not _ORDINARY.isdisjoint(adjectives) and self._names.find(last[-1:])
        return last[-1:] if ordinary else tuple([word for word in last if word not in FREE_FROM])

    def _read_near(self, words: Words, hints: frozenset[str], result: Matched, *, weighed: bool) -> None:
        head, rest = self._head(words, hints)
        named, unknown = self._names.scan(rest, _IN_NAME)
        result.sure = False
        cleared = 0
        for claim in FREE_FROM_FLAGS.keys() & words:
            cleared |= FREE_FROM_FLAGS[claim][0]
        raised = revealed_by(unknown) | (flags_of(head) if head else 0)
        for food in named:
            raised |= flags_of(food)
        result.flags |= raised & ~cleared
        if head:
            (result.foods if weighed else result.also).append(head)
        result.also += [food for food in named if food is not head and not cleared]

    def _head(self, words: Words, hints: frozenset[str]) -> tuple[Food | None, Words]:
        """The food that a name ends in, and the other words: an onion dip is a dip and no onion."""
        ending = self._names.respell(words[-12:])
        while len(ending) > 1 and ending[-1] in _SAYS_LITTLE and not self._names.find(ending[-2:]):
            ending = ending[:-1]
        for start in range(len(ending)):
            if DESCRIPTIVE.issuperset(ending[start:]):
                break
            if found := self._names.find(ending[start:], hints | (ADJECTIVES & set(ending[:start]))):
                return found.food, (words[:start] if ending == words else words + ending)
        named, _ = self._names.scan(ending, _IN_NAME)
        return self._names.most_like(ending) or (named[-1] if named else None), words

    def _take(self, found: Found, result: Matched, *, weighed: bool) -> None:
        food, raised, sure = qualify(found, result.leading, self._names)
        (result.foods if weighed else result.also).append(food)
        result.flags |= raised
        result.sure &= sure

    def _read_remark(self, text: str, words: Words, result: Matched) -> None:
        if HARMLESS_IN_REMARKS.issuperset(words):
            return
        if not _LEFT_OUT.isdisjoint(words[-1:]) and "with" not in words and "in" not in words:
            # Only a part is thrown away in "4 oz brie rind removed".
            for word in words[:-2]:
                result.flags |= 0 if word in result.leading else STEP_WORDS.get(word, 0)
            if words[0] not in ("or", "plus") and not text[:1].isdigit():
                return
        denied = words[0] in _DENIALS and _LIMITS.isdisjoint(words[1:])
        if denied and _LINKS.union(("but", "use")).isdisjoint(words[2:]):
            return
        if "into" in words:
            # Potatoes that are cut into chips are still potatoes.
            shapes = words.index("into")
            words = words[:shapes] + tuple([word for word in words[shapes:] if word not in CUT_INTO])
        named, unknown = self._names.scan(words, HARMLESS_IN_REMARKS)
        for food in named:
            if food not in result.foods and food not in result.also:
                self._take(Found(food, frozenset()), result, weighed=False)
        # A remark may repeat a word of the name: "almond milk (the more almond the better)".
        unknown = [word for word in unknown if word not in result.leading or not text]
        result.flags |= revealed_by(unknown)
        if unknown and (
            revealed_by(unknown) or result.leading <= _ANY_PRODUCT or not _is_brand(unknown, text)
        ):
            result.puzzle = result.puzzle or unknown[0]


def _is_brand(unknown: list[str], text: str) -> bool:
    """Whether a remark recommends a product, and its unknown words are all of that name."""
    brand = _BRAND.search(text)
    return bool(brand and set(split_words(" ".join(_CAPITALISED.findall(text)))).issuperset(unknown))


def _states(clauses: list[tuple[str, Words]], said: frozenset[str]) -> frozenset[str]:
    describing = [words for _, words in clauses if _DESCRIBING.issuperset(words)]
    states = _NOTHING.union(*describing)
    # Spinach that is washed and dried is still fresh.
    return states if said.isdisjoint(("rinsed", "washed", "patted")) else states - {"dried"}


def _only_flavours(flavour: Food, food: Food, name: Words) -> bool:
    """Whether a food named before another can bring nothing but its own allergens."""
    produce = flavour.group in PRODUCE or "vanilla" in flavour.name or "truffle" in flavour.name
    seasoning = flavour.group in ("herb", "spice") or flavour.name in ("garlic", "chilli")
    if name[-1] in ("dip", "soup", "salad"):
        return False
    if food.group in _FLAVOURED:
        return produce
    if food.group in ("sweet", "sauce"):
        mild = (
            seasoning
            or (produce and flavour.group != "vegetable")
            or flavour.group in ("vinegar", "nut", "seed")
        )
        return mild and food.packaged and not WIDE_NAMES.issuperset(set(name) - DESCRIPTIVE)
    return seasoning and food.group in ("vegetable", "fruit", "fat", "processed_meat")


def _start_of_tail(words: Words) -> int:
    """Where "salt to taste" and "tuna in oil" stop naming the food."""
    for place, word in enumerate(words):
        if word in STARTS_REMARK and not _IN_NAME.issuperset(words[:place]):
            return place
    return len(words)


def _split(words: Words, link: str) -> list[Words]:
    """Split at a link, but not at the one in "peeled and chopped onion"."""
    parts: list[Words] = [()]
    for word in words:
        if word != link:
            parts[-1] += (word,)
        elif parts[-1] and (link == "or" or not ADJECTIVES.issuperset(parts[-1])):
            parts.append(())
    if len(parts) > 1 and ADJECTIVES.issuperset(parts[-1]):
        parts.pop()
    return [part for part in parts if part]
