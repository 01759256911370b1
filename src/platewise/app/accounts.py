"""Signing up, logging in, and passwords."""

import hmac
import re
import threading
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from platewise.app.accounts_tokens import HOUSEHOLD_KINDS, INVITATION_KINDS, LONGEST_NAME, NewToken, add_token
from platewise.app.installation import Installation
from platewise.errors import ConflictError, ForbiddenError, NotFoundError, PlatewiseError
from platewise.recipes.typed import is_one_line
from platewise.store import accounts as store
from platewise.store.accounts import Account, Theme, Token, TokenKind
from platewise.store.attempts import count_attempt, forgive
from platewise.store.household_data import add_household
from platewise.store.settings import advance_counter, get_setting

OPEN_SIGN_UP = "open_sign_up"
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 500
MOST_SIGN_UPS = 30
NO_MATCH = "That email address and password do not match."
USED_LINK = "This link has been used or has expired. Ask for a new one."

_hasher = PasswordHasher()
#: Each hash takes 64 MB, so a crowd at the door must queue.
_hashing = threading.BoundedSemaphore(4)


def list_accounts(installation: Installation, **equal: Any) -> list[Account]:
    with installation.database.read() as db:
        return store.list_accounts(db, **equal)


def account_by_email(installation: Installation, email: str) -> Account:
    for account in list_accounts(installation, email=_plain_email(email)):
        return account
    raise NotFoundError(
        f"There is no account for {email}.", on_command_line="`platewise accounts` lists them."
    )


def change_profile(
    installation: Installation, account: Account, name: str | None = None, theme: Theme | None = None
) -> Account:
    if name is not None and not (0 < len(name.strip()) <= LONGEST_NAME and is_one_line(name)):
        raise PlatewiseError(f"Give a name of up to {LONGEST_NAME} characters.")
    with installation.database.write() as db:
        return store.change_account(
            db, account.id, name=(name or account.name).strip(), theme=theme or account.theme
        )


def change_email(
    installation: Installation, account: Account, email: str, password: str, address: str
) -> Account:
    confirm_password(installation, account, password, address)
    count_tries(installation, {f"sign-up {address}": MOST_SIGN_UPS})
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        return store.change_account(db, account.id, email=_free_email(db, email, account.id))


def new_setup_secret(installation: Installation) -> str | None:
    """While there is no owner, return the secret with which to become one. It replaces any earlier one."""
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        if store.list_accounts(db, owner=True):
            return None
        store.remove_tokens(db, None, ["setup"])
        return store.add_token(db, "setup", None)[1]


def invitation_kind(installation: Installation, secret: str) -> str:
    """Raise as `sign_up` would. Open sign-up is of the kind "found"."""
    with installation.database.read() as db:
        token = _find_invitation(db, secret)
    return token.kind if token else "found"


def _find_invitation(db: Connection, secret: str) -> Token | None:
    """Raise unless the secret, or open sign-up (which gives `None`), lets somebody in."""
    if token := store.find_token(db, secret, ["setup", *INVITATION_KINDS]):
        return token
    if not store.list_accounts(db, owner=True):
        raise ForbiddenError(
            "There is no owner yet. Each start of `platewise serve` prints a setup link. Open the latest."
        )
    if secret:
        raise ForbiddenError(USED_LINK)
    if not get_setting(db, OPEN_SIGN_UP):
        raise ForbiddenError("Sign-up is by invitation. Ask somebody who cooks here to send you a link.")
    return None


def sign_up(
    installation: Installation, email: str, name: str, password: str, invitation: str, address: str
) -> Account:
    count_tries(installation, {f"sign-up {address}": MOST_SIGN_UPS})
    invitation_kind(installation, invitation)
    hashed = _hash(password)
    with installation.database.write() as db:
        return _admit(db, email, name, hashed, invitation)


def log_in(
    installation: Installation, email: str, password: str, address: str, kind: TokenKind, name: str
) -> NewToken:
    """Return a new session or API token."""
    account, hashed = _verify(installation, email, password, address)
    with installation.database.write() as db:
        # A change of password while this one was being checked must not leave a session behind.
        if store.password_hash(db, account.id, lock=True) != hashed:
            raise ForbiddenError(NO_MATCH)
        return add_token(db, account, kind, name)


def log_in_by_identity(
    installation: Installation, claims: Mapping[str, Any], invitation: str, linking: Account | None
) -> tuple[Account, bool]:
    """Return the account, and whether it is new. A matching email address alone never opens an account."""
    with installation.database.write() as db:
        if known := store.account_of_identity(db, claims["iss"], claims["sub"]):
            if linking and linking.id != known.id:
                raise ConflictError("That login already belongs to another account.")
            return known, False
        email, name = str(claims.get("email") or ""), str(claims.get("name") or "")
        if not (linking or email):
            raise ForbiddenError("The provider gave no email address for you. Add one there, and try again.")
        account = linking or _admit(db, email, name, None, invitation)
        store.add_identity(db, account.id, claims["iss"], claims["sub"])
        return account, linking is None


def has_identity(installation: Installation, account: Account) -> bool:
    with installation.database.read() as db:
        return store.has_identity(db, account.id)


