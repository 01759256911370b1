import datetime as dt

import pytest

from platewise.app.household import change_settings, get_household, remove_member, save_member, today
from platewise.errors import ConflictError, NotFoundError, PlatewiseError
from platewise.planning.household import Member, Settings


def test_today_is_the_households_and_not_utcs(kitchen):
    change_settings(kitchen, timezone="America/Chicago")

    assert today(kitchen, dt.datetime(2027, 2, 9, 2, 30, tzinfo=dt.UTC)) == dt.date(2027, 2, 8)


def test_settings_and_members_come_back_as_saved(kitchen):
    change_settings(kitchen, rules=("Fish >= 1",), max_minutes={"Fri": 20}, missing_equipment=("oven",))
    ada = save_member(kitchen, Member("Ada", age=6, allergies=("nuts",), away=("Sun", "mon")))

    found = get_household(kitchen)

    assert found.members == (Member("Ada", 6, None, ("nuts",), away=("monday", "sunday"), id=ada.id),)
    assert (found.settings.rules, found.settings.max_minutes) == (("fish at least once",), {"friday": 20})
    remove_member(kitchen, ada.id)
    assert get_household(kitchen).members == ()


@pytest.mark.parametrize(
    "change",
    [
        {"avoid": ("penuts",)},
        {"rules": ("unicorn at least once",)},
        {"timezone": "../Mars"},
        {"weights": {"taste": -1}},
        {"missing_equipment": ("cauldron",)},
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(kitchen, change):
    with pytest.raises(PlatewiseError):
        change_settings(kitchen, **change)

    assert get_household(kitchen).settings == Settings()


def test_a_misspelt_allergy_a_taken_name_and_a_stale_edit_are_refused(kitchen):
    version = get_household(kitchen).version
    save_member(kitchen, Member("Ada"))

    with pytest.raises(PlatewiseError, match="Did you mean"):
        save_member(kitchen, Member("Bo", allergies=("glutten",)))
    with pytest.raises(PlatewiseError, match="already a member"):
        save_member(kitchen, Member("ADA "))
    with pytest.raises(ConflictError):
        change_settings(kitchen, version=version, people=4)


def test_another_household_cannot_touch_our_members(kitchen, neighbour):
    ada = save_member(kitchen, Member("Ada", allergies=("egg",)))
    before = get_household(neighbour)

    with pytest.raises(NotFoundError):
        save_member(neighbour, Member("Ada", id=ada.id))
    with pytest.raises(NotFoundError):
        remove_member(neighbour, ada.id)
    assert (get_household(kitchen).members, get_household(neighbour)) == ((ada,), before)
