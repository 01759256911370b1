"""One's own account, and the ways to get one."""

from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import Annotated, Literal, Self

from fastapi import Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from platewise.app import accounts
from platewise.app.accounts_data import delete_account, export_data
from platewise.app.accounts_moving import move_account
from platewise.app.accounts_tokens import (
    API_KINDS,
    INVITATION_KINDS,
    LONGEST_NAME,
    NewToken,
    create_token,
    end_sessions,
    list_tokens,
    revoke_token,
)
from platewise.store.accounts import Account, Theme, Token
from platewise.web.cookies import client_address, invitation_link
from platewise.web.routing import MyAccount, TheInstallation, api_router, public

router = api_router("Account")
Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Credentials(BaseModel, extra="forbid"):
    email: str
    password: str = Field("", description="The current one. Leave it out if the account has none.")


class LoginInput(BaseModel, extra="forbid"):
    email: str
    password: str
    token_name: Name = ""


class SignUpInput(BaseModel, extra="forbid"):
    email: str
    password: str
    name: Name = ""
    invitation: str = Field("", description="From the setup link or an invitation, unless sign-up is open.")


class ResetInput(BaseModel, extra="forbid"):
    secret: str = Field(description="From a reset link.")
    password: str


class ProfileInput(BaseModel, extra="forbid"):
    name: Name | None = None
    theme: Theme | None = None


class PasswordInput(BaseModel, extra="forbid"):
    password: str = Field("", description="The current one. Leave it out if the account has none.")
    new: str


class MoveInput(BaseModel, extra="forbid"):
    invitation: str
    password: str = Field("", description="The current one. Leave it out if the account has none.")
    delete_household: bool = Field(
        False, description="Agrees that the old household is deleted. Needed if no other account is in it."
    )
    bring_recipes: bool = Field(True, description="A deleted household's recipes and photos come along.")


class TokenInput(BaseModel, extra="forbid"):
    name: Name = ""
    kind: Literal["api", "service"] = "api"


class InvitationInput(BaseModel, extra="forbid"):
    name: Name = Field("", description="A note of whom it is for.")
    kind: Literal["join", "found"] = Field(
        "join", description="Join this household, or found a new one. Only an owner may give the second."
    )


class NewInvitation(BaseModel):
    id: int
    secret: str
    link: str


class ListedToken(BaseModel):
    id: int
    kind: str
    name: str
    created_at: datetime
    used_at: datetime | None = Field(description="Noted at most twice a day.")
    expires_at: datetime | None

    @classmethod
    def of(cls, token: Token) -> Self:
        zoned = {n: v.replace(tzinfo=UTC) if isinstance(v, datetime) else v for n, v in vars(token).items()}
        return cls.model_validate(zoned)


@router.post("/signup", status_code=201)
@public
def sign_up(request: Request, installation: TheInstallation, given: SignUpInput) -> Account:
    """Create an account. Then log in for a token."""
    return accounts.sign_up(installation, **given.model_dump(), address=client_address(request))


@router.post("/login", status_code=201)
@public
def log_in(request: Request, installation: TheInstallation, given: LoginInput) -> NewToken:
    """Exchange an email address and password for an API token."""
    address = client_address(request)
    return accounts.log_in(installation, given.email, given.password, address, "api", given.token_name)


@router.post("/reset")
@public
def reset_password(installation: TheInstallation, given: ResetInput) -> Account:
    """Choose a new password. Every session, token, invitation and linked login of the account ends."""
    return accounts.reset_password(installation, given.secret, given.password)


@router.get("/account")
def get_account(account: MyAccount) -> Account:
    """The account that this token or session belongs to."""
    return account


@router.patch("/account")
def change_profile(installation: TheInstallation, account: MyAccount, given: ProfileInput) -> Account:
    """Change the name or the theme."""
    return accounts.change_profile(installation, account, given.name, given.theme)


@router.put("/account/email")
def change_email(
    request: Request, installation: TheInstallation, account: MyAccount, given: Credentials
) -> Account:
    """Log in with another address from now on."""
    return accounts.change_email(installation, account, given.email, given.password, client_address(request))


@router.put("/account/password", status_code=204)
def change_password(
    request: Request, installation: TheInstallation, account: MyAccount, given: PasswordInput
) -> None:
    """Every session ends. API tokens stay until they are revoked."""
    accounts.change_password(installation, account, given.password, given.new, client_address(request))


