"""The front page, and the health check."""

from functools import cache

from fastapi import Request, Response

from platewise.catalog.knowledge import Knowledge
from platewise.catalog.profile import profile_recipe
from platewise.errors import NotFoundError
from platewise.recipes.starter import starter_recipes
from platewise.web.plates import draw_plate, drawing_version
from platewise.web.rendering import json_response, redirect, render
from platewise.web.routing import TheInstallation, page_router, public

router = page_router()

DINNERS = (
    "miso-salmon-with-sesame-broccoli",
    "shakshuka",
    "black-bean-and-sweetcorn-tacos",
    "red-lentil-dal-with-spinach",
    "pizza-margherita",
    "chicken-and-prawn-jambalaya",
    "cod-baked-in-tahini",
)


@router.get("/")
@public
def front_page(request: Request) -> Response:
    if request.state.caller:
        return redirect(request, "/week")
    return render(request, "front.html", dinners=DINNERS, version=drawing_version())


@router.get("/front/{dinner}.svg")
@public
def front_picture(dinner: str) -> Response:
    if dinner not in DINNERS:
        raise NotFoundError("There is no such picture.")
    return Response(
        _plates()[dinner], media_type="image/svg+xml", headers={"cache-control": "max-age=604800"}
    )


@cache
def _plates() -> dict[str, str]:
    """Drawn from the packaged cookbook, never from the database, since anybody may look."""
    analyser, recipes = Knowledge().analyser, {recipe.identifier: recipe for recipe in starter_recipes()}
    return {dinner: draw_plate(profile_recipe(analyser, recipes[dinner])) for dinner in DINNERS}


@router.get("/healthz")
@public
def health(installation: TheInstallation) -> Response:
    """It reads the database, and so answers 503 when that fails."""
    installation.notice_restore()
    return json_response({"status": "ok"})
