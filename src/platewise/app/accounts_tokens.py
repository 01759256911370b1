"""Sessions, API tokens and invitations: making them, recognising them and revoking them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from platewise.app.installation import Installation
from platewise.errors import ForbiddenError, NotFoundError, PlatewiseError, StorageError
from platewise.store import accounts as store
from platewise.store.accounts import Account, Token, TokenKind
from platewise.store.tables.base import now

API_KINDS: tuple[TokenKind, ...] = ("api", "service")
INVITATION_KINDS: tuple[TokenKind, ...] = ("join", "found")
#: All that lets its holder into the account's household.
HOUSEHOLD_KINDS: tuple[TokenKind, ...] = ("session", "calendar", "join", *API_KINDS)
MOST_TOKENS = 100
LONGEST_NAME = 100
#: How stale "last used" may be. Noting every use would turn each read into a write.
USE_NOTED_EVERY = timedelta(hours=12)


@dataclass(frozen=True)
class Caller:
    account: Account
    token: Token


@dataclass(frozen=True)
class NewToken:
    id: int
    secret: str


def identify(installation: Installation, secret: str, kinds: Collection[TokenKind]) -> Caller | None:
    with installation.database.read() as db:
        found = store.find_holder(db, secret, kinds)
    if found is None:
        return None
    token, account, identity = found
    installation.notice_restore(identity)
    last_use = token.used_at or (token.created_at if token.kind == "session" else None)
    if last_use is None or now() - last_use > USE_NOTED_EVERY:
        with suppress(StorageError), installation.database.write() as db:
            store.note_use(db, token)
    return Caller(account, token)


def start_session(installation: Installation, account: Account, device: str = "") -> str:
    return create_token(installation, account, "session", device).secret


def end_sessions(installation: Installation, account: Account, session_id: int | None = None) -> None:
    """End one session, or all of them."""
    with installation.database.write() as db:
        store.remove_tokens(db, account.id, ["session"], session_id)


def create_token(installation: Installation, account: Account, kind: TokenKind, name: str) -> NewToken:
    with installation.database.write() as db:
        return add_token(db, account, kind, name)


def add_token(db: Connection, account: Account, kind: TokenKind, name: str) -> NewToken:
    if kind == "found" and not account.owner:
        raise ForbiddenError("Only the owner of this installation can invite a new household.")
    if len(name) > LONGEST_NAME:
        raise PlatewiseError(f"A name may have up to {LONGEST_NAME} characters.")
    existing = store.list_tokens(db, account.id, [kind])
    if len(existing) >= MOST_TOKENS:
        if kind != "session":
            raise PlatewiseError(f"You already have {MOST_TOKENS} of these. Revoke one first.")
        idlest = min(existing, key=lambda session: session.used_at or session.created_at)
        store.remove_tokens(db, account.id, [kind], idlest.id)
    return NewToken(*store.add_token(db, kind, account.id, name.strip()))


def list_tokens(installation: Installation, account: Account, kinds: Collection[TokenKind]) -> list[Token]:
    with installation.database.read() as db:
        return store.list_tokens(db, account.id, kinds)


def revoke_token(
    installation: Installation, account: Account, kinds: Collection[TokenKind], token_id: int
) -> None:
    with installation.database.write() as db:
        if not store.remove_tokens(db, account.id, kinds, token_id):
            raise NotFoundError("There is no such session, token or invitation.")
