"""The front page, and the health check."""

from fastapi import Request, Response

from platewise.web.rendering import json_response, redirect, render
from platewise.web.routing import TheInstallation, page_router, public

router = page_router()


@router.get("/")
@public
def front_page(request: Request) -> Response:
    return redirect(request, "/week") if request.state.caller else render(request, "front.html")


@router.get("/healthz")
@public
def health(installation: TheInstallation) -> Response:
    """It reads the database, and so answers 503 when that fails."""
    installation.notice_restore()
    return json_response({"status": "ok"})
