"""Accepting an invitation with an account that one already has."""

import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from PIL import Image
from sqlalchemy import select

from platewise.app import accounts, cookbook, ratings
from platewise.app.accounts_moving import move_account
from platewise.app.accounts_tokens import create_token
from platewise.app.household import get_household, save_member
from platewise.app.kitchen import Kitchen
from platewise.errors import ConflictError, ForbiddenError
from platewise.planning.household import Member
from platewise.recipes.recipe import Recipe
from platewise.store.tables import all_tables

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def invitation(client, kind="join"):
    return create_token(client.kitchen.installation, client.account, kind, "").secret


def move(client, secret, **choices):
    return client.post("/api/account/move", json={"invitation": secret, **choices})


def photograph(kitchen, recipe_id, colour):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    cookbook.set_photo(kitchen, recipe_id, file.getvalue())
    return cookbook.get_photo(kitchen, recipe_id)


def write(kitchen, title, line="1 onion"):
    return cookbook.add_recipe(kitchen, Recipe(title, (line,))).stored.id


def found(kitchen, words):
    return sorted(card.id for card in cookbook.find_recipes(kitchen, words).recipes)


def test_somebody_who_lived_alone_brings_their_recipes_and_replaces_nothing(starter_client, neighbour_client):
    host, guest = starter_client.kitchen, neighbour_client.kitchen
    hosts_photo = photograph(host, write(host, "Quokka stew", "1 leek"), "red")
    guests_photo = photograph(guest, write(guest, "Quokka stew", "1 swede"), "blue")
    write(host, "Quokka tea")
    tea_photo = photograph(guest, write(guest, "Quokka tea"), "green")
    cookbook.edit_recipe(guest, "shakshuka", Recipe("Quokka shakshuka", ("2 eggs",)))
    eggs_photo = photograph(guest, "shakshuka", "yellow")
    pizza_photo = photograph(guest, "pizza-margherita", "white")
    cookbook.delete_recipe(guest, "bibimbap")
    cookbook.delete_recipe(guest, write(guest, "Wombat pie"))
    save_member(guest, Member("Little Wombat"))
    ratings.rate(guest, "quokka-stew", 1)
    assert found(host, "quokka") == ["quokka-stew", "quokka-tea"]

    moved = move(neighbour_client, invitation(starter_client), delete_household=True)

    assert moved.json()["household_id"] == host.household_id
    photos = {
        "quokka-stew": hosts_photo,
        "quokka-stew-2": guests_photo,
        "quokka-tea": tea_photo,
        "shakshuka-2": eggs_photo,
    }
    assert {each: cookbook.get_photo(host, each) for each in found(host, "quokka")} == photos
    assert (found(host, "quokka leek"), found(host, "quokka swede")) == (["quokka-stew"], ["quokka-stew-2"])
    assert {"shakshuka", "bibimbap"} <= {*found(host, "shakshuka"), *found(host, "bibimbap")}
    assert not cookbook.get_photo(host, "shakshuka")
    assert cookbook.get_photo(host, "pizza-margherita") == pizza_photo
    assert ratings.opinions(host) == {}
    with host.read() as db:
        assert "Wombat" not in str([db.execute(select(table)).all() for table in all_tables().sorted_tables])


@on_sqlite
def test_a_household_is_deleted_only_with_consent_and_recipes_may_stay_behind(client, neighbour_client):
    write(neighbour_client.kitchen, "Wombat pie")
    secret = invitation(client)

    assert move(neighbour_client, secret).status_code == 409
    assert found(neighbour_client.kitchen, "wombat") == ["wombat-pie"]

    assert move(neighbour_client, secret, delete_household=True, bring_recipes=False).status_code == 200
    assert found(client.kitchen, "wombat") == []


@pytest.mark.parametrize("kind", ["join", "found"])
def test_those_who_stay_keep_everything_and_no_old_link_opens_the_new_household(
    client, neighbour_client, client_for, stranger, kind
):
    old, secret = neighbour_client.kitchen, invitation(client, kind)
    stayer = client_for(old, "Stayer")
    write(old, "Wombat pie")
    links = {each: invitation(neighbour_client, each) for each in ("api", "service", "calendar", "join")}

    new = move(neighbour_client, secret, delete_household=True).json()["household_id"]

    assert new != old.household_id and (new == client.kitchen.household_id) == (kind == "join")
    assert (found(old, "wombat"), found(Kitchen(old.installation, new), "wombat")) == (["wombat-pie"], [])
    assert neighbour_client.get("/api/account").status_code == 401
    for each in "api", "service":
        headers = {"Authorization": f"Bearer {links[each]}"}
        assert stranger.post("/api/service/recommendations", json={}, headers=headers).status_code == 401
    assert stranger.get(f"/calendar/{links['calendar']}.ics").status_code == 404
    assert [move(stayer, used, delete_household=True).status_code for used in (links["join"], secret)] == [
        403
    ] * 2


@on_sqlite
@pytest.mark.parametrize("kind", ["join", "found"])
def test_trying_ones_own_link_uses_up_and_deletes_nothing(client, kind):
    save_member(client.kitchen, Member("Sam"))
    secret = invitation(client, kind)

    assert "The link still works" in client.get(f"/signup?invitation={secret}").text
    assert move(client, secret, delete_household=True).status_code == 409

    assert len(get_household(client.kitchen).members) == 1
    assert "Create account" in client.get(f"/signup?invitation={secret}&anew=yes").text


@on_sqlite
def test_the_link_leads_through_the_login_to_a_page_that_asks_first(owner, kitchen, neighbour_client):
    write(kitchen, "Quokka stew")
    secret, phone = invitation(neighbour_client), owner.another()
    accept = html.unescape(re.search(r'href="(/join.*?)"', phone.get(f"/signup?invitation={secret}").text)[1])
    login = phone.get(accept, follow_redirects=True).text
    assert f'href="/signup?invitation={secret}"' in login
    after = html.unescape(re.search(r'name="next" value="(.*?)"', login)[1])
    phone.submit("/login", email="ada@example.org", password=owner.password, next=after)
    page = phone.get(after).text
    assert "neighbour@example.org invites you" in page and "Your own recipes (1)" in page
    form = {"invitation": secret, "delete_household": "on"}

    assert phone.submit("/join", **form, password="wrong").status_code == 403
    assert phone.submit("/join", **form, password=owner.password).headers["location"] == "/settings/household"

    (ada,) = accounts.list_accounts(kitchen.installation, owner=True)
    assert (phone.whoami(), owner.whoami()) == (ada.email, None)
    assert found(neighbour_client.kitchen, "quokka") == ["quokka-stew"]
    assert Kitchen.default(kitchen.installation).household_id == ada.household_id != kitchen.household_id
    assert "has been used" in phone.get(after).text


def test_two_who_accept_each_others_invitations_at_once_end_in_one_household(client, neighbour_client):
    installation, both = client.kitchen.installation, (client, neighbour_client)
    for each, title in zip(both, ("Quokka stew", "Quokka pie"), strict=True):
        write(each.kitchen, title)

    def accept(guest, secret):
        with suppress(ConflictError, ForbiddenError):
            move_account(installation, guest.account, secret, "", "", delete_household=True)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(accept, both, [invitation(host) for host in reversed(both)]))

    (household,) = {account.household_id for account in accounts.list_accounts(installation)}
    assert found(Kitchen(installation, household), "quokka") == ["quokka-pie", "quokka-stew"]
