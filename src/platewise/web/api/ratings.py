"""A household's ratings and favourites, and the recommendations that follow from them."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from platewise.app import browsing, ratings
from platewise.app.household import member_called, today
from platewise.app.kitchen import Kitchen
from platewise.app.people import household
from platewise.app.taste import Suggestion, Taste
from platewise.web.api.recipe_models import Restrictions
from platewise.web.recipe_links import RecipeId
from platewise.web.routing import MyKitchen, api_router

router = api_router("Ratings and recommendations")

MemberName = Annotated[str | None, Query(max_length=100, description="By default, the whole household.")]


class Stars(BaseModel, extra="forbid"):
    rating: float = Field(ge=1, le=5)


class Rated(BaseModel):
    recipe: str
    title: str
    rating: float
    member: str | None


class Event(BaseModel, extra="forbid"):
    event: Literal["viewed", "saved", "cooked", "favourite", "skipped"]
    date: dt.date | None = Field(None, description="By default, today. A favourite has no date.")
    undo: bool = False


class Lookalikes(Restrictions):
    suitable: bool = Field(True, description="Add the limits of the household and all of its members.")
    k: int = Field(10, ge=1, le=200)


class Wanted(Restrictions):
    k: int = Field(10, ge=1, le=200)
    member: str | None = Field(None, max_length=100, description="One member's taste, not everybody's.")
    health: float = Field(0, ge=0, le=1, description="0 is taste alone, and 1 the FSA score alone.")


@router.get("/ratings")
def list_ratings(kitchen: MyKitchen, member: MemberName = None) -> list[browsing.RatedRecipe]:
    """Every recipe that has been rated, cooked or made a favourite."""
    return browsing.rated_recipes(kitchen, _member(kitchen, member))


@router.put("/recipes/{recipe_id}/rating")
def rate_recipe(kitchen: MyKitchen, recipe_id: RecipeId, stars: Stars, member: MemberName = None) -> Rated:
    """Give 1 to 5 stars. They count from the next plan or recommendation."""
    stored = ratings.rate(kitchen, recipe_id, stars.rating, member=_member(kitchen, member))
    return Rated(recipe=stored.id, title=stored.recipe.title, rating=stars.rating, member=member)


@router.delete("/recipes/{recipe_id}/rating", status_code=204)
def remove_rating(kitchen: MyKitchen, recipe_id: RecipeId, member: MemberName = None) -> None:
    """Take a rating back."""
    ratings.rate(kitchen, recipe_id, None, member=_member(kitchen, member))


@router.post("/recipes/{recipe_id}/events", status_code=204)
def record_event(kitchen: MyKitchen, recipe_id: RecipeId, event: Event, member: MemberName = None) -> None:
    """Note that a recipe was cooked, is a favourite and so on, or take that back."""
    day = event.date or today(kitchen)
    ratings.record_event(
        kitchen, recipe_id, event.event, member=_member(kitchen, member), day=day, undo=event.undo
    )


@router.get("/recommendations")
def recommend_recipes(kitchen: MyKitchen, wanted: Annotated[Wanted, Query()]) -> list[Suggestion]:
    """The best recipes that the household has not tried and may eat, each with its reason."""
    member = _member(kitchen, wanted.member)
    people = household(kitchen, None if member is None else [member])
    return Taste(kitchen).recommend(people, wanted.k, health=wanted.health, only=wanted.filter(kitchen))


@router.get("/recipes/{recipe_id}/similar")
def similar_recipes(
    kitchen: MyKitchen, recipe_id: RecipeId, wanted: Annotated[Lookalikes, Query()]
) -> list[Suggestion]:
    """The recipes that are most like this one, by default of those that everybody may eat."""
    return Taste(kitchen).similar(recipe_id, wanted.k, wanted.filter(kitchen))


def _member(kitchen: Kitchen, name: str | None) -> int | None:
    return None if name is None else member_called(kitchen, name).id
