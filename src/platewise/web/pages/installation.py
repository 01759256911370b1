"""The owner's page: accounts, reset links, and the installation's options."""

from collections import Counter
from typing import Any

from fastapi import Request, Response

from platewise.app import accounts, accounts_owner
from platewise.app.accounts_data import remove_account
from platewise.app.kitchen import Kitchen
from platewise.errors import PlatewiseError
from platewise.web.cookies import reset_link
from platewise.web.failures import reporting
from platewise.web.pages.accounts import Text, Ticked
from platewise.web.rendering import flash, redirect, render
from platewise.web.routing import MyAccount, TheInstallation, owner_only, page_router

HERE = "/settings/installation"
router = page_router(HERE)


@router.get("")
@owner_only
def installation_settings(request: Request) -> Response:
    return _page(request)


@router.post("")
@owner_only
def change_options(
    request: Request,
    installation: TheInstallation,
    open_sign_up: Ticked = False,
    study_mode: Ticked = False,
    allowed_hosts: Text = "",
) -> Response:
    typed = accounts_owner.Options(open_sign_up, allowed_hosts.replace(",", " ").split(), study_mode)
    try:
        accounts_owner.change_options(installation, **vars(typed))
    except PlatewiseError as error:
        flash(request, str(error), "error")
        return _page(request, status=400, options=typed)
    return redirect(request, HERE, "Saved.")


@router.post("/accounts/{account_id}/reset")
@owner_only
def make_reset_link(request: Request, installation: TheInstallation, account_id: int) -> Response:
    link = reset_link(request, accounts.new_reset_secret(installation, account_id))
    return _page(request, reset_for=account_id, reset_link=link)


@router.post("/accounts/{account_id}/role")
@owner_only
def change_role(
    request: Request, installation: TheInstallation, account: MyAccount, account_id: int, owner: Ticked
) -> Response:
    with reporting(request, "Saved."):
        changed = accounts_owner.set_owner(installation, account_id, owner)
        if changed.id == account.id and not owner:
            return redirect(request, "/settings", "You are no longer an owner.")
    return redirect(request, HERE)


@router.post("/accounts/{account_id}/delete")
@owner_only
def delete_other(
    request: Request, installation: TheInstallation, account: MyAccount, account_id: int
) -> Response:
    with reporting(request, "The account is deleted."):
        remove_account(installation, account, account_id)
    return redirect(request, HERE)


def _page(request: Request, **context: Any) -> Response:
    installation = request.app.state.installation
    everybody = accounts.list_accounts(installation)
    saved: dict[str, Any] = {
        "options": accounts_owner.get_options(installation),
        "accounts": everybody,
        "household_sizes": Counter(each.household_id for each in everybody),
        "reset_for": None,
        "command_lines_household": Kitchen.default(installation).household_id,
    }
    return render(request, "settings/installation.html", **saved | context)
