"""What a researcher decides about a study, and the steps that follow from it for each participant."""

import itertools
import random
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, field_validator

Layout = Literal["grid", "list", "pie"]
LAYOUTS: tuple[Layout, ...] = ("grid", "list", "pie")
LIKERT_POINTS = 5
MOST_PERSONAS = 10
QUESTIONS = (
    "I am confident in the ratings that I gave.",
    "It was easy to grasp what each week contained.",
    "I enjoyed using this layout.",
)
INTRODUCTION = (
    "You will take the part of somebody with a given taste, and rate weeks of dinners on their behalf. "
    "Your answers and the time that each takes are recorded. Your name is not, and you may stop at any time."
)


def _distinct(items: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]


class Persona(BaseModel, frozen=True, extra="forbid"):
    name: Line
    about: Passage = ""
    recipes: Annotated[tuple[Line, ...], AfterValidator(_distinct)] = Field(
        min_length=1, max_length=30, description="The ids, or exact titles, of recipes that they love."
    )


class Design(BaseModel, frozen=True, extra="forbid"):
    title: Line
    introduction: Passage = INTRODUCTION
    personas: tuple[Persona, ...] = Field(min_length=1, max_length=MOST_PERSONAS)
    layouts: Annotated[tuple[Layout, ...], AfterValidator(_distinct)] = LAYOUTS
    bundles_per_layout: int = Field(5, ge=1, le=5, description="Weeks to rate in each layout.")
    stars: int = Field(4, ge=2, le=7, description="Weeks are rated from 1 to this.")
    questions: Annotated[tuple[Line, ...], AfterValidator(_distinct)] = Field(
        QUESTIONS, max_length=40, description="Statements, each agreed with from 1 to 5 after every layout."
    )
    closing_question: Passage = Field(
        "What did you like or miss?", description="Answered in words, at the end."
    )

    @field_validator("layouts")
    @classmethod
    def _compares(cls, layouts: tuple[Layout, ...]) -> tuple[Layout, ...]:
        if len(layouts) < 2:
            raise ValueError("choose at least two layouts to compare")
        return layouts

    @field_validator("personas")
    @classmethod
    def _named_apart(cls, personas: tuple[Persona, ...]) -> tuple[Persona, ...]:
        # Spreadsheets match text whatever its case.
        if len({persona.name.casefold() for persona in personas}) < len(personas):
            raise ValueError("give each its own name, since the results tell them apart by it")
        return personas

    @property
    def bundles_per_persona(self) -> int:
        return self.bundles_per_layout * len(self.layouts)


class Step(BaseModel, frozen=True):
    kind: Literal["persona", "bundle", "questionnaire", "vote"]
    layout: Layout | None = None
    #: Which of the persona's bundles, from 0.
    bundle: int | None = None
    #: A bundle's stars, or one number for each question. A vote's choice becomes its `layout`.
    values: tuple[int, ...] = ()
    text: str = ""
    #: Since the step before. `None` until it is answered.
    seconds: float | None = None


def steps_for(design: Design, seed: str, number: int) -> list[Step]:
    """Each run of participants, numbered from 1, takes every order of the layouts once, in a shuffled order.

    Bundles are dealt to layouts anew for each participant, so that no layout keeps the better ones.
    """
    orders = list(itertools.permutations(design.layouts))
    block, place = divmod(number - 1, len(orders))
    random.Random(f"{seed} block {block}").shuffle(orders)
    count = design.bundles_per_persona
    bundles = random.Random(f"{seed} participant {number}").sample(range(count), count)
    steps = [Step(kind="persona")]
    for layout in orders[place]:
        steps += [
            Step(kind="bundle", layout=layout, bundle=bundles.pop()) for _ in range(design.bundles_per_layout)
        ]
        steps += [Step(kind="questionnaire", layout=layout)] if design.questions else []
    return [*steps, Step(kind="vote")]
