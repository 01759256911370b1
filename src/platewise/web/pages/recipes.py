"""One recipe: reading it, rating it and cooking from it."""

from typing import Annotated, Any
from urllib.parse import urlencode, urlsplit

from fastapi import Form, Query, Request, Response

from platewise.app import browsing, cookbook, ratings
from platewise.app.cookbook import RecipeDetail
from platewise.app.cooking import method_for
from platewise.app.household import get_household, today
from platewise.app.ratings import Opinion
from platewise.app.taste import Taste
from platewise.web.api.recipe_models import Scaling
from platewise.web.pages.cookbook_parts import FromForm, cookbook_page, report_change
from platewise.web.recipe_links import RecipeId, recipe_url
from platewise.web.rendering import redirect
from platewise.web.routing import MyKitchen, page_router

router = page_router("/recipes/{recipe_id}")


class ScalingForm(Scaling, FromForm):
    def query(self, **changes: Any) -> str:
        values = self.model_dump() | changes
        shown = {name: f"{v:g}" if isinstance(v, float) else v for name, v in values.items() if v}
        return f"?{urlencode(shown)}" if shown else ""


@router.get("")
def recipe_page(
    request: Request, kitchen: MyKitchen, recipe_id: RecipeId, scaling: Annotated[ScalingForm, Query()]
) -> Response:
    detail = cookbook.get_recipe(kitchen, recipe_id, deleted_too=True)
    key, members = detail.stored.key, get_household(kitchen).members
    only = browsing.everyones_filter(kitchen)
    similar = [] if detail.stored.deleted else Taste(kitchen).similar(recipe_id, 4, only)
    return cookbook_page(
        request,
        "recipe",
        **_to_cook(detail, scaling),
        source=_site_of(detail.stored.recipe.url),
        objections=browsing.objections(kitchen, key),
        opinion=ratings.opinions(kitchen).get(key) or Opinion(),
        members=[(member, ratings.opinions(kitchen, member.id).get(key) or Opinion()) for member in members],
        similar=browsing.cards_for(kitchen, similar),
    )


@router.get("/cook")
def cook_page(
    request: Request, kitchen: MyKitchen, recipe_id: RecipeId, scaling: Annotated[ScalingForm, Query()]
) -> Response:
    detail = cookbook.get_recipe(kitchen, recipe_id, deleted_too=True)
    objections = browsing.objections(kitchen, detail.stored.key)
    return cookbook_page(request, "cook", **_to_cook(detail, scaling), objections=objections)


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


@router.post("/favourite")
def set_favourite(
    request: Request,
    kitchen: MyKitchen,
    recipe_id: RecipeId,
    undo: Annotated[bool, Form()] = False,
    next: Annotated[str, Form()] = "",
) -> Response:
    ratings.record_event(kitchen, recipe_id, "favourite", undo=undo)
    return redirect(request, next or recipe_url(recipe_id))


@router.post("/cooked")
def note_cooked(request: Request, kitchen: MyKitchen, recipe_id: RecipeId) -> Response:
    ratings.record_event(kitchen, recipe_id, "cooked", day=today(kitchen))
    return redirect(request, recipe_url(recipe_id), "Noted as cooked. Give it stars once you have eaten.")


@router.post("/delete")
def delete(request: Request, kitchen: MyKitchen, recipe_id: RecipeId) -> Response:
    stored = cookbook.delete_recipe(kitchen, recipe_id)
    report_change(request, kitchen, f"Deleted {stored.recipe.title}.")
    return redirect(request, recipe_url(recipe_id))


@router.post("/restore")
def restore(request: Request, kitchen: MyKitchen, recipe_id: RecipeId) -> Response:
    report_change(request, kitchen, f"Restored {cookbook.restore_recipe(kitchen, recipe_id).recipe.title}.")
    return redirect(request, recipe_url(recipe_id))


def _to_cook(detail: RecipeDetail, scaling: ScalingForm) -> dict[str, Any]:
    return {
        "stored": detail.stored,
        "recipe": detail.stored.recipe,
        "profile": detail.profile,
        "scaling": scaling,
        "method": method_for(detail.profile, scaling.servings, scaling.units),
    }


def _site_of(url: str | None) -> str | None:
    """`None` for what is not safe to link to. An imported file may give any text as its address."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    is_web = (url or "").lower().startswith(("http://", "https://"))
    return (parts.hostname or "").removeprefix("www.") if is_web else None
