"""What only an owner of the installation may do."""

from fastapi import Request
from pydantic import BaseModel, Field

from platewise.app import accounts, accounts_owner
from platewise.app.accounts_data import remove_account
from platewise.app.accounts_owner import Options
from platewise.store.accounts import Account
from platewise.web.cookies import reset_link
from platewise.web.routing import MyAccount, TheInstallation, api_router, owner_only

router = api_router("Installation", "/installation")


class OptionsInput(BaseModel, extra="forbid"):
    open_sign_up: bool | None = None
    allowed_hosts: list[str] | None = Field(
        None,
        description="Local hosts from which recipes and pictures may be fetched, such as nas.local:9000.",
    )
    study_mode: bool | None = None


class RoleInput(BaseModel, extra="forbid"):
    owner: bool


class ResetLink(BaseModel):
    secret: str
    link: str


@router.get("")
@owner_only
def get_options(installation: TheInstallation) -> Options:
    """Open sign-up, allowed local hosts and study mode."""
    return accounts_owner.get_options(installation)


@router.patch("")
@owner_only
def change_options(installation: TheInstallation, given: OptionsInput) -> Options:
    """What is left out stays as it is."""
    return accounts_owner.change_options(installation, **given.model_dump())


@router.get("/accounts")
@owner_only
def list_accounts(installation: TheInstallation) -> list[Account]:
    """Every account, oldest first."""
    return accounts.list_accounts(installation)


@router.patch("/accounts/{account_id}")
@owner_only
def change_role(installation: TheInstallation, account_id: int, given: RoleInput) -> Account:
    """Make an account an owner, or an ordinary one. One owner must remain."""
    return accounts_owner.set_owner(installation, account_id, given.owner)


@router.delete("/accounts/{account_id}", status_code=204)
@owner_only
def delete_account(installation: TheInstallation, account: MyAccount, account_id: int) -> None:
    """Delete somebody else's account. The household and all its data go with its last account."""
    remove_account(installation, account, account_id)


@router.post("/accounts/{account_id}/reset", status_code=201)
@owner_only
def make_reset_link(request: Request, installation: TheInstallation, account_id: int) -> ResetLink:
    """The link works once, for a day, and replaces any earlier one."""
    secret = accounts.new_reset_secret(installation, account_id)
    return ResetLink(secret=secret, link=reset_link(request, secret))
