"""The owner's pages: claims, forecasts, prep sheets, sales and the audience."""

import datetime as dt
from typing import Annotated, Any

from fastapi import File, Form, Query, Request, Response, UploadFile

from platewise.app.dining import claims, demand
from platewise.app.dining.insights import insights
from platewise.app.dining.managing import managed_menu
from platewise.app.dining.maps import Map, map_around
from platewise.app.kitchen import Kitchen
from platewise.dining.audience import SQUARE_DEGREES, square_width
from platewise.dining.geography import Point
from platewise.web.api import dining_inputs as inputs
from platewise.web.pages.dining import dining_page
from platewise.web.pages.dining_charts import chart_of
from platewise.web.rendering import flash, redirect
from platewise.web.routing import MyAccount, MyKitchen, page_router, upload

router = page_router("/dining")

Asked = Annotated[inputs.ForecastInput, Query()]


def owner_page(
    request: Request,
    kitchen: Kitchen,
    restaurant_id: int,
    template: str,
    area: Map | None = None,
    **context: Any,
) -> Response:
    restaurant, menu = managed_menu(kitchen, restaurant_id)
    return dining_page(request, template, area, restaurant=restaurant, menu=menu, **context)


@router.get("/owner")
def owners_home(request: Request, kitchen: MyKitchen) -> Response:
    return dining_page(request, "owners", claims=claims.own_claims(kitchen), asked=inputs.ForecastInput())


@router.post("/prep")
@upload(inputs.UPLOAD_BYTES)
def prep_sheet_of_file(request: Request, asked: Annotated[inputs.PrepInput, File()]) -> Response:
    columns = inputs.headers_in(asked.columns), inputs.listed(asked.dishes)
    outlook = demand.outlook_of_file(inputs.source_of(asked.file), asked.wanted(), *columns)
    return dining_page(request, "prep_of_file", outlook=outlook)


@router.post("/restaurants/{restaurant_id}/claim")
def claim(
    request: Request,
    kitchen: MyKitchen,
    account: MyAccount,
    restaurant_id: int,
    note: Annotated[str, Form()] = "",
) -> Response:
    made = claims.claim_restaurant(kitchen, restaurant_id, note)
    if account.owner:
        claims.decide_claim(kitchen.installation, kitchen.household_id, restaurant_id, approve=True)
        return redirect(request, f"/dining/owner/{restaurant_id}", f"You now manage {made.restaurant}.")
    return redirect(request, "/dining/owner", "Your claim is with the owner of this installation.")


@router.post("/restaurants/{restaurant_id}/withdraw")
def withdraw(request: Request, kitchen: MyKitchen, restaurant_id: int) -> Response:
    claims.withdraw_claim(kitchen, restaurant_id)
    return redirect(request, "/dining/owner", "Your claim is withdrawn.")


@router.get("/owner/{restaurant_id}")
def forecast_page(request: Request, kitchen: MyKitchen, restaurant_id: int, asked: Asked) -> Response:
    outlook = demand.restaurant_outlook(kitchen, restaurant_id, asked.wanted(backtest=True))
    return owner_page(
        request, kitchen, restaurant_id, "forecast", outlook=outlook, asked=asked, chart_of=chart_of
    )


@router.get("/owner/{restaurant_id}/prep")
def prep_page(request: Request, kitchen: MyKitchen, restaurant_id: int, asked: Asked) -> Response:
    outlook = demand.restaurant_outlook(kitchen, restaurant_id, asked.wanted())
    return owner_page(request, kitchen, restaurant_id, "prep", outlook=outlook, asked=asked)


@router.post("/owner/{restaurant_id}/sales")
@upload(inputs.UPLOAD_BYTES)
def upload_sales(
    request: Request,
    kitchen: MyKitchen,
    restaurant_id: int,
    file: UploadFile,
    columns: inputs.Columns = "",
    dishes: inputs.DishColumns = "",
) -> Response:
    named = inputs.headers_in(columns), inputs.listed(dishes)
    done = demand.upload_sales(kitchen, restaurant_id, inputs.source_of(file), *named)
    for note in done.notes:
        flash(request, note, "info")
    return redirect(request, f"/dining/owner/{restaurant_id}", str(done))


@router.post("/owner/{restaurant_id}/sales/delete")
def delete_sales(
    request: Request,
    kitchen: MyKitchen,
    restaurant_id: int,
    first: Annotated[dt.date, Form()],
    last: Annotated[dt.date, Form()],
) -> Response:
    count = demand.delete_sales(kitchen, restaurant_id, first, last)
    return redirect(request, f"/dining/owner/{restaurant_id}", f"Deleted {count:,} entries.")


@router.get("/owner/{restaurant_id}/audience")
def audience_page(request: Request, kitchen: MyKitchen, restaurant_id: int) -> Response:
    found = insights(kitchen, restaurant_id)
    squares = [(*_corners(square.latitude, square.longitude), square.people) for square in found.where]
    area = (
        map_around(kitchen.installation, [corner for square in squares for corner in square[:2]])
        if squares
        else None
    )
    return owner_page(request, kitchen, restaurant_id, "audience", area, found=found, squares=squares)


def _corners(latitude: float, longitude: float) -> tuple[Point, Point]:
    north, east = SQUARE_DEGREES / 2, square_width(latitude) / 2
    return Point(latitude + north, longitude - east), Point(latitude - north, longitude + east)
