"""What the installation's owner decides: which restaurants there are, and who manages them."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response

from platewise.app.dining import claims, demo, managing, maps
from platewise.app.dining.merging import Summary
from platewise.app.dining.search import count_restaurants, locate
from platewise.dining.places import Place
from platewise.web.api.dining import import_dining_file
from platewise.web.api.dining_inputs import UPLOAD_BYTES
from platewise.web.pages.dining import dining_page
from platewise.web.pages.dining_menus import flash_summary
from platewise.web.rendering import redirect
from platewise.web.routing import MyKitchen, TheInstallation, owner_only, page_router, upload

router = page_router("/dining/data")

HERE = "/dining/data"
Text = Annotated[str, Form()]
Number = Annotated[int, Form()]


@router.get("")
@owner_only
def data_page(request: Request, kitchen: MyKitchen) -> Response:
    every, made_up = count_restaurants(kitchen)
    asked, tiles = claims.all_claims(kitchen.installation), maps.tile_server(kitchen.installation)
    return dining_page(request, "data", real=every - made_up, made_up=made_up, claims=asked, tiles=tiles)


@router.post("/import")
@owner_only
@upload(UPLOAD_BYTES)
def import_file(request: Request, summary: Annotated[Summary, Depends(import_dining_file)]) -> Response:
    flash_summary(request, summary)
    return redirect(request, HERE)


@router.post("/demo")
@owner_only
def load_demo(request: Request, kitchen: MyKitchen) -> Response:
    demo.load_demo(kitchen)
    return redirect(request, "/dining?near=Exampleton", "Loaded Exampleton. You manage The Sample Kitchen.")


@router.post("/demo/remove")
@owner_only
def remove_demo(request: Request, installation: TheInstallation) -> Response:
    demo.remove_demo(installation)
    return redirect(request, HERE, "The made-up town is gone.")


@router.post("/add")
@owner_only
def add_restaurant(request: Request, kitchen: MyKitchen, name: Text, position: Text = "") -> Response:
    place = Place(name, "", *(locate(kitchen, position) or (None, None)))
    added = managing.add_restaurant(kitchen.installation, place)
    return redirect(request, f"/dining/restaurants/{added}", "Added. Claim it to fill in the rest.")


@router.post("/remove")
@owner_only
def remove_restaurant(request: Request, installation: TheInstallation, restaurant_id: Number) -> Response:
    removed = managing.remove_restaurant(installation, restaurant_id)
    return redirect(request, "/dining", f"Removed {removed.place.name}.")


@router.post("/claims")
@owner_only
def decide_claim(
    request: Request,
    installation: TheInstallation,
    household_id: Number,
    restaurant_id: Number,
    approve: Annotated[bool, Form()],
) -> Response:
    claims.decide_claim(installation, household_id, restaurant_id, approve=approve)
    return redirect(request, HERE, "Approved." if approve else "That household does not manage it.")


@router.post("/tiles")
@owner_only
def set_tiles(
    request: Request, installation: TheInstallation, address: Text = "", credit: Text = ""
) -> Response:
    maps.set_tile_server(installation, address, credit)
    return redirect(request, HERE, "Saved.")