def unlink_identity(installation: Installation, account: Account) -> None:
    if not account.has_password:
        raise ConflictError("Set a password first, or you could not log in again.")
    with installation.database.write() as db:
        store.remove_identities(db, account.id)


def confirm_password(installation: Installation, account: Account, password: str, address: str) -> None:
    if account.has_password:
        try:
            _verify(installation, account.email, password, address)
        except ForbiddenError:
            raise ForbiddenError("That is not your current password.") from None


def confirm_leaving(
    installation: Installation, account: Account, email: str, password: str, address: str
) -> None:
    if _plain_email(email) != account.email:
        raise PlatewiseError("That is not this account's email address, so nothing was deleted.")
    confirm_password(installation, account, password, address)


def change_password(installation: Installation, account: Account, old: str, new: str, address: str) -> None:
    """Ends every session."""
    confirm_password(installation, account, old, address)
    hashed = _hash(new)
    with installation.database.write() as db:
        store.change_account(db, account.id, password_hash=hashed)
        store.remove_tokens(db, account.id, ["session", "reset"])


def new_reset_secret(installation: Installation, account_id: int) -> str:
    with installation.database.write() as db:
        store.remove_tokens(db, store.get_account(db, account_id).id, ["reset"])
        return store.add_token(db, "reset", account_id)[1]


def find_reset_link(installation: Installation, secret: str) -> tuple[Token, Account]:
    with installation.database.read() as db:
        found = store.find_holder(db, secret, ["reset"])
    if found is None:
        raise ForbiddenError(USED_LINK)
    return found[:2]


def reset_password(installation: Installation, secret: str, password: str) -> Account:
    """Takes away every other way in, since somebody else may have had the account."""
    token, account = find_reset_link(installation, secret)
    hashed = _hash(password)
    with installation.database.write() as db:
        if not store.remove_tokens(db, account.id, ["reset"], token.id):
            raise ForbiddenError(USED_LINK)
        account = store.change_account(db, account.id, password_hash=hashed)
        store.remove_tokens(db, account.id, [*HOUSEHOLD_KINDS, *INVITATION_KINDS])
        store.remove_identities(db, account.id)
        if account.owner:
            store.remove_reset_links(db)
        return account


def _verify(installation: Installation, email: str, password: str, address: str) -> tuple[Account, str]:
    """The tightest limit is on one account from one address, so that a stranger cannot lock anyone out."""
    email = _plain_email(email)
    tries = count_tries(
        installation, {f"{address} {email}": 10, f"address {address}": 50, f"email {email}": 100}
    )
    with installation.database.read() as db:
        found = store.list_accounts(db, email=email)
        hashed = store.password_hash(db, found[0].id) if found else None
    if not _matches(hashed, password) or hashed is None:
        raise ForbiddenError(NO_MATCH)
    with installation.database.write() as db:
        forgive(db, tries)
    return found[0], hashed


def _composed(text: str) -> str:
    """One keyboard sends "é" as one character, and another as two."""
    return unicodedata.normalize("NFC", text)


def _plain_email(email: str) -> str:
    return _composed(email.strip().lower())


def _free_email(db: Connection, email: str, own_id: int | None = None) -> str:
    email = _plain_email(email)
    if len(email) > 254 or not re.fullmatch(r"[^@\s]+@[^@\s]+", email) or not email.isprintable():
        raise PlatewiseError("An account needs an email address, such as sam@example.org.")
    if any(holder.id != own_id for holder in store.list_accounts(db, email=email)):
        raise ConflictError("There is already an account for that email address.")
    return email


def _admit(db: Connection, email: str, name: str, hashed: str | None, invitation: str) -> Account:
    # The counter's lock makes sure that a link is used once, and an address taken once.
    advance_counter(db, "accounts")
    token, email = _find_invitation(db, invitation), _free_email(db, email)
    owner = token is not None and token.kind == "setup"
    if owner:
        household = get_setting(db, "default_household")
    elif token and token.account_id and token.kind == "join":
        household = store.get_account(db, token.account_id).household_id
    else:
        household = add_household(db)
    if token:
        store.remove_tokens(db, token.account_id, [token.kind], token.id)
    name = ("".join(filter(is_one_line, " ".join(name.split()))).strip() or email.partition("@")[0])[
        :LONGEST_NAME
    ]
    return store.add_account(
        db, household_id=household, email=email, name=name, password_hash=hashed, owner=owner
    )


def count_tries(installation: Installation, limits: Mapping[str, int]) -> list[int]:
    """Count one against each subject, or raise if one has reached its limit."""
    key = installation.setting("secret").encode()
    hashed = {hmac.digest(key, text.encode(), "sha256").hex(): most for text, most in limits.items()}
    with installation.database.write() as db:
        return count_attempt(db, hashed)


def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise PlatewiseError(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    with _hashing:
        return _hasher.hash(_composed(password))


def _matches(hashed: str | None, password: str) -> bool:
    """Takes as long with no account as with one."""
    with _hashing:
        try:
            return _hasher.verify(hashed or _decoy(), _composed(password))
        except VerificationError:
            return False


@cache
def _decoy() -> str:
    return _hasher.hash("")
