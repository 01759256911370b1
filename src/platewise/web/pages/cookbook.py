"""Browsing and searching the cookbook."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from platewise.app import browsing
from platewise.app.cookbook import RecipePage
from platewise.app.kitchen import Kitchen
from platewise.app.people import household
from platewise.app.taste import Taste
from platewise.catalog.cards import RecipeCard
from platewise.catalog.filters import RecipeFilter
from platewise.errors import PlatewiseError, StorageError
from platewise.foods.vocabulary import ALLERGENS, DIETS
from platewise.recipes.kinds import COURSES, CUISINES
from platewise.web.api.recipe_models import Search
from platewise.web.pages.cookbook_parts import FromForm, cookbook_page
from platewise.web.routing import MyKitchen, page_router

router = page_router("/cookbook")

_CHOICES: dict[str, Any] = {
    "allergens": ALLERGENS,
    "diets": DIETS,
    "courses": COURSES,
    "cuisines": CUISINES[1:],
}
_FILTERS = ("avoid", "diet", "course", "cuisine", "max_minutes", "max_fsa", "max_ingredients", "suitable")


class SearchForm(Search, FromForm):
    pass


@router.get("")
def search_page(request: Request, kitchen: MyKitchen, search: Annotated[SearchForm, Query()]) -> Response:
    filters = sum(bool(getattr(search, name)) for name in _FILTERS)
    browsing_all = not (search.q.strip() or filters or search.shelf != "all" or search.order != "relevance")
    wordless = search.order == "relevance" and not search.q.strip()
    try:
        found, fault = search.model_copy(update={"order": "varied"} if wordless else {}).find(kitchen), None
    except StorageError:
        raise
    except PlatewiseError as error:
        found, fault = RecipePage(0, []), str(error)
    with_picks = browsing_all and not search.offset and found.total > search.limit
    picks = _picks(kitchen, 4) if with_picks and browsing.marked_keys(kitchen, "rated") else []
    return cookbook_page(
        request, "search", search=search, found=found, fault=fault, filters=filters, picks=picks, **_CHOICES
    )


@router.get("/for-you")
def recommendations_page(
    request: Request,
    kitchen: MyKitchen,
    course: Annotated[str, Query(max_length=100)] = "main",
    health: Annotated[float, Query(ge=0, le=1)] = 0,
) -> Response:
    picks = _picks(kitchen, 24, course, health)
    rated = len(browsing.marked_keys(kitchen, "rated"))
    return cookbook_page(
        request, "for_you", picks=picks, course=course, health=health, rated=rated, **_CHOICES
    )


@router.get("/deleted")
def deleted_page(request: Request, kitchen: MyKitchen) -> Response:
    return cookbook_page(request, "deleted", deleted=browsing.deleted_recipes(kitchen))


def _picks(
    kitchen: Kitchen, count: int, course: str = "main", health: float = 0
) -> list[tuple[RecipeCard, str | None]]:
    taste = Taste(kitchen)
    only = RecipeFilter.of(taste.catalog.table, course=course) | browsing.everyones_filter(kitchen)
    return browsing.cards_for(kitchen, taste.recommend(household(kitchen), count, health=health, only=only))
