"""The diner's pages: search, a restaurant, and what owners may learn."""

from collections.abc import Sequence
from statistics import median
from typing import Annotated, Any

from fastapi import BackgroundTasks, Form, Query, Request, Response

from platewise.app.dining import claims, searches
from platewise.app.dining.maps import Map, map_around
from platewise.app.dining.search import Found, count_restaurants, find_restaurants, view_restaurant
from platewise.dining import audience, maps, places
from platewise.dining.geography import Point, distance
from platewise.dining.search.ranking import distance_in_words
from platewise.errors import PlatewiseError, StorageError
from platewise.store.dining.searches import Sharing
from platewise.web.api.dining_inputs import SearchInput
from platewise.web.middleware import content_policy
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyKitchen, page_router

router = page_router("/dining")

_ON_EVERY_PAGE: dict[str, Any] = {
    "prices": places.PRICE_WORDS,
    "diets": places.LISTED_DIETS,
    "features": places.FEATURES,
    "map_size": (maps.WIDTH, maps.HEIGHT),
    "distance_in_words": distance_in_words,
}


class SearchPage(SearchInput):
    zoom: int = 0


def dining_page(request: Request, template: str, area: Map | None = None, **context: Any) -> Response:
    response = render(request, f"dining/{template}.html", area=area, **_ON_EVERY_PAGE, **context)
    if area and area.tile_origin:
        response.headers["content-security-policy"] = content_policy(area.tile_origin)
        # Tile servers ask which site is calling. They get no more of the address than that.
        response.headers["referrer-policy"] = "strict-origin-when-cross-origin"
    return response


@router.get("")
def search_page(
    request: Request, kitchen: MyKitchen, asked: Annotated[SearchPage, Query()], later: BackgroundTasks
) -> Response:
    try:
        search = asked.search(kitchen)
    except StorageError:
        raise
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return dining_page(request, "search", status=400, asked=asked, results=None, is_empty=False)
    results = find_restaurants(kitchen, search)
    later.add_task(searches.record_search, kitchen, search, results)
    return dining_page(
        request,
        "search",
        map_around(
            kitchen.installation, _in_view(results.restaurants, search.near), max(-16, min(asked.zoom, 16))
        ),
        asked=asked,
        near=search.near,
        results=results,
        is_empty=not results.total and not count_restaurants(kitchen)[0],
    )


@router.get("/restaurants/{restaurant_id}")
def restaurant_page(request: Request, kitchen: MyKitchen, restaurant_id: int) -> Response:
    view = view_restaurant(kitchen, restaurant_id)
    claim = next(
        (claim for claim in claims.own_claims(kitchen) if claim.restaurant_id == restaurant_id), None
    )
    area = map_around(kitchen.installation, [view.place.point], -1) if view.place.point else None
    return dining_page(request, "restaurant", area, view=view, claim=claim)


@router.get("/privacy")
def privacy_page(request: Request, kitchen: MyKitchen) -> Response:
    return dining_page(request, "privacy", sharing=searches.get_sharing(kitchen), audience=audience)


@router.post("/privacy")
def save_privacy(
    request: Request,
    kitchen: MyKitchen,
    counted: Annotated[bool, Form()] = False,
    age: Annotated[str | None, Form()] = None,
    party: Annotated[str | None, Form()] = None,
) -> Response:
    searches.set_sharing(kitchen, Sharing(counted, age, party))
    return redirect(request, "/dining/privacy", "Saved.")


def _in_view(found: Sequence[Found], near: Point | None) -> list[Point]:
    """One far-off result would shrink all the others to a speck, so it stays off the map."""
    points = [point for each in found if (point := each.place.point)]
    if not near or not points:
        return [near] if near else points
    away = [distance(near, point) for point in points]
    return [near, *(point for point, km in zip(points, away, strict=True) if km <= 3 * median(away) + 1)]
