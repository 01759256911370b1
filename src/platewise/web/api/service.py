"""For a recipe site: recommendations, similar recipes and plans for its own users, and their events."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from platewise.app import service
from platewise.app.kitchen import Kitchen
from platewise.app.planning_results import Plan
from platewise.app.rating_imports import HEAVIEST, LONGEST_NAME
from platewise.app.ratings import EVENT_WEIGHTS, STARS
from platewise.app.taste import Suggestion, Taste
from platewise.app.training import erase_user
from platewise.catalog.filters import RecipeFilter
from platewise.formats.ratings import RatingRow
from platewise.planning.household import MOST_PLANS
from platewise.web.api.week_inputs import Minutes, PlanInput, RecipeId, Words
from platewise.web.routing import MyKitchen, api_router, for_services

router = api_router("Recipe sites", "/service")

MOST_EVENTS = 10_000
MOST_HISTORY = 5000
MOST_RESULTS = 200
UserId = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME, coerce_numbers_to_str=True)]
Stars = Annotated[float, Field(ge=-1e6, le=1e6)]
Scale = Annotated[tuple[Stars, Stars], Field(description="The lowest and the highest rating.")]


class Whose(BaseModel, extra="forbid"):
    user: UserId | None = Field(None, description="The site's own id. An unknown one gets general taste.")
    history: dict[RecipeId, Stars] | None = Field(
        None,
        max_length=MOST_HISTORY,
        description="Ratings by recipe id, in place of a user. Nothing is stored.",
    )
    scale: Scale = STARS

    def guest(self, kitchen: Kitchen) -> service.Guest:
        return service.guest_of(kitchen, self.user, self.history, self.scale)


class Wanted(BaseModel, extra="forbid"):
    limit: int = Field(10, ge=1, le=MOST_RESULTS)
    avoid: Words = Field(
        (), description="Allergens or foods. Recipes with an unknown ingredient are left out too."
    )
    diets: Words = ()
    course: str | None = Field(None, max_length=100)
    cuisine: str | None = Field(None, max_length=100)
    max_minutes: Minutes | None = None

    def filter(self, taste: Taste) -> RecipeFilter:
        words = self.model_dump(include=Wanted.model_fields.keys() - {"limit"})
        return RecipeFilter.of(taste.catalog.table, **words)


class RecommendationsInput(Wanted, Whose):
    model_config = {"json_schema_extra": {"examples": [{"user": "u42", "avoid": ["nuts"], "course": "main"}]}}
    health: float = Field(0, ge=0, le=1, description="0 ranks by taste alone, and 1 by the FSA score alone.")


class SimilarInput(Wanted):
    recipe_id: RecipeId


class SitePlansInput(PlanInput, Whose):
    plans: int = Field(1, ge=1, le=MOST_PLANS, description="How many to make.")


class Event(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    user: UserId
    recipe_id: RecipeId
    rating: Stars | None = Field(None, description="With neither a rating nor a kind, it is a like.")
    kind: str | None = Field(
        None, max_length=100, description=f"{', '.join(EVENT_WEIGHTS)}; or any, with a weight."
    )
    weight: float | None = Field(None, ge=-HEAVIEST, le=HEAVIEST, description="A like weighs 1.")
    time: datetime | None = Field(None, description="UTC, unless it has a zone.")

    def row(self, number: int) -> RatingRow:
        time = self.time.astimezone(UTC) if self.time and self.time.tzinfo else self.time
        kind = (self.kind or "").strip().lower() or None
        return RatingRow(self.user, self.recipe_id, self.rating, time, kind, self.weight, number)


class EventsInput(BaseModel, extra="forbid"):
    events: list[Event] = Field(min_length=1, max_length=MOST_EVENTS)
    scale: Scale = STARS


class Recommendations(BaseModel):
    recipes: list[Suggestion]
    known: bool = Field(
        description="Anything is known of this person. If not, the list follows general taste."
    )
    unknown_recipes: list[str] = Field(
        description="Those of the history that are not imported, and were ignored."
    )


class SitePlans(BaseModel):
    plans: list[Plan]
    unknown_recipes: list[str] = Field(
        description="Those of the history that are not imported, and were ignored."
    )


class EventsOutcome(BaseModel):
    added: int
    updated: int
    unchanged: int
    skipped: int
    reasons: list[str] = Field(description="Why the first were skipped, each with its number, from 1.")


@router.post("/recommendations")
@for_services
def recommend(kitchen: MyKitchen, asked: RecommendationsInput) -> Recommendations:
    """Recipes that this person has not rated or cooked, best first, each with its reason."""
    guest, taste = asked.guest(kitchen), Taste(kitchen)
    person = service.person_of(kitchen, guest)
    recipes = taste.recommend([person], asked.limit, health=asked.health, only=asked.filter(taste))
    return Recommendations(
        recipes=recipes, known=len(person.history) > 0, unknown_recipes=guest.unknown_recipes
    )


@router.get("/similar")
@for_services
def similar_recipes(kitchen: MyKitchen, asked: Annotated[SimilarInput, Query()]) -> list[Suggestion]:
    """The recipes most like one, by title, ingredients and kind."""
    taste = Taste(kitchen)
    return taste.similar(asked.recipe_id, asked.limit, asked.filter(taste))


@router.post("/plans")
@for_services
def make_plans(kitchen: MyKitchen, asked: SitePlansInput) -> SitePlans:
    """Plans for this person, best first. None is saved, and only the limits in the request hold."""
    guest = asked.guest(kitchen)
    plans = service.plans_for(kitchen, guest, asked.request(), asked.plans)
    return SitePlans.model_construct(plans=plans, unknown_recipes=guest.unknown_recipes)


@router.post("/events")
@for_services
def add_events(kitchen: MyKitchen, given: EventsInput) -> EventsOutcome:
    """Ratings, likes and other events. Sending a batch again changes nothing, so it is safe to retry."""
    rows = [event.row(number) for number, event in enumerate(given.events, 1)]
    return EventsOutcome.model_validate(service.add_events(kitchen, rows, given.scale), from_attributes=True)


@router.delete("/users/{user:path}", status_code=204)
@for_services
def erase_site_user(kitchen: MyKitchen, user: str) -> None:
    """Delete a user's ratings and events, and every saved model that learned from them."""
    erase_user(kitchen, user)
