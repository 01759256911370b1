"""Accepting an invitation with an account that one already has."""

from dataclasses import dataclass

from sqlalchemy import Connection

from platewise.app.accounts import USED_LINK, confirm_password
from platewise.app.accounts_data import dissolve_household, forget_household
from platewise.app.accounts_owner import close_unattended_studies
from platewise.app.accounts_tokens import HOUSEHOLD_KINDS, INVITATION_KINDS
from platewise.app.installation import Installation
from platewise.errors import ConflictError, ForbiddenError
from platewise.store import accounts as store
from platewise.store.accounts import Account, Token
from platewise.store.household_data import add_household
from platewise.store.household_moves import hand_over_recipes
from platewise.store.recipes import RecipeRepository
from platewise.store.settings import advance_counter


@dataclass(frozen=True)
class Move:
    """What accepting an invitation would mean for one account."""

    invitation: Token
    inviter: Account
    #: Nobody else is in the household that it would leave, which therefore ends.
    alone: bool
    recipes: int
    #: Why it would change nothing, if so.
    needless: str


def consider_move(installation: Installation, account: Account, invitation: str) -> Move:
    with installation.database.read() as db:
        return _consider(db, account, invitation)


def move_account(
    installation: Installation,
    account: Account,
    invitation: str,
    password: str,
    address: str,
    *,
    delete_household: bool = False,
    bring_recipes: bool = True,
) -> Account:
    """Every session, token and link of the account ends, since each was meant for the old household."""
    confirm_password(installation, account, password, address)
    with installation.database.write() as db:
        advance_counter(db, "accounts")
        account = store.get_account(db, account.id)
        move, left = _consider(db, account, invitation), account.household_id
        if move.needless:
            raise ConflictError(move.needless)
        if move.alone and not delete_household:
            raise ConflictError(
                "Nobody else is in your household, so joining another deletes it. Confirm that to go on."
            )
        joined = move.inviter.household_id if move.invitation.kind == "join" else add_household(db)
        store.remove_tokens(db, move.inviter.id, INVITATION_KINDS, move.invitation.id)
        store.remove_tokens(db, account.id, HOUSEHOLD_KINDS)
        account = store.change_account(db, account.id, household_id=joined)
        close_unattended_studies(db, left)
        if move.alone:
            if bring_recipes:
                hand_over_recipes(db, left, joined)
            dissolve_household(db, left, successor=joined if account.owner else None)
    if move.alone:
        forget_household(installation, left)
    return account


def _consider(db: Connection, account: Account, secret: str) -> Move:
    found = store.find_holder(db, secret, INVITATION_KINDS)
    if found is None:
        raise ForbiddenError(USED_LINK)
    invitation, inviter, _ = found
    alone, needless = len(store.list_accounts(db, household_id=account.household_id)) == 1, ""
    if invitation.kind == "join" and inviter.household_id == account.household_id:
        needless = "You are already in the household that this link leads to."
    elif invitation.kind == "found" and alone:
        needless = "This link starts a new household, and you already have one of your own."
    recipes = len(RecipeRepository(db, account.household_id).all_keys(own_only=True))
    return Move(invitation, inviter, alone, recipes, needless)
