"""The shopping list, the pantry and prices, and what makes the list work with no signal."""

import datetime as dt
import time
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response

from platewise.app import pantry, prices, shopping
from platewise.app.household import today
from platewise.app.planning import plan_spans
from platewise.shopping.entries import CHECK
from platewise.shopping.marks import Operation
from platewise.web.api.week_inputs import Date
from platewise.web.pages.week import name_of
from platewise.web.rendering import STATIC, json_response, redirect, render, static
from platewise.web.routing import MyKitchen, page_router, public

router = page_router()
Text = Annotated[str, Form()]
PRICES_SHOWN = 40


@router.get("/shopping")
def list_page(
    request: Request, kitchen: MyKitchen, first: Date | None = None, last: Date | None = None
) -> Response:
    now = today(kitchen)
    coming = [span for span in plan_spans(kitchen) if span.end >= now][:4]
    if first is None and last is None:
        # On a plan's last two days, people shop for the next one.
        ahead = [
            span for span in coming if (span.end - now).days > 1 and (span.start - now).days <= 2
        ] or coming
        first, last = (ahead[0].start, ahead[0].end) if ahead else (now, now + dt.timedelta(6))
    found = shopping.shopping_list(kitchen, first, last)
    response = render(
        request,
        "shopping/list.html",
        found=found,
        plans=[(name_of(span, now), span) for span in coming],
        check=CHECK,
        now=time.time_ns() // 1_000_000,
    )
    # The service worker keeps the page under this name.
    response.headers["x-shopping-list"] = urlencode({"first": found.first, "last": found.last})
    return response


@router.post("/shopping")
def change_list(
    request: Request,
    kitchen: MyKitchen,
    dates: Text = "",
    text: Text = "",
    tick: Text = "",
    untick: Text = "",
    remove: Text = "",
    clear: Text = "",
) -> Response:
    """For browsers with no scripts. A tick's value is its entry's `seen`, a space, and its id."""
    if text.strip():
        shopping.add_items(kitchen, [text])
    elif tick or untick:
        seen, _, item = (tick or untick).partition(" ")
        shopping.apply_operations(kitchen, [Operation("tick" if tick else "untick", item, seen)])
    elif remove:
        shopping.apply_operations(kitchen, [Operation("remove", remove)])
    elif clear:
        shopping.clear_ticked(kitchen)
    return redirect(request, f"/shopping?{dates}")


@router.get("/shopping/pantry")
def pantry_page(request: Request, kitchen: MyKitchen) -> Response:
    return render(request, "shopping/pantry.html", items=pantry.list_pantry(kitchen))


@router.post("/shopping/pantry")
def change_pantry(request: Request, kitchen: MyKitchen, text: Text = "", remove: Text = "") -> Response:
    if remove:
        pantry.remove_stock(kitchen, remove)
        return redirect(request, "/shopping/pantry", "Removed.")
    (item,) = pantry.set_stock(kitchen, text)
    return redirect(request, "/shopping/pantry", f"{item.food.capitalize()}: {item.display}.")


@router.get("/shopping/prices")
def prices_page(
    request: Request, kitchen: MyKitchen, q: Annotated[str, Query(max_length=200)] = ""
) -> Response:
    found = prices.list_prices(kitchen, q, own_only=not q.strip())
    shown = sorted(found, key=lambda price: len(price.food))[:PRICES_SHOWN] if q.strip() else found
    settings = prices.shopping_settings(kitchen)
    return render(request, "shopping/prices.html", q=q, prices=shown, total=len(found), settings=settings)


@router.post("/shopping/prices")
def change_price(
    request: Request,
    kitchen: MyKitchen,
    text: Text,
    q: Text = "",
    price: Annotated[float | None, Form()] = None,
) -> Response:
    now = prices.set_price(kitchen, text, price)
    figure = "has no price" if now.per_kg is None else f"costs {now.per_kg:,.2f} {now.currency} a kilogram"
    return redirect(request, "/shopping/prices?" + urlencode({"q": q}), f"{now.food.capitalize()} {figure}.")


@router.get("/service-worker.js")
@public
def service_worker() -> Response:
    """A worker reaches only the addresses below its own, so it cannot be served from /static."""
    return Response((STATIC / "service-worker.js").read_bytes(), media_type="text/javascript")


@router.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    icons = [
        {
            "src": static(f"icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = json_response(
        {
            "name": "platewise",
            "description": "The week's dinners and one shopping list.",
            "id": "/",
            "start_url": "/week",
            "scope": "/",
            "display": "standalone",
            "background_color": "#faf6ef",
            "theme_color": "#faf6ef",
            "icons": icons,
            "shortcuts": [{"name": "Shopping list", "url": "/shopping"}],
        }
    )
    response.headers["content-type"] = "application/manifest+json"
    return response
