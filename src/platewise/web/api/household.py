"""Who eats, and what every plan must keep to."""

from typing import Annotated

from pydantic import BaseModel, Field

from platewise.app import household
from platewise.planning.household import Member
from platewise.store.households import Household
from platewise.web.api.week_inputs import Id, Minutes, Money, Portions, Version, Words
from platewise.web.routing import MyKitchen, api_router

router = api_router("Household", "/household")


class SettingsInput(BaseModel, extra="forbid"):
    """Only the fields that are sent change."""

    people: Portions = 2
    avoid: Words = Field((), description="Allergens or foods.")
    diets: Words = ()
    max_minutes: dict[str, Minutes] = Field({}, max_length=7, examples=[{"monday": 30}])
    missing_equipment: Words = ()
    budget: Money | None = None
    rules: Words = Field((), examples=[["fish at least once"]])
    preset: str | None = Field(None, max_length=100)
    weights: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = Field(
        {}, max_length=20, description="The priorities, by term.", examples=[{"cost": 0.2}]
    )
    sides: bool = True
    timezone: str | None = Field(None, max_length=100, examples=["Europe/Copenhagen"])


class HouseholdInput(BaseModel, extra="forbid"):
    name: str | None = Field(None, min_length=1, max_length=100)
    settings: SettingsInput | None = None
    version: Version = None


class MemberInput(BaseModel, extra="forbid"):
    name: str = Field(min_length=1, max_length=100)
    age: float | None = Field(None, ge=0, le=130)
    kcal_a_day: float | None = Field(None, ge=500, le=8000)
    allergies: Words = Field((), description="Allergens or foods.")
    diets: Words = ()
    dislikes: Words = ()
    away: Words = Field((), description="The weekdays on which they eat elsewhere.")
    version: Version = Field(None, description="The household's. If given, it must be the latest.")

    def member(self, member_id: int | None = None) -> Member:
        return Member(**self.model_dump(exclude={"version"}), id=member_id)


@router.get("")
def get_household(kitchen: MyKitchen) -> Household:
    """The household's members and standing limits."""
    return household.get_household(kitchen)


@router.patch("")
def change_household(kitchen: MyKitchen, asked: HouseholdInput) -> Household:
    """Change its name or settings. /api/meals/warnings then tells which saved meals no longer fit."""
    changes = asked.settings.model_dump(exclude_unset=True) if asked.settings else {}
    return household.change_settings(kitchen, version=asked.version, name=asked.name, **changes)


@router.post("/members", status_code=201)
def add_member(kitchen: MyKitchen, asked: MemberInput) -> Member:
    """Add somebody who eats here."""
    return household.save_member(kitchen, asked.member(), version=asked.version)


@router.put("/members/{member_id}")
def replace_member(kitchen: MyKitchen, member_id: Id, asked: MemberInput) -> Member:
    """Replace all of a member's details."""
    return household.save_member(kitchen, asked.member(member_id), version=asked.version)


@router.delete("/members/{member_id}", status_code=204)
def remove_member(kitchen: MyKitchen, member_id: Id) -> None:
    """Remove a member, with their limits and ratings."""
    household.remove_member(kitchen, member_id)
