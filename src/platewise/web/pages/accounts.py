"""The ways in and out: sign-up, invitations, login, OpenID Connect, logout and a forgotten password."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Form, Request, Response
from fastapi.concurrency import run_in_threadpool

from platewise.app import accounts
from platewise.app.accounts_moving import consider_move, move_account
from platewise.app.accounts_tokens import INVITATION_KINDS, end_sessions, start_session
from platewise.app.installation import Installation
from platewise.errors import ForbiddenError, NotFoundError, PlatewiseError
from platewise.store.accounts import Account
from platewise.web.cookies import (
    KEPT_SECONDS,
    SESSION,
    client_address,
    csrf_token_fits,
    device_name,
    set_cookie,
    site_url,
)
from platewise.web.failures import status_of
from platewise.web.rendering import flash, local_path, redirect, render
from platewise.web.routing import MyAccount, TheInstallation, page_router, public

router = page_router()
log = logging.getLogger("platewise.login")
Text = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]


def enter(request: Request, account: Account, to: str, message: str = "") -> Response:
    session = start_session(request.app.state.installation, account, device_name(request))
    return _with_session(request, session, to, message)


def _with_session(request: Request, session: str, to: str, message: str = "") -> Response:
    """The browser's earlier session, whose cookie this replaces, ends."""
    if before := request.state.caller:
        end_sessions(request.app.state.installation, before.account, before.token.id)
    response = redirect(request, to, message)
    set_cookie(request, response, SESSION, session, KEPT_SECONDS)
    return response


def leave(request: Request, message: str) -> Response:
    response = redirect(request, "/", message)
    response.delete_cookie(SESSION)
    # The shopping list is kept on the device, and must not be left there for the next person.
    response.headers["clear-site-data"] = '"cache", "storage"'
    return response


def _again(request: Request, error: PlatewiseError, page: str, **context: Any) -> Response:
    flash(request, str(error), "error")
    return render(request, f"accounts/{page}.html", status=status_of(error), **context)


def _closed(request: Request, error: ForbiddenError, status: int = 200) -> Response:
    return render(request, "accounts/closed.html", status=status, message=str(error))


def _join_page(invitation: str) -> str:
    return "/join?" + urlencode({"invitation": invitation})


@router.get("/login")
@public
def login_form(request: Request, next: str = "/") -> Response:
    return render(request, "accounts/login.html", next=next, email="")


@router.post("/login")
@public
def log_in(
    request: Request, installation: TheInstallation, email: Text = "", password: Text = "", next: Text = "/"
) -> Response:
    try:
        login = accounts.log_in(
            installation, email, password, client_address(request), "session", device_name(request)
        )
    except PlatewiseError as error:
        return _again(request, error, "login", next=next, email=email)
    return _with_session(request, login.secret, next)


@router.post("/logout")
def log_out(
    request: Request, installation: TheInstallation, account: MyAccount, everywhere: Text = ""
) -> Response:
    end_sessions(installation, account, None if everywhere else request.state.caller.token.id)
    return leave(request, "You are logged out.")


@router.get("/signup")
@public
def sign_up_form(
    request: Request, installation: TheInstallation, invitation: str = "", anew: bool = False
) -> Response:
    """Somebody who is logged in means to accept with that account, unless they ask to begin `anew`."""
    try:
        kind = accounts.invitation_kind(installation, invitation)
    except ForbiddenError as error:
        return _closed(request, error)
    if request.state.caller and invitation and kind in INVITATION_KINDS and not anew:
        return redirect(request, _join_page(invitation))
    return render(request, "accounts/signup.html", invitation=invitation, kind=kind, email="", name="")


@router.post("/signup")
@public
def sign_up(
    request: Request,
    installation: TheInstallation,
    email: Text = "",
    name: Text = "",
    password: Text = "",
    invitation: Text = "",
    kind: Text = "",
) -> Response:
    try:
        account = accounts.sign_up(installation, email, name, password, invitation, client_address(request))
    except ForbiddenError as error:
        return _closed(request, error, 403)
    except PlatewiseError as error:
        return _again(request, error, "signup", invitation=invitation, kind=kind, email=email, name=name)
    return enter(request, account, _first_page(installation, account))


def _first_page(installation: Installation, account: Account) -> str:
    joined = len(accounts.list_accounts(installation, household_id=account.household_id)) > 1
    return "/" if joined else "/welcome"


