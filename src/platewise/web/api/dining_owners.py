"""Running a restaurant: its details and menu, its sales and forecasts, and what people nearby search for."""

import datetime as dt
from typing import Annotated, Any

from fastapi import File, Query, UploadFile
from pydantic import BaseModel, Field

from platewise.app.dining import claims, demand, managing
from platewise.app.dining.insights import Insights, insights
from platewise.app.dining.merging import Summary
from platewise.app.kitchen import Kitchen
from platewise.dining.places import Dish, Place
from platewise.store.dining.menus import StoredDish
from platewise.store.dining.owners import Claim
from platewise.web.api import dining_inputs as inputs
from platewise.web.routing import MyAccount, MyKitchen, api_router, upload

router = api_router("Running a restaurant", "/dining")

ONE = "/restaurants/{restaurant_id}"


class ClaimNote(BaseModel, extra="forbid"):
    note: str = Field("", description="How the installation's owner can check the claim.")


class RestaurantChange(BaseModel, extra="forbid"):
    """Only the fields that are sent change."""

    version: int | None = None
    name: str = ""
    address: str = ""
    city: str = ""
    latitude: float | None = None
    longitude: float | None = None
    timezone: str | None = None
    country: str | None = None
    cuisines: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    hours: str = ""
    price: int | None = None
    website: str = ""


class Ingredients(BaseModel, extra="forbid"):
    ingredients: list[str]
    servings: float = 1


class DishChange(BaseModel, extra="forbid"):
    """Only the fields that are sent change."""

    version: int | None = None
    name: str = ""
    description: str = ""
    price: float | None = None
    currency: str = ""
    allergens: tuple[str, ...] = ()
    diets: tuple[str, ...] = ()
    recipe: Ingredients | str | None = Field(
        None, description="Ingredients, or a recipe's id. Null estimates."
    )

    def save(self, kitchen: Kitchen, restaurant_id: int, dish_id: int | None) -> "SavedDish":
        changes: dict[str, Any] = self.model_dump(exclude_unset=True)
        if isinstance(self.recipe, Ingredients):
            changes["recipe"] = managing.recipe_of_lines(
                kitchen, self.recipe.ingredients, self.recipe.servings
            )
        elif self.recipe is not None:
            changes["recipe"] = managing.recipe_of_cookbook(kitchen, self.recipe)
        return SavedDish.of(managing.save_dish(kitchen, restaurant_id, dish_id, **changes))


class SavedDish(BaseModel):
    id: int
    version: int
    dish: Dish

    @classmethod
    def of(cls, stored: StoredDish) -> "SavedDish":
        return cls(id=stored.id, version=stored.version, dish=stored.dish)


class SavedRestaurant(BaseModel):
    version: int
    place: Place


@router.post("/prep")
@upload(inputs.UPLOAD_BYTES)
def prep_sheet_of_file(asked: Annotated[inputs.PrepInput, File()]) -> demand.Outlook:
    """From a till log or daily counts alone. Nothing is stored."""
    columns = inputs.headers_in(asked.columns), inputs.listed(asked.dishes)
    return demand.outlook_of_file(inputs.source_of(asked.file), asked.wanted(), *columns)


@router.get("/claims")
def list_own_claims(kitchen: MyKitchen) -> list[Claim]:
    return claims.own_claims(kitchen)


@router.put(ONE + "/claim")
def claim_restaurant(kitchen: MyKitchen, restaurant_id: int, claim: ClaimNote) -> Claim:
    """The other routes here open once the installation's owner approves."""
    return claims.claim_restaurant(kitchen, restaurant_id, claim.note)


@router.delete(ONE + "/claim", status_code=204)
def withdraw_claim(kitchen: MyKitchen, restaurant_id: int) -> None:
    """Your sales of the restaurant are deleted too."""
    claims.withdraw_claim(kitchen, restaurant_id)


@router.patch(ONE)
def change_restaurant(
    kitchen: MyKitchen, account: MyAccount, restaurant_id: int, change: RestaurantChange
) -> SavedRestaurant:
    changes = change.model_dump(exclude_unset=True)
    saved = managing.change_restaurant(kitchen, restaurant_id, may_move=account.owner, **changes)
    return SavedRestaurant(version=saved.version, place=saved.place)


@router.get(ONE + "/dishes")
def list_dishes(kitchen: MyKitchen, restaurant_id: int) -> list[SavedDish]:
    return [SavedDish.of(stored) for stored in managing.managed_menu(kitchen, restaurant_id)[1]]


@router.post(ONE + "/dishes", status_code=201)
def add_dish(kitchen: MyKitchen, restaurant_id: int, dish: DishChange) -> SavedDish:
    return dish.save(kitchen, restaurant_id, None)


@router.patch(ONE + "/dishes/{dish_id}")
def change_dish(kitchen: MyKitchen, restaurant_id: int, dish_id: int, change: DishChange) -> SavedDish:
    return change.save(kitchen, restaurant_id, dish_id)


@router.delete(ONE + "/dishes/{dish_id}", status_code=204)
def remove_dish(kitchen: MyKitchen, restaurant_id: int, dish_id: int) -> None:
    managing.remove_dish(kitchen, restaurant_id, dish_id)


@router.post(ONE + "/menu")
def upload_menu(
    kitchen: MyKitchen, restaurant_id: int, file: UploadFile, columns: inputs.Columns = ""
) -> Summary:
    return managing.upload_menu(kitchen, restaurant_id, inputs.source_of(file), inputs.headers_in(columns))


@router.post(ONE + "/sales")
@upload(inputs.UPLOAD_BYTES)
def upload_sales(
    kitchen: MyKitchen,
    restaurant_id: int,
    file: UploadFile,
    columns: inputs.Columns = "",
    dishes: inputs.DishColumns = "",
) -> demand.Upload:
    """Files may overlap."""
    named = inputs.headers_in(columns), inputs.listed(dishes)
    return demand.upload_sales(kitchen, restaurant_id, inputs.source_of(file), *named)


@router.delete(ONE + "/sales", status_code=204)
def delete_sales(
    kitchen: MyKitchen, restaurant_id: int, first: dt.date | None = None, last: dt.date | None = None
) -> None:
    demand.delete_sales(kitchen, restaurant_id, first, last)


@router.get(ONE + "/forecast")
def forecast_demand(
    kitchen: MyKitchen, restaurant_id: int, asked: Annotated[inputs.ForecastInput, Query()]
) -> demand.Outlook:
    """Guests and each dish, with 80% intervals, amounts to prepare and a backtest."""
    return demand.restaurant_outlook(kitchen, restaurant_id, asked.wanted(backtest=True))


@router.get(ONE + "/insights")
def get_insights(kitchen: MyKitchen, restaurant_id: int) -> Insights:
    return insights(kitchen, restaurant_id)
