"""What the routes and pages for plans take."""

import datetime as dt
from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from platewise.planning.household import MOST_DAYS, MOST_PEOPLE, MOST_WORDS, Method, PlanRequest

#: A search this many times the usual length takes about a second. The command line allows more.
MOST_EFFORT = 30
_LARGEST = 2**31 - 1

Date = Annotated[dt.date, Field(ge=dt.date(1900, 1, 1), le=dt.date(9000, 12, 31))]
Id = Annotated[int, Path(ge=1, le=_LARGEST)]
Offset = Annotated[int, Query(ge=0, le=_LARGEST)]
Words = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=100)], ...], Field(max_length=MOST_WORDS)
]
RecipeId = Annotated[str, Field(min_length=1, max_length=2000)]
Portions = Annotated[float, Field(ge=0.5, le=MOST_PEOPLE, description="Adult portions.")]
Minutes = Annotated[int, Field(ge=1, le=100_000)]
Money = Annotated[float, Field(ge=0, le=1e12, description="For seven days, in the household's currency.")]
Version = Annotated[
    int | None,
    Field(ge=1, le=_LARGEST, description="If given, the change is refused unless it is the latest."),
]


class PlanInput(BaseModel, extra="forbid"):
    """Its limits add to the household's, and never ease them."""

    start: Date | None = Field(None, description="By default today, in the household's time zone.")
    days: int = Field(7, ge=1, le=MOST_DAYS)
    people: Portions | None = None
    avoid: Words = Field((), description="Allergens or foods.")
    diets: Words = ()
    max_minutes: Minutes | None = None
    budget: Money | None = None
    rules: Words = Field((), examples=[["fish at least once"]])
    use_up: Words = Field((), description="Foods that at least one meal must use.")
    lunches: bool = False
    locks: dict[int, RecipeId] = Field({}, max_length=MOST_DAYS, description="Recipe ids by day, from 1.")
    method: Method = "search"
    preset: str | None = Field(None, max_length=100)
    effort: float = Field(1, ge=0, le=MOST_EFFORT)
    seed: int = Field(0, ge=0, le=_LARGEST)

    def request(self) -> PlanRequest:
        return PlanRequest(**{name: getattr(self, name) for name in PlanInput.model_fields})