@router.get("/join")
def join_form(
    request: Request, installation: TheInstallation, account: MyAccount, invitation: str = ""
) -> Response:
    try:
        move = consider_move(installation, account, invitation)
    except ForbiddenError as error:
        return _closed(request, error)
    return render(request, "accounts/join.html", move=move, invitation=invitation, bring_recipes=True)


@router.post("/join")
def join(
    request: Request,
    installation: TheInstallation,
    account: MyAccount,
    invitation: Text = "",
    password: Text = "",
    delete_household: Ticked = False,
    leave_recipes: Ticked = False,
) -> Response:
    choices = {"delete_household": delete_household, "bring_recipes": not leave_recipes}
    try:
        move = consider_move(installation, account, invitation)
    except ForbiddenError as error:
        return _closed(request, error, 403)
    try:
        account = move_account(
            installation, account, invitation, password, client_address(request), **choices
        )
    except PlatewiseError as error:
        return _again(request, error, "join", move=move, invitation=invitation, **choices)
    if move.invitation.kind == "found":
        return enter(request, account, "/welcome")
    check = "You have joined. Check that everybody who eats here is listed, with their allergies."
    return enter(request, account, "/settings/household", check)


@router.get("/reset")
@public
def reset_form(request: Request, installation: TheInstallation, secret: str = "") -> Response:
    try:
        _, holder = accounts.find_reset_link(installation, secret)
    except ForbiddenError as error:
        return _closed(request, error)
    return render(request, "accounts/reset.html", secret=secret, email=holder.email)


@router.post("/reset")
@public
def reset(
    request: Request, installation: TheInstallation, secret: Text = "", password: Text = ""
) -> Response:
    try:
        account = accounts.reset_password(installation, secret, password)
    except ForbiddenError as error:
        return _closed(request, error, 403)
    except PlatewiseError as error:
        email = accounts.find_reset_link(installation, secret)[1].email
        return _again(request, error, "reset", secret=secret, email=email)
    return enter(request, account, "/", "Your password is changed.")


@router.get("/login/provider")
@public
async def go_to_provider(request: Request, invitation: str = "", next: str = "/", link: str = "") -> Response:
    """`link` is a CSRF token, so that no other site can tie a login to the visitor's account."""
    with _provider(request) as provider:
        response: Response = await provider.authorize_redirect(request, f"{site_url(request)}/login/back")
    caller = request.state.caller
    linking = caller.account.id if caller and csrf_token_fits(request, link) else None
    request.session.update(invitation=invitation[:100], next=local_path(next[:500]), linking=linking)
    return response


@router.get("/login/back")
@public
async def back_from_provider(request: Request, installation: TheInstallation) -> Response:
    with _provider(request) as provider:
        claims = await _claims(provider, await provider.authorize_access_token(request))
    asked, caller = dict(request.session), request.state.caller
    request.session.clear()
    if not claims:
        raise ForbiddenError("The provider did not say who you are.")
    linking = caller.account if caller and caller.account.id == asked.get("linking") else None
    invitation = asked.get("invitation", "")
    account, is_new = await run_in_threadpool(
        accounts.log_in_by_identity, installation, claims, invitation, linking
    )
    if is_new:
        to = await run_in_threadpool(_first_page, installation, account)
    else:
        to = _join_page(invitation) if invitation else asked.get("next", "/")
    return await run_in_threadpool(enter, request, account, to, "The login is linked." if linking else "")


async def _claims(provider: Any, answer: dict[str, Any]) -> dict[str, Any]:
    """A provider may keep the address and name out of the ID token, and give them only when asked."""
    claims = dict(answer.get("userinfo") or {})
    if claims and not claims.get("email") and "userinfo_endpoint" in provider.server_metadata:
        more = await provider.userinfo(token=answer)
        if more.get("sub") == claims["sub"]:
            claims |= {"email": more.get("email"), "name": more.get("name") or claims.get("name")}
    return claims


@contextmanager
def _provider(request: Request) -> Iterator[Any]:
    """Authlib checks the state, the nonce, PKCE and the ID token's signature."""
    provider = request.app.state.config.provider
    if provider is None:
        raise NotFoundError("This installation has no OpenID Connect provider.")
    from authlib.integrations.starlette_client import OAuth

    client = OAuth().register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256"},
    )
    try:
        yield client
    except Exception as error:
        # Authlib lets through the errors of its HTTP, JSON and JOSE libraries, which share no base.
        cause = type(error).__name__
        log.warning("OpenID Connect failed: %s %.100r", cause, getattr(error, "error", ""))
        raise ForbiddenError(f"The login with {provider.name} failed ({cause}). Try again.") from error
