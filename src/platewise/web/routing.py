"""What every route passes through: who is calling, whether they may, and whether the request is sound.

A route needs a login unless it is marked `@public`. Marks go below the router's decorator.
"""

import re
from collections.abc import Callable, Coroutine, Iterator
from contextlib import nullcontext
from inspect import iscoroutinefunction
from typing import Annotated, Any, TypeVar

import orjson
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.types import Message, Receive

from platewise.app.accounts_tokens import API_KINDS, Caller, identify
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.errors import ForbiddenError
from platewise.formats.limits import MB
from platewise.store.accounts import Account
from platewise.web import cookies
from platewise.web.turns import turn

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

BODY_BYTES = 2 * MB
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


def _mark(name: str, value: object) -> Callable[[Endpoint], Endpoint]:
    def mark(endpoint: Endpoint) -> Endpoint:
        setattr(endpoint, name, value)
        return endpoint

    return mark


def public(endpoint: Endpoint) -> Endpoint:
    """Needs no login."""
    return _mark("access", "public")(endpoint)


def owner_only(endpoint: Endpoint) -> Endpoint:
    return _mark("access", "owner")(endpoint)


def for_services(endpoint: Endpoint) -> Endpoint:
    """Open to service tokens too, which no other route is."""
    return _mark("access", "service")(endpoint)


def upload(most_bytes: int) -> Callable[[Endpoint], Endpoint]:
    """Takes a larger body than `BODY_BYTES`."""
    return _mark("most_bytes", most_bytes)


def access_of(endpoint: object) -> str:
    return getattr(endpoint, "access", "account")


def is_api(request: Request) -> bool:
    return str(request.scope["path"]).startswith("/api/")


class _StrictRequest(Request):
    async def json(self) -> Any:
        """Unlike the standard library, orjson refuses NaN, lone surrogates and endless nesting."""
        if not hasattr(self, "_json"):
            body = await self.body()
            self._json = orjson.loads(body)
            if b"\\u0000" in body:
                _check_texts(self._json)
        return self._json


class GuardedRoute(APIRoute):
    """Its checks come before FastAPI reads the body, so that a stranger cannot upload anything."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        extra = {"x-access": access_of(endpoint), **(options.get("openapi_extra") or {})}
        super().__init__(path, endpoint, **{**options, "openapi_extra": extra})

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        access, most_bytes = access_of(self.endpoint), getattr(self.endpoint, "most_bytes", BODY_BYTES)
        in_a_thread = not iscoroutinefunction(self.endpoint)

        async def guarded(unchecked: Request) -> Response:
            request = _StrictRequest(unchecked.scope, _limited(unchecked, most_bytes))
            caller = request.state.caller = await run_in_threadpool(find_caller, request)
            _check_access(caller, access)
            _check_texts([request.scope["path"], *request.query_params.multi_items()])
            try:
                if request.method not in ("GET", "HEAD"):
                    await _check_write(request, caller)
                async with turn() if in_a_thread else nullcontext():
                    return await handle(request)
            finally:
                await request.close()

        return guarded


def page_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=GuardedRoute, include_in_schema=False)


def api_router(tag: str, prefix: str = "") -> APIRouter:
    """Its routes lie under /api, and are listed in the API's documentation under `tag`."""
    return APIRouter(
        prefix="/api" + prefix,
        tags=[tag],
        route_class=GuardedRoute,
        generate_unique_id_function=_operation_id,
    )


def _operation_id(route: APIRoute) -> str:
    return re.sub(r"\W+", "_", f"{route.tags[0]} {route.name}".lower())


async def _installation(request: Request) -> Installation:
    installation: Installation = request.app.state.installation
    return installation


async def _account(request: Request) -> Account:
    account: Account = request.state.caller.account
    return account


async def _kitchen(request: Request) -> Kitchen:
    return Kitchen(request.app.state.installation, request.state.caller.account.household_id)


TheInstallation = Annotated[Installation, Depends(_installation)]
MyAccount = Annotated[Account, Depends(_account)]
MyKitchen = Annotated[Kitchen, Depends(_kitchen)]


def find_caller(request: Request) -> Caller | None:
    installation: Installation = request.app.state.installation
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if is_api(request) and scheme.lower() == "bearer":
        return identify(installation, secret.strip(), API_KINDS)
    session = request.cookies.get(cookies.SESSION)
    return identify(installation, session, ["session"]) if session else None


def _check_access(caller: Caller | None, access: str) -> None:
    if access == "public":
        return
    if caller is None:
        raise HTTPException(401, "Log in, or send a valid API token.", {"WWW-Authenticate": "Bearer"})
    if caller.token.kind == "service" and access != "service":
        raise ForbiddenError("A service token only opens the routes under /api/service.")
    if access == "owner" and not caller.account.owner:
        raise ForbiddenError("Only the owner of this installation can do that.")


async def _check_write(request: Request, caller: Caller | None) -> None:
    token = request.headers.get("x-csrf-token", "")
    if request.headers.get("content-type", "").lower().startswith(_FORM_TYPES):
        form = await request.form(max_fields=5000, max_part_size=BODY_BYTES)
        _check_texts([(name, getattr(value, "filename", value)) for name, value in form.multi_items()])
        token = token or str(form.get("csrf", ""))
    else:
        # A slow sender must not use up a turn.
        await request.body()
    # Only a cookie can be borrowed by another site, and the API's public routes set none.
    if caller.token.kind != "session" if caller else is_api(request):
        return
    # The header also stops a site on another port or subdomain, which could have planted a cookie.
    from_here = request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if not (from_here and cookies.csrf_token_fits(request, token)):
        raise ForbiddenError("That page was out of date, so nothing was changed. Reload it and try again.")


def _limited(request: Request, most_bytes: int) -> Receive:
    received = 0
    declared = request.headers.get("content-length", "")

    async def receive() -> Message:
        nonlocal received
        if not (declared.isdecimal() and float(declared) > most_bytes):
            message = await request.receive()
            received += len(message.get("body", b""))
            if received <= most_bytes:
                return message
        raise HTTPException(413, f"That is too large. The limit here is {most_bytes // MB} MB.")

    return receive


def _texts(value: object) -> Iterator[str]:
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict | list | tuple):
            waiting.extend(item.items() if isinstance(item, dict) else item)


def _check_texts(value: object) -> None:
    if any(map(_UNSTORABLE.search, _texts(value))):
        raise HTTPException(400, "The request holds a character that is not text, such as NUL. Remove it.")
