"""The shopping list, the pantry and prices."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field

from platewise.app import pantry, prices, shopping
from platewise.formats.writers.shopping_list import LIST_FORMATS
from platewise.shopping.entries import Entry, ListWarning
from platewise.shopping.marks import LONGEST_TEXT, Action, Operation
from platewise.shopping.measures import Units
from platewise.store.shopping import ShoppingSettings
from platewise.web.api.week_inputs import Date
from platewise.web.routing import MyKitchen, api_router

router = api_router("Shopping")
Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT)]
ListFormat = Literal["text", "markdown", "csv"]


class ShoppingList(BaseModel):
    first: dt.date
    last: dt.date
    entries: list[Entry] = Field(description="In the order of the aisles.")
    units: Units
    currency: str
    estimated_cost: float | None = Field(description='Of whole packs, without "check you have".')
    unpriced: int
    warnings: list[ListWarning] = Field(description="The meals bought for that break a limit now.")


class OperationInput(BaseModel, extra="forbid"):
    action: Action
    item: Text = Field(description="An entry's `id`. To add an item, make one up that starts with `own:`.")
    seen: str = Field("", max_length=100, description="The entry's `seen`, to tick or untick it.")
    text: str = Field("", max_length=LONGEST_TEXT, description="The wording of an item to add.")
    id: Text | None = Field(None, description="Make one up, and the operation is safe to send again.")
    at: dt.datetime | None = Field(None, description="When the person did it. By default now.")


class Operations(BaseModel, extra="forbid"):
    operations: list[OperationInput] = Field(max_length=shopping.MOST_OPERATIONS)


class Cleared(BaseModel):
    removed: int


class ShoppingSettingsInput(BaseModel, extra="forbid"):
    units: Units | None = None
    currency: str | None = Field(None, pattern="^[A-Za-z]{3}$")
    per_euro: float | None = Field(None, gt=0, lt=1e9, description="Needed with a new currency.")


class StockInput(BaseModel, extra="forbid"):
    text: Text = Field(description="`500 g rice`; `cumin` is always kept in; `0 g flour` has run out.")


class PriceInput(BaseModel, extra="forbid"):
    text: Text = Field(description="An amount such as `6 eggs`, or a food alone for its kilogram.")
    price: float | None = Field(ge=0, lt=1e9, description="Null restores the estimate.")


@router.get("/shopping")
def get_shopping_list(
    kitchen: MyKitchen, first: Date | None = None, last: Date | None = None, units: Units | None = None
) -> ShoppingList:
    """The list for the meals of these dates: by default the current plan's, or seven days from `first`."""
    return ShoppingList(**shopping.shopping_list(kitchen, first, last, units=units).to_json())


@router.get(
    "/shopping/export",
    response_class=Response,
    responses={200: {"content": {kind.media_type: {} for kind in LIST_FORMATS.values()}}},
)
def export_shopping_list(
    kitchen: MyKitchen,
    format: ListFormat = "text",
    first: Date | None = None,
    last: Date | None = None,
    units: Units | None = None,
) -> Response:
    """The same list as a file."""
    found, kind = shopping.shopping_list(kitchen, first, last, units=units), LIST_FORMATS[format]
    headers = {"content-disposition": f'attachment; filename="shopping-{found.first}{kind.suffix}"'}
    return Response(kind.write(found), headers=headers, media_type=kind.media_type)


@router.post("/shopping/operations", status_code=204)
def change_shopping_list(kitchen: MyKitchen, asked: Operations) -> None:
    """Tick, untick, add and remove. Operations may come late, twice and in any order: the latest wins."""
    shopping.apply_operations(
        kitchen, [Operation(**op.model_dump(exclude_none=True)) for op in asked.operations]
    )


@router.post("/shopping/clear")
def clear_ticked_items(kitchen: MyKitchen) -> Cleared:
    """Remove the household's own items that are ticked."""
    return Cleared(removed=shopping.clear_ticked(kitchen))


@router.get("/shopping/settings")
def get_shopping_settings(kitchen: MyKitchen) -> ShoppingSettings:
    """The household's units and currency."""
    return prices.shopping_settings(kitchen)


@router.patch("/shopping/settings")
def change_shopping_settings(kitchen: MyKitchen, asked: ShoppingSettingsInput) -> ShoppingSettings:
    """Change the units or the currency. Own prices stay with the currency that they were given in."""
    return prices.change_shopping_settings(kitchen, **dict(asked))


@router.get("/pantry")
def list_pantry(kitchen: MyKitchen) -> list[pantry.PantryItem]:
    """What is at home, less what planned meals have used since it was counted."""
    return pantry.list_pantry(kitchen)


@router.put("/pantry")
def set_stock(kitchen: MyKitchen, asked: StockInput) -> pantry.PantryItem:
    """Say how much of one food there is today."""
    return pantry.set_stock(kitchen, asked.text)[0]


@router.delete("/pantry", status_code=204)
def remove_stock(kitchen: MyKitchen, food: Text) -> None:
    """Take one food out of the pantry."""
    pantry.remove_stock(kitchen, food)


@router.get("/prices")
def list_prices(
    kitchen: MyKitchen, food: Annotated[str, Query(max_length=LONGEST_TEXT)] = "", own: bool = False
) -> list[prices.Price]:
    """The prices of the foods with these letters in a name, or only the household's `own`."""
    return prices.list_prices(kitchen, food, own_only=own)


@router.put("/prices")
def set_price(kitchen: MyKitchen, asked: PriceInput) -> prices.Price:
    """Give one food the household's own price."""
    return prices.set_price(kitchen, asked.text, asked.price)
