"""The front page, and the health check."""

from fastapi import Request, Response

from platewise.web.rendering import json_response, redirect, render
from platewise.web.routing import page_router, public

router = page_router()


@router.get("/")
@public
def front_page(request: Request) -> Response:
    return redirect(request, "/week") if request.state.caller else render(request, "front.html")


@router.get("/healthz")
@public
def health() -> Response:
    """Every route reads the database on the way in, so this answers 503 when that fails."""
    return json_response({"status": "ok"})
