"""Turning results into pages, redirects and JSON."""

import hashlib
import math
import re
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal

import orjson
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from itsdangerous import BadData, URLSafeSerializer
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from platewise.web import cookies

STATIC = Path(__file__).with_name("static")
LONGEST_FLASH = 500

templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(request: Request, template: str, /, *, status: int = 200, **context: Any) -> HTMLResponse:
    """Templates also get `request`, `account` (None if nobody is logged in), `csrf` and `flashes`."""
    caller = getattr(request.state, "caller", None)
    # A page that a script fetches may never be shown, so messages wait for one that is.
    shown = request.headers.get("x-requested-with") != "fetch"
    waiting = _waiting_flashes(request) if shown else []
    page = templates.get_template(template).render(
        request=request,
        account=caller.account if caller else None,
        csrf=cookies.csrf_token(request),
        flashes=waiting + getattr(request.state, "flashes", []),
        **context,
    )
    response = HTMLResponse(page, status)
    if shown and cookies.FLASH in request.cookies:
        response.delete_cookie(cookies.FLASH)
    if visitor := getattr(request.state, "new_visitor", None):
        cookies.set_cookie(request, response, cookies.VISITOR, visitor, None)
    return response


def flash(request: Request, message: str, kind: Literal["ok", "info", "warning", "error"] = "ok") -> None:
    """Show a message on the page that `render` or `redirect` leads to."""
    request.state.flashes = [*getattr(request.state, "flashes", []), (kind, message)]


def redirect(request: Request, to: str, message: str = "") -> Response:
    """Send the browser on to a path of this site. Any other address leads to the front page."""
    if message:
        flash(request, message)
    response = RedirectResponse(local_path(to), 303)
    if flashes := getattr(request.state, "flashes", None):
        fitting = [(kind, text[:LONGEST_FLASH]) for kind, text in flashes[:4]]
        cookies.set_cookie(request, response, cookies.FLASH, _flash_signer(request).dumps(fitting), 60)
    return response


def json_response(content: Any, status: int = 200) -> Response:
    """For dicts, dataclasses and numpy values, with no validation. NaN becomes null."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return Response(orjson.dumps(content, option=options), status, media_type="application/json")


def local_path(address: str) -> str:
    return address if re.fullmatch(r"/(?![/\\])[^\x00-\x1f]*", address) else "/"


@cache
def static(name: str) -> str:
    """The address of a static file. It changes with the file, so browsers may keep it for good."""
    return f"/static/{name}?v={hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:10]}"


@cache
def icon(name: str) -> Markup:
    """An icon is decoration: put words beside it, or an `aria-label` on its button."""
    return Markup('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>').format(_icons()[name])


@pass_context
def csrf_field(context: Context) -> Markup:
    return Markup('<input type="hidden" name="csrf" value="{}">').format(context["csrf"])


def number(value: float | None, digits: int = 0) -> str:
    return "?" if value is None or math.isnan(value) else f"{value:,.{digits}f}"


def duration(minutes: float | None) -> str:
    if minutes is None or math.isnan(minutes):
        return "time unknown"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min".removeprefix("0 h ").removesuffix(" 0 min")


def full_date(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


@cache
def _icons() -> dict[str, Markup]:
    rows = Path(__file__).with_name("icons.txt").read_text(encoding="utf-8").splitlines()
    return {name: Markup('<path d="{}"/>').format(path) for name, path in (r.split(" ", 1) for r in rows)}


def _flash_signer(request: Request) -> URLSafeSerializer:
    return URLSafeSerializer(request.app.state.installation.setting("secret"), "flash")


def _waiting_flashes(request: Request) -> list[Any]:
    if cookies.FLASH not in request.cookies:
        return []
    try:
        return list(_flash_signer(request).loads(request.cookies[cookies.FLASH]))
    except BadData:
        return []


templates.globals.update(static=static, icon=icon, csrf_field=csrf_field)
templates.filters.update(number=number, duration=duration, full_date=full_date)
