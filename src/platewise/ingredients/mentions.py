"""Allergens and animal foods that a title or a step names although no line does: "brush with egg"."""

from collections.abc import Iterator, Set

from platewise.ingredients.flags import FREE_FROM_FLAGS, MEAT, STEP_WORDS, TITLE_WORDS, flags, flags_of
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.words import split_words
from platewise.recipes.recipe import Recipe

_SPACES = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
# Each spelling as bytes, because splitting bytes is the fastest way to rule a whole recipe out.
_SPELLINGS = {
    spelling.encode(): word
    for word in STEP_WORDS
    for spelling in (word, f"{word}s", f"{word}es", f"{word[:-1]}ies")
} | {b"yoghurt": "yogurt", "crème".encode(): "creme"}
_ANY_SPELLING = frozenset(_SPELLINGS)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: After a food's name, these make it a tool, a comparison or something to go with the food.
_NOT_EATEN = _words(
    "free less substitute alternative replacer knife thermometer mallet tenderizer grinder slicer grater "
    "cloth pan tray sheet machine maker dish board spatula timer cooker pot fork paper liner size "
    "sized shape shaped like style color colored colour coloured consistency texture seasoning rub "
    "marinade spice glass bottle cork plant"
)
_ONLY_LIKE = _words("consistency resemble resembling size texture similar like thickness color colour shape")
_IMITATION = _words("mock faux fake imitation no not without vegan vegetarian")
_PLANTS = _words(
    "cauliflower zucchini courgette squash carrot cabbage mushroom portobello eggplant aubergine tofu "
    "bean lentil chickpea jackfruit cucumber vegetable potato coconut cashew almond oat soy rice nut seed "
    "apple pumpkin corn"
)
_MADE_FROM_PLANTS = _words(
    "steak meat bacon sausage noodle pasta spaghetti lasagna lasagne milk butter cream cheese yogurt "
    "flour tortilla"
)
_CREAMING = _words("together the until in butter shortening sugar margarine well")
_SERVED_WITH = _words("sauce dressing dip gravy stuffing glaze topping")


def in_title(title: str, raised: int, listed: Set[str], names: NameIndex) -> int:
    """The flags that a title or heading adds to those `raised` by the lines, whose words are `listed`."""
    words = split_words(title)
    found = 0
    for place, word in enumerate(words):
        if TITLE_WORDS.get(word, 0) & ~raised and word not in listed and not _is_dish_for(words, place):
            found |= _meaning(words, place, names)
    if found:
        for claim in FREE_FROM_FLAGS.keys() & words:
            found &= ~FREE_FROM_FLAGS[claim][0]
    return found & ~raised & ~(MEAT | flags("no-pork") if "mock" in words else 0)


def in_steps(
    recipe: Recipe, lowered: str, raised: int, listed: Set[str], names: NameIndex
) -> Iterator[tuple[str, int]]:
    """Each step with the flags that it adds. `lowered` is all the steps in lower case."""
    for spelling in sorted(
        _ANY_SPELLING.intersection(lowered.encode(errors="replace").translate(_SPACES).split())
    ):
        word = _SPELLINGS[spelling]
        if not STEP_WORDS[word] & ~raised:
            continue
        # "the milk" is the listed oat milk, and "the bread" is the dish itself.
        known = word in listed or word in split_words(recipe.title)
        if word == "butter":
            # Nobody calls peanut butter "the butter".
            known = known and not listed.isdisjoint(("vegan", "dairyfree"))
        for step in recipe.steps:
            if spelling.decode() in step.lower() and (
                found := _in_step(step, word, names, known=known) & ~raised
            ):
                yield step, found


def _in_step(step: str, word: str, names: NameIndex, *, known: bool) -> int:
    found = 0
    for sentence in step.replace(";", ".").split("."):
        if word[:-1] not in sentence.lower() and word not in ("yogurt", "creme"):
            continue
        words = split_words(sentence)
        for place in (place for place, other in enumerate(words) if other == word):
            if not known or (
                place and words[place - 1] == "with" and words[0] in ("brush", "grease", "serve")
            ):
                found |= _meaning(words, place, names)
    return found


def _is_dish_for(words: Words, place: int) -> bool:
    """A steak sauce, or a rub for chicken, has no meat in it."""
    if "for" in words[1:place]:
        return True
    return words[place] in ("steak", "pasta", "spaghetti") and not _SERVED_WITH.isdisjoint(
        words[place + 1 :][:1]
    )


def _meaning(words: Words, place: int, names: NameIndex) -> int:
    """The flags of a telltale word, given its neighbours."""
    word = words[place]
    before = words[place - 1] if place else ""
    after = words[place + 1] if place + 1 < len(words) else ""
    if after in _NOT_EATEN and not (word in ("butter", "buttered", "flour", "floured") and after != "knife"):
        return 0
    if (word, after) in (("fish", "out"), ("fish", "slice")):
        return 0
    if before in _IMITATION or words[max(0, place - 2) : place] == ("instead", "of"):
        return 0
    if not _ONLY_LIKE.isdisjoint(words[max(0, place - 4) : place]) and not _ends_comparison(words, place):
        return 0
    if (
        word == "cream"
        and (after in _CREAMING or not before)
        and before not in ("the", "with", "whipped", "sour")
    ):
        return 0
    found = STEP_WORDS[word] & ~FREE_FROM_FLAGS.get(before, (0, 0))[0]
    for start, end in ((-2, 1), (0, 3), (-1, 2), (-1, 1), (0, 2)):
        name = words[max(0, place + start) : place + end]
        if len(name) > 1 and (food := names.whole.get(name)) and food.allergens is not None:
            return found & flags_of(food)
    return 0 if before in _PLANTS and word in _MADE_FROM_PLANTS else found


def _ends_comparison(words: Words, place: int) -> bool:
    """In "if you like, add cream" and "shape and brush with egg" the food is real."""
    near = words[max(0, place - 4) : place]
    start = max(at for at, word in enumerate(near) if word in _ONLY_LIKE)
    real = ("with", "add", "and", "then", "in", "stir", "use", "top", "serve")
    return any(word in real for word in near[start:]) or near[max(0, start - 1)] == "you"
