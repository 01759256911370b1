"""Who manages a restaurant. A household asks, and the installation's owner decides."""

from sqlalchemy import Connection

from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.dining.places import Restaurant, tidy
from platewise.errors import ForbiddenError, PlatewiseError
from platewise.store.dining import owners, restaurants
from platewise.store.dining.owners import Claim

MOST_WAITING = 20
MOST_NOTE = 500


def claim_restaurant(kitchen: Kitchen, restaurant_id: int, note: str = "") -> Claim:
    """The note tells the installation's owner how to check the claim."""
    with kitchen.write() as db:
        restaurants.get(db, restaurant_id)
        if sum(not claim.approved for claim in owners.claims(db, kitchen.household_id)) >= MOST_WAITING:
            raise PlatewiseError(f"You have {MOST_WAITING} claims waiting. Withdraw one first.")
        owners.add_claim(db, kitchen.household_id, restaurant_id, tidy(note, MOST_NOTE))
        return next(c for c in owners.claims(db, kitchen.household_id) if c.restaurant_id == restaurant_id)


def own_claims(kitchen: Kitchen) -> list[Claim]:
    with kitchen.read() as db:
        return owners.claims(db, kitchen.household_id)


def withdraw_claim(kitchen: Kitchen, restaurant_id: int) -> None:
    """Stop managing a restaurant, and delete the household's sales of it."""
    with kitchen.write() as db:
        restaurants.get(db, restaurant_id)
        owners.settle_claim(db, kitchen.household_id, restaurant_id, approve=False)
        owners.SalesRepository(db, kitchen.household_id, restaurant_id).remove()


def all_claims(installation: Installation) -> list[Claim]:
    """For the installation's owner only."""
    with installation.database.read() as db:
        return owners.everyones_claims(db)


def decide_claim(installation: Installation, household_id: int, restaurant_id: int, *, approve: bool) -> None:
    """For the installation's owner only. Refusing also ends an approval; the household keeps its sales."""
    with installation.database.write() as db:
        owners.settle_claim(db, household_id, restaurant_id, approve=approve)


def managed(db: Connection, kitchen: Kitchen, restaurant_id: int) -> Restaurant:
    """The one way in to everything that only a restaurant's managers may see or do."""
    restaurant = restaurants.get(db, restaurant_id)
    claims = [
        claim for claim in owners.claims(db, kitchen.household_id) if claim.restaurant_id == restaurant_id
    ]
    if not claims:
        raise ForbiddenError(f"You do not manage {restaurant.place.name}. Claim it first.")
    if not claims[0].approved:
        raise ForbiddenError(f"Your claim to {restaurant.place.name} waits for the installation's owner.")
    return restaurant