@router.delete("/account/provider", status_code=204)
def unlink_provider(installation: TheInstallation, account: MyAccount) -> None:
    """Stop logging in through OpenID Connect. The account needs a password."""
    accounts.unlink_identity(installation, account)


@router.get(
    "/account/export", response_class=StreamingResponse, responses={200: {"content": {"application/zip": {}}}}
)
def export_my_data(installation: TheInstallation, account: MyAccount) -> StreamingResponse:
    """A zip file of all that is stored about the account and its household."""
    file = TemporaryFile(dir=installation.home)  # noqa: SIM115
    export_data(installation, account, file)
    headers = {
        "content-disposition": 'attachment; filename="platewise-data.zip"',
        "content-length": str(file.tell()),
    }
    file.seek(0)
    chunks = iter(lambda: file.read(1 << 20), b"")
    return StreamingResponse(chunks, 200, headers, "application/zip", BackgroundTask(file.close))


@router.post("/account/delete", status_code=204)
def delete_my_account(
    request: Request, installation: TheInstallation, account: MyAccount, given: Credentials
) -> None:
    """For good. The household and all its data go with its last account."""
    accounts.confirm_leaving(installation, account, given.email, given.password, client_address(request))
    delete_account(installation, account.id)


@router.post("/account/move")
def accept_invitation(
    request: Request, installation: TheInstallation, account: MyAccount, given: MoveInput
) -> Account:
    """Move to the household that an invitation leads to. Every session, token and calendar link ends."""
    return move_account(installation, account, **given.model_dump(), address=client_address(request))


@router.get("/account/housemates")
def list_housemates(installation: TheInstallation, account: MyAccount) -> list[Account]:
    """The accounts that share this household, this one included."""
    return accounts.list_accounts(installation, household_id=account.household_id)


@router.get("/account/sessions")
def list_sessions(installation: TheInstallation, account: MyAccount) -> list[ListedToken]:
    """The browsers that are logged in."""
    return [ListedToken.of(token) for token in list_tokens(installation, account, ["session"])]


@router.delete("/account/sessions", status_code=204)
def end_all_sessions(installation: TheInstallation, account: MyAccount) -> None:
    """Log every browser out."""
    end_sessions(installation, account)


@router.delete("/account/sessions/{session_id}", status_code=204)
def end_session(installation: TheInstallation, account: MyAccount, session_id: int) -> None:
    """Log one browser out."""
    revoke_token(installation, account, ["session"], session_id)


@router.get("/account/tokens")
def list_api_tokens(installation: TheInstallation, account: MyAccount) -> list[ListedToken]:
    """API and service tokens, without their secrets."""
    return [ListedToken.of(token) for token in list_tokens(installation, account, API_KINDS)]


@router.post("/account/tokens", status_code=201)
def create_api_token(installation: TheInstallation, account: MyAccount, given: TokenInput) -> NewToken:
    """The secret is shown this once. A service token opens only the routes under /api/service."""
    return create_token(installation, account, given.kind, given.name)


@router.delete("/account/tokens/{token_id}", status_code=204)
def revoke_api_token(installation: TheInstallation, account: MyAccount, token_id: int) -> None:
    """It stops working at once."""
    revoke_token(installation, account, API_KINDS, token_id)


@router.get("/account/invitations")
def list_invitations(installation: TheInstallation, account: MyAccount) -> list[ListedToken]:
    """Those that are neither used nor expired."""
    return [ListedToken.of(token) for token in list_tokens(installation, account, INVITATION_KINDS)]


@router.post("/account/invitations", status_code=201)
def invite(
    request: Request, installation: TheInstallation, account: MyAccount, given: InvitationInput
) -> NewInvitation:
    """The link works once, for seven days."""
    token = create_token(installation, account, given.kind, given.name)
    return NewInvitation(id=token.id, secret=token.secret, link=invitation_link(request, token.secret))


@router.delete("/account/invitations/{invitation_id}", status_code=204)
def revoke_invitation(installation: TheInstallation, account: MyAccount, invitation_id: int) -> None:
    """Its link stops working."""
    revoke_token(installation, account, INVITATION_KINDS, invitation_id)
