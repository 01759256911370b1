"""Finding restaurants, and what only the installation's owner may do with them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import BackgroundTasks, FastAPI, Form, Query, UploadFile
from pydantic import BaseModel

from platewise.app.dining import claims, demo, importing, managing, searches
from platewise.app.dining.merging import Summary
from platewise.app.dining.search import RestaurantView, Results, find_restaurants, view_restaurant
from platewise.dining.places import Place
from platewise.store.dining.owners import Claim
from platewise.store.dining.searches import Sharing
from platewise.web.api.dining_inputs import UPLOAD_BYTES, Columns, SearchInput, headers_in, source_of
from platewise.web.routing import MyKitchen, TheInstallation, api_router, owner_only, upload


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with searches.upkeep(app.state.installation):
        yield


router = api_router("Eating out", "/dining")
router.lifespan_context = _lifespan


class NewRestaurant(BaseModel, extra="forbid"):
    name: str
    latitude: float | None = None
    longitude: float | None = None


class RestaurantId(BaseModel):
    id: int


@router.get("/search")
def search_restaurants(
    kitchen: MyKitchen, asked: Annotated[SearchInput, Query()], later: BackgroundTasks
) -> Results:
    """Ranked by match, distance, reviews and the household's taste. It counts in owners' panels."""
    search = asked.search(kitchen)
    results = find_restaurants(kitchen, search)
    later.add_task(searches.record_search, kitchen, search, results)
    return results


@router.get("/restaurants/{restaurant_id}")
def get_restaurant(kitchen: MyKitchen, restaurant_id: int) -> RestaurantView:
    return view_restaurant(kitchen, restaurant_id)


@router.get("/privacy")
def get_search_privacy(kitchen: MyKitchen) -> Sharing:
    return searches.get_sharing(kitchen)


@router.put("/privacy")
def set_search_privacy(kitchen: MyKitchen, sharing: Sharing) -> Sharing:
    return searches.set_sharing(kitchen, sharing)


@router.post("/restaurants", status_code=201)
@owner_only
def add_restaurant(installation: TheInstallation, new: NewRestaurant) -> RestaurantId:
    return RestaurantId(id=managing.add_restaurant(installation, Place(**new.model_dump())))


@router.delete("/restaurants/{restaurant_id}", status_code=204)
@owner_only
def remove_restaurant(installation: TheInstallation, restaurant_id: int) -> None:
    """Its menu, its reviews and everybody's sales of it go too."""
    managing.remove_restaurant(installation, restaurant_id)


@router.post("/imports")
@owner_only
@upload(UPLOAD_BYTES)
def import_dining_file(
    installation: TheInstallation,
    kind: Annotated[importing.Kind, Form()],
    file: UploadFile,
    columns: Columns = "",
    restaurant_id: Annotated[int | None, Form()] = None,
    lowest_rating: Annotated[float, Form()] = 1,
    highest_rating: Annotated[float, Form()] = 5,
    timezone: Annotated[str | None, Form()] = None,
    country: Annotated[str | None, Form()] = None,
    city: Annotated[str, Form()] = "",
) -> Summary:
    scale = lowest_rating, highest_rating
    options = importing.Options(headers_in(columns), restaurant_id, scale, timezone, country, city)
    return importing.import_file(installation, kind, source_of(file), options)


@router.put("/demo")
@owner_only
def load_demo_town(kitchen: MyKitchen) -> RestaurantId:
    """The answer is the made-up restaurant that you then manage."""
    return RestaurantId(id=demo.load_demo(kitchen))


@router.delete("/demo", status_code=204)
@owner_only
def remove_demo_town(installation: TheInstallation) -> None:
    demo.remove_demo(installation)


@router.get("/approvals")
@owner_only
def list_all_claims(installation: TheInstallation) -> list[Claim]:
    return claims.all_claims(installation)


@router.put("/approvals/{restaurant_id}/{household_id}", status_code=204)
@owner_only
def approve_claim(installation: TheInstallation, restaurant_id: int, household_id: int) -> None:
    claims.decide_claim(installation, household_id, restaurant_id, approve=True)


@router.delete("/approvals/{restaurant_id}/{household_id}", status_code=204)
@owner_only
def refuse_claim(installation: TheInstallation, restaurant_id: int, household_id: int) -> None:
    claims.decide_claim(installation, household_id, restaurant_id, approve=False)
