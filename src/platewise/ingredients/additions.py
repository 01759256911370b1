"""Foods that a step serves or finishes a dish with although no line lists them: "serve with custard"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from platewise.foods.food import Food
from platewise.ingredients.flags import flags_of
from platewise.ingredients.listed import Listed
from platewise.ingredients.names import NameIndex, Words
from platewise.ingredients.words import DESCRIPTIVE, FREE_FROM, NEIGHBOURS, STARTS_REMARK, split_words
from platewise.recipes.recipe import Recipe

_ADDING = re.compile(
    r"[ (](?:(serve|enjoy|eat|great|good|delicious|lovely|pile)"
    r"|top|garnish|sprinkle|drizzle|brush|dust|finish|decorate)"
    r"(?:d|ed|ped)? (?:[a-z]+,? ){0,4}?(?:with|(?(1)(?:over|on|onto|in|alongside)|with)) ([^.;:!(]{1,120})"
)
_ITEMS = re.compile(r" ?(?:,|\b(?:and(?!.half)|or|with|over|on)\b) ?")
_PORTION = re.compile(r"^(?:(?:[a-z0-9/]+ ){1,3}of |(?:some|your|extra|more) )*")


def added_in_steps(
    recipe: Recipe, lowered: str, raised: int, listed: Listed, names: NameIndex
) -> Iterator[tuple[str, int]]:
    """Each step with the flags, beyond those `raised`, of what it adds. `lowered` is all the steps."""
    phrases = _ADDING.findall(f" {lowered}")
    seen = set()
    for serving, text in phrases:
        for name, food in _foods_in(text, names):
            found = flags_of(food) & ~raised
            if not found or (name, food, serving) in seen:
                continue
            seen.add((name, food, serving))
            if not is_own(name, food, recipe, listed, served=bool(serving)):
                # A step with no full stop runs into the next.
                yield next((step for step in recipe.steps if text[:20] in step.lower()), text), found


@lru_cache(maxsize=1 << 13)
def _foods_in(text: str, names: NameIndex) -> list[tuple[Words, Food]]:
    foods = []
    for place, item in enumerate(_ITEMS.split(text)):
        words = split_words(_PORTION.sub("", item))
        words = words[: next((end for end, word in enumerate(words) if word in STARTS_REMARK), None)]
        # "The sauce" has been made already, and in "and roll" the step goes on.
        if not words or "the" in words or (place and item.partition(" ")[0] in NEIGHBOURS["also_verbs"]):
            continue
        if FREE_FROM.isdisjoint(words) and (found := names.find(words)):
            foods.append((tuple([word for word in words if word not in DESCRIPTIVE]) or words, found.food))
    return foods


def is_own(name: Words, food: Food, recipe: Recipe, listed: Listed, *, served: bool) -> bool:
    """Whether a name stands for a listed food, or for something that the recipe makes of them."""
    title = split_words(recipe.title)
    known = listed.words.union(title)
    if known.issuperset(name) or name == ("vegetable",):
        return True
    if name[0] == "pie":
        return not (
            known.isdisjoint(("crust", "pastry", "shell", "flour", "crumb")) and "bread" not in listed.groups
        )
    if name[-1] in NEIGHBOURS["made_here"]:
        if len(name) > 1:
            return name[-1] in title or name[-1] in listed.words or not known.isdisjoint(name[:-1])
        return not served or " ".join(recipe.steps).lower().count(name[0]) > 1
    # "Top with cookies" may mean the listed gingersnaps.
    return len(name) == 1 and not served and food.group != "sauce" and food.group in listed.groups
