"""The owner's forms for a restaurant's details and its menu."""

from typing import Annotated

from fastapi import Form, Request, Response, UploadFile

from platewise.app.dining import managing
from platewise.app.dining.merging import Summary
from platewise.app.dining.search import locate
from platewise.dining.dishes.facts import dish_facts
from platewise.foods.vocabulary import ALLERGENS
from platewise.web.api import dining_inputs as inputs
from platewise.web.pages.dining_owners import owner_page
from platewise.web.rendering import flash, redirect
from platewise.web.routing import MyAccount, MyKitchen, page_router

router = page_router("/dining/owner/{restaurant_id}")


class DetailsForm(inputs.Filled):
    version: int
    name: str = ""
    address: str = ""
    city: str = ""
    position: str = ""
    timezone: str | None = None
    country: str | None = None
    cuisines: str = ""
    diets: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hours: str = ""
    price: int | None = None
    website: str = ""


class DishForm(inputs.Filled):
    dish_id: int | None = None
    version: int | None = None
    name: str = ""
    description: str = ""
    price: float | None = None
    currency: str = ""
    allergens: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    ingredients: str = ""
    servings: float = 1


def flash_summary(request: Request, summary: Summary) -> None:
    flash(request, str(summary), "warning" if summary.skipped else "ok")
    for note in summary.notes[:3]:
        flash(request, note, "warning")


@router.get("/details")
def details_page(request: Request, kitchen: MyKitchen, restaurant_id: int) -> Response:
    return owner_page(request, kitchen, restaurant_id, "details")


@router.post("/details")
def save_details(
    request: Request,
    kitchen: MyKitchen,
    account: MyAccount,
    restaurant_id: int,
    form: Annotated[DetailsForm, Form()],
) -> Response:
    changes = form.model_dump(exclude={"position"})
    changes["cuisines"] = inputs.listed(form.cuisines)
    if point := locate(kitchen, form.position):
        changes |= point._asdict()
    managing.change_restaurant(kitchen, restaurant_id, may_move=account.owner, **changes)
    return redirect(request, f"/dining/owner/{restaurant_id}/details", "Saved.")


@router.get("/menu")
def menu_page(request: Request, kitchen: MyKitchen, restaurant_id: int) -> Response:
    return owner_page(request, kitchen, restaurant_id, "menu", dish_facts=dish_facts)


@router.post("/menu")
def upload_menu(
    request: Request, kitchen: MyKitchen, restaurant_id: int, file: UploadFile, columns: inputs.Columns = ""
) -> Response:
    summary = managing.upload_menu(kitchen, restaurant_id, inputs.source_of(file), inputs.headers_in(columns))
    flash_summary(request, summary)
    return redirect(request, f"/dining/owner/{restaurant_id}/menu")


@router.get("/dish")
def dish_page(request: Request, kitchen: MyKitchen, restaurant_id: int, id: int | None = None) -> Response:
    stored = None if id is None else managing.dish_in(managing.managed_menu(kitchen, restaurant_id)[1], id)
    facts = stored and dish_facts(stored.dish)
    return owner_page(
        request, kitchen, restaurant_id, "dish", stored=stored, facts=facts, allergens=ALLERGENS
    )


@router.post("/dish")
def save_dish(
    request: Request, kitchen: MyKitchen, restaurant_id: int, form: Annotated[DishForm, Form()]
) -> Response:
    lines = form.ingredients.strip().splitlines()
    recipe = managing.recipe_of_lines(kitchen, lines, form.servings) if lines else None
    changes = form.model_dump(exclude={"ingredients", "servings"})
    saved = managing.save_dish(kitchen, restaurant_id, recipe=recipe, **changes)
    return redirect(request, f"/dining/owner/{restaurant_id}/menu", f"Saved {saved.dish.name}.")


@router.post("/dish/remove")
def remove_dish(
    request: Request, kitchen: MyKitchen, restaurant_id: int, dish_id: Annotated[int, Form()]
) -> Response:
    managing.remove_dish(kitchen, restaurant_id, dish_id)
    return redirect(request, f"/dining/owner/{restaurant_id}/menu", "The dish is off the menu.")
