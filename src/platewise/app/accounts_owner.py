"""What the owner of an installation decides."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from platewise.app.accounts import OPEN_SIGN_UP
from platewise.app.fetching import ALLOWED_HOSTS
from platewise.app.installation import Installation
from platewise.errors import ConflictError, PlatewiseError
from platewise.store import accounts as store
from platewise.store.accounts import Account
from platewise.store.settings import advance_counter, get_setting, set_setting
from platewise.store.studies import StudyRepository

STUDY_MODE = "study_mode"
MOST_HOSTS = 100


@dataclass(frozen=True)
class Options:
    open_sign_up: bool
    #: Hosts with local addresses from which recipes and pictures may be fetched.
    allowed_hosts: list[str]
    study_mode: bool


def get_options(installation: Installation) -> Options:
    with installation.database.read() as db:
        return Options(
            get_setting(db, OPEN_SIGN_UP, False),
            get_setting(db, ALLOWED_HOSTS, []),
            get_setting(db, STUDY_MODE, False),
        )


def change_options(
    installation: Installation,
    open_sign_up: bool | None = None,
    allowed_hosts: Iterable[str] | None = None,
    study_mode: bool | None = None,
) -> Options:
    """`None` leaves an option as it is."""
    hosts = None if allowed_hosts is None else _hosts(allowed_hosts)
    with installation.database.write() as db:
        for name, value in (OPEN_SIGN_UP, open_sign_up), (ALLOWED_HOSTS, hosts), (STUDY_MODE, study_mode):
            if value is not None:
                set_setting(db, name, value)
    return get_options(installation)


def set_owner(installation: Installation, account_id: int, owner: bool) -> Account:
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        was_owner = store.get_account(db, account_id).owner
        account = store.change_account(db, account_id, owner=owner)
        if not store.list_accounts(db, owner=True):
            raise ConflictError("An installation needs an owner. Make somebody else one first.")
        if was_owner and not owner:
            end_ownership(db, account)
        return account


def end_ownership(db: Connection, former: Account) -> None:
    """End what only an owner could begin. Who made a reset link is not stored, so all of those go."""
    store.remove_tokens(db, former.id, ["found"])
    store.remove_reset_links(db)
    close_unattended_studies(db, former.household_id)


def close_unattended_studies(db: Connection, household_id: int) -> None:
    """With no owner in its household, nobody could read a study's answers or close its link."""
    if not store.list_accounts(db, household_id=household_id, owner=True):
        StudyRepository(db, household_id).close_all()


def _hosts(texts: Iterable[str]) -> list[str]:
    hosts = list(dict.fromkeys(_host(text.strip().lower()) for text in texts if text.strip()))
    if len(hosts) > MOST_HOSTS:
        raise PlatewiseError(f"Up to {MOST_HOSTS} hosts can be allowed.")
    return hosts


def _host(text: str) -> str:
    """Read a name, with or without a port, or a pasted address."""
    match = re.fullmatch(
        r"(?:https?://)?((?:[\w.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::([1-9]\d{0,4}))?)(?:/.*)?", text, re.ASCII
    )
    if not match or int(match[2] or 0) > 65535 or re.fullmatch(r"[0-9.]+/[0-9]+", text):
        raise PlatewiseError(f"{text[:100]!r} is not one host. Write it as nas.local, or nas.local:9000.")
    return match[1]
