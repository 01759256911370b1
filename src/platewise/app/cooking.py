"""A recipe made ready to cook from: scaled lines, and steps with their timers and ingredients."""

from dataclasses import dataclass

from platewise.catalog.profile import Profile
from platewise.ingredients.results import Line
from platewise.recipes.timers import timers_in
from platewise.recipes.words import words
from platewise.shopping.measures import Units
from platewise.shopping.scaling import scale_line


@dataclass(frozen=True)
class ScaledLine:
    text: str
    heading: bool


@dataclass(frozen=True)
class StepTimer:
    text: str
    seconds: int


@dataclass(frozen=True)
class Step:
    text: str
    #: The heading of the section that it begins.
    section: str | None
    timers: list[StepTimer]
    #: The scaled lines that it is the first to mention.
    ingredients: list[str]


@dataclass(frozen=True)
class Method:
    servings: float
    ingredients: list[ScaledLine]
    steps: list[Step]


def method_for(profile: Profile, servings: float | None = None, units: Units | None = None) -> Method:
    """Amounts within the steps stay as written."""
    analysis, recipe = profile.analysis, profile.recipe
    factor = servings / analysis.servings if servings else 1
    scaled = [
        ScaledLine(line.text.rstrip(": "), True)
        if line.status == "heading"
        else ScaledLine(scale_line(line.text, factor, units, recipe.measures, line), False)
        for line in analysis.lines
    ]
    unused = {n: _telling_words(line) for n, line in enumerate(analysis.lines) if line.status != "heading"}
    steps, section = [], None
    for text in recipe.steps:
        if text.startswith("# "):
            section = text[2:]
            continue
        used = _take_mentioned(unused, set(words(text)))
        timers = [StepTimer(*timer) for timer in timers_in(text)]
        steps.append(Step(text, section, timers, [scaled[n].text for n in used]))
        section = None
    return Method(servings or analysis.servings, scaled, steps)


def _telling_words(line: Line) -> list[str]:
    name = words(line.name or "")
    # Steps say "the chicken" for "chicken thighs", but "the stock" for "chicken stock".
    if line.food and line.food.group in ("beef", "pork", "lamb", "poultry", "fish", "cheese"):
        return name
    return name[-1:]


def _take_mentioned(unused: dict[int, list[str]], said: set[str]) -> list[int]:
    """A word stands for one line in each step, so that a cake's sugar does not bring its icing's along."""
    taken = []
    for number, name in list(unused.items()):
        if said.intersection(name):
            said.difference_update(name)
            taken.append(number)
            del unused[number]
    return taken
