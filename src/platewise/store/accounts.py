"""Accounts, and the secrets that stand for them."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, or_, select, update

from platewise.errors import NotFoundError
from platewise.store.tables.accounts import accounts, identities, tokens
from platewise.store.tables.base import now
from platewise.store.tables.installation import settings

Theme = Literal["auto", "light", "dark"]
#: "join" invites into the inviter's household, and "found" into a new one.
TokenKind = Literal["session", "api", "service", "setup", "join", "found", "reset", "calendar"]

LIFETIMES: dict[TokenKind, timedelta] = {
    "session": timedelta(days=30),
    "setup": timedelta(days=7),
    "join": timedelta(days=7),
    "found": timedelta(days=7),
    "reset": timedelta(days=1),
}


@dataclass(frozen=True)
class Account:
    id: int
    household_id: int
    email: str
    name: str
    owner: bool
    theme: Theme
    has_password: bool


@dataclass(frozen=True)
class Token:
    id: int
    kind: TokenKind
    name: str
    account_id: int | None
    created_at: datetime
    used_at: datetime | None
    expires_at: datetime | None


_ACCOUNTS = select(
    *accounts.c["id", "household_id", "email", "name", "owner", "theme"],
    accounts.c.password_hash.is_not(None).label("has_password"),
).order_by(accounts.c.id)
_ACCOUNT = _ACCOUNTS.where(accounts.c.id == bindparam("id"))
_LIVE_TOKENS = select(
    *tokens.c["id", "kind", "name", "account_id", "created_at", "used_at", "expires_at"]
).where(or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > bindparam("now")))
_TOKEN = _LIVE_TOKENS.where(tokens.c.secret_hash == bindparam("hash"))
_HOLDER = _TOKEN.add_columns(
    *_ACCOUNTS.selected_columns,
    select(settings.c.value).where(settings.c.name == "identity").scalar_subquery(),
).join(accounts)


def get_account(db: Connection, account_id: int) -> Account:
    row = db.execute(_ACCOUNT, {"id": account_id}).first()
    if row is None:
        raise NotFoundError("There is no such account.")
    return Account(**row._mapping)


def list_accounts(db: Connection, **equal: Any) -> list[Account]:
    return [Account(**row._mapping) for row in db.execute(_ACCOUNTS.filter_by(**equal))]


def add_account(db: Connection, **values: Any) -> Account:
    return get_account(db, db.execute(insert(accounts).values(values).returning(accounts.c.id)).scalar_one())


def change_account(db: Connection, account_id: int, **values: Any) -> Account:
    db.execute(update(accounts).where(accounts.c.id == account_id).values(values))
    return get_account(db, account_id)


def password_hash(db: Connection, account_id: int, *, lock: bool = False) -> str | None:
    query = select(accounts.c.password_hash).where(accounts.c.id == account_id)
    hashed: str | None = db.scalar(query.with_for_update() if lock else query)
    return hashed


def account_of_identity(db: Connection, issuer: str, subject: str) -> Account | None:
    found = db.scalar(select(identities.c.account_id).filter_by(issuer=issuer, subject=subject))
    return None if found is None else get_account(db, found)


def add_identity(db: Connection, account_id: int, issuer: str, subject: str) -> None:
    db.execute(insert(identities).values(account_id=account_id, issuer=issuer, subject=subject))


def has_identity(db: Connection, account_id: int) -> bool:
    return db.scalar(select(identities.c.issuer).filter_by(account_id=account_id).limit(1)) is not None


def remove_identities(db: Connection, account_id: int) -> None:
    db.execute(delete(identities).filter_by(account_id=account_id))


def add_token(db: Connection, kind: TokenKind, account_id: int | None, name: str = "") -> tuple[int, str]:
    """Return its id and its secret, which cannot be read again."""
    db.execute(delete(tokens).where(tokens.c.expires_at < now()))
    secret = "pw_" + secrets.token_urlsafe(32)
    row = {"kind": kind, "account_id": account_id, "name": name, "secret_hash": _hash(secret)}
    added = insert(tokens).values(**row, expires_at=_expiry(kind)).returning(tokens.c.id)
    return db.execute(added).scalar_one(), secret


def find_token(db: Connection, secret: str, kinds: Collection[TokenKind]) -> Token | None:
    row = db.execute(_TOKEN, {"now": now(), "hash": _hash(secret)}).first()
    return Token(*row) if row and row.kind in kinds else None


def find_holder(
    db: Connection, secret: str, kinds: Collection[TokenKind]
) -> tuple[Token, Account, str] | None:
    """A token, its account and the data's identity: all that each request needs, in one query."""
    row = db.execute(_HOLDER, {"now": now(), "hash": _hash(secret)}).first()
    if row is None or row.kind not in kinds:
        return None
    values: list[Any] = list(row)
    split = len(_TOKEN.selected_columns)
    return Token(*values[:split]), Account(*values[split:-1]), values[-1]


def list_tokens(db: Connection, account_id: int, kinds: Collection[TokenKind]) -> list[Token]:
    query = _LIVE_TOKENS.where(tokens.c.account_id == account_id, tokens.c.kind.in_(kinds))
    return [Token(*row) for row in db.execute(query.order_by(tokens.c.id), {"now": now()})]


def note_use(db: Connection, token: Token) -> None:
    """A session in use goes on living."""
    db.execute(update(tokens).filter_by(id=token.id).values(used_at=now(), expires_at=_expiry(token.kind)))


def remove_tokens(
    db: Connection, account_id: int | None, kinds: Collection[TokenKind], token_id: int | None = None
) -> int:
    conditions: list[ColumnElement[bool]] = [tokens.c.account_id == account_id, tokens.c.kind.in_(kinds)]
    if token_id is not None:
        conditions.append(tokens.c.id == token_id)
    return db.execute(delete(tokens).where(*conditions)).rowcount


def remove_reset_links(db: Connection) -> None:
    db.execute(delete(tokens).filter_by(kind="reset"))


def _expiry(kind: TokenKind) -> datetime | None:
    return now() + LIFETIMES[kind] if kind in LIFETIMES else None


def _hash(secret: str) -> str:
    # The secrets are 256 random bits, so a quick hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
