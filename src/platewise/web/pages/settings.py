"""One's own account: profile, password, sessions, invitations, tokens, and taking one's data away."""

from typing import Annotated, Any, Literal

from fastapi import Form, Request, Response

from platewise.app import accounts
from platewise.app.accounts_data import delete_account
from platewise.app.accounts_tokens import API_KINDS, INVITATION_KINDS, create_token, list_tokens, revoke_token
from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError
from platewise.store.accounts import Theme
from platewise.web.cookies import client_address, invitation_link
from platewise.web.failures import reporting
from platewise.web.pages.accounts import Text, enter, leave
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyAccount, TheInstallation, page_router

router = page_router("/settings")


@router.get("")
def account_settings(request: Request, installation: TheInstallation, account: MyAccount) -> Response:
    return render(
        request,
        "settings/account.html",
        sessions=list_tokens(installation, account, ["session"])[::-1],
        linked=accounts.has_identity(installation, account),
        alone=len(accounts.list_accounts(installation, household_id=account.household_id)) == 1,
        command_lines_household=Kitchen.default(installation).household_id,
    )


@router.post("/profile")
def change_profile(
    request: Request,
    installation: TheInstallation,
    account: MyAccount,
    name: Text = "",
    theme: Annotated[Theme, Form()] = "auto",
) -> Response:
    with reporting(request, "Saved."):
        accounts.change_profile(installation, account, name, theme)
    return redirect(request, "/settings")


@router.post("/email")
def change_email(
    request: Request, installation: TheInstallation, account: MyAccount, email: Text = "", password: Text = ""
) -> Response:
    with reporting(request, "You log in with the new address from now on."):
        accounts.change_email(installation, account, email, password, client_address(request))
    return redirect(request, "/settings")


@router.post("/password")
def change_password(
    request: Request, installation: TheInstallation, account: MyAccount, password: Text = "", new: Text = ""
) -> Response:
    try:
        accounts.change_password(installation, account, password, new, client_address(request))
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return redirect(request, "/settings")
    return enter(
        request, account, "/settings", "Your password is changed, and your other sessions have ended."
    )


@router.post("/unlink")
def unlink_provider(request: Request, installation: TheInstallation, account: MyAccount) -> Response:
    with reporting(request, "The login is no longer linked."):
        accounts.unlink_identity(installation, account)
    return redirect(request, "/settings")


@router.post("/sessions/{session_id}/end")
def end_session(
    request: Request, installation: TheInstallation, account: MyAccount, session_id: int
) -> Response:
    revoke_token(installation, account, ["session"], session_id)
    return redirect(request, "/settings", "That device is logged out.")


@router.post("/delete")
def delete_my_account(
    request: Request, installation: TheInstallation, account: MyAccount, email: Text = "", password: Text = ""
) -> Response:
    try:
        accounts.confirm_leaving(installation, account, email, password, client_address(request))
        delete_account(installation, account.id)
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return redirect(request, "/settings")
    return leave(request, "Your account is deleted.")


@router.get("/sharing")
def sharing(request: Request) -> Response:
    return _sharing_page(request)


@router.post("/sharing")
def share(
    request: Request,
    installation: TheInstallation,
    account: MyAccount,
    kind: Annotated[Literal["join", "found", "api", "service"], Form()],
    name: Text = "",
) -> Response:
    """The answer is the page itself, so that the secret passes through no address or cookie."""
    secret = create_token(installation, account, kind, name).secret
    if kind in API_KINDS:
        return _sharing_page(request, new_token=secret)
    return _sharing_page(request, new_link=invitation_link(request, secret))


@router.post("/sharing/{token_id}/revoke")
def revoke(request: Request, installation: TheInstallation, account: MyAccount, token_id: int) -> Response:
    revoke_token(installation, account, [*API_KINDS, *INVITATION_KINDS], token_id)
    return redirect(request, "/settings/sharing", "Revoked. It no longer works.")


def _sharing_page(request: Request, **new: Any) -> Response:
    installation, account = request.app.state.installation, request.state.caller.account
    return render(
        request,
        "settings/sharing.html",
        housemates=accounts.list_accounts(installation, household_id=account.household_id),
        invitations=list_tokens(installation, account, INVITATION_KINDS),
        tokens=list_tokens(installation, account, API_KINDS),
        **new,
    )
