"""One recipe: reading it, rating it and cooking from it."""

from typing import Annotated

from fastapi import Form, Request, Response

from platewise.app import ratings
from platewise.web.recipe_links import RecipeId, recipe_url
from platewise.web.rendering import redirect
from platewise.web.routing import MyKitchen, page_router

router = page_router("/recipes/{recipe_id}")


@router.post("/rating")
def rate(
    request: Request,
    kitchen: MyKitchen,
    recipe_id: RecipeId,
    stars: Annotated[float | None, Form()] = None,
    member: Annotated[int | None, Form()] = None,
    next: Annotated[str, Form()] = "",
) -> Response:
    ratings.rate(kitchen, recipe_id, stars, member=member)
    return redirect(request, next or recipe_url(recipe_id))
