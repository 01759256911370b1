"""The list in a shop with no signal. The server really stops, and later starts again on the same port."""

import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect
from sqlalchemy import insert

from platewise.app.accounts_tokens import end_sessions, start_session
from platewise.app.installation import Installation
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plan
from platewise.app.shopping import add_items, shopping_list, tick
from platewise.store.accounts import add_account
from platewise.store.tables.households import households
from platewise.web import cookies
from platewise.web.application import create_app
from tests.web.browsing import PATIENCE_MS, Server, new_page

KEPT = "async () => (await (await caches.open('platewise-lists')).keys()).length"


@pytest.fixture
def shop(browser):
    """A phone that has shown the week, and so has been given the list, which it has never opened."""
    kitchen = Kitchen.default(Installation())
    make_plan(kitchen, save=True)
    add_items(kitchen, ["a secret cake"])
    with Server(create_app(kitchen.installation)) as server, new_page(browser, server.url, "phone") as page:

        def log_in(account):
            session = start_session(kitchen.installation, account)
            page.context.add_cookies([{"name": cookies.SESSION, "value": session, "url": server.url}])

        account = account_in(kitchen, kitchen.household_id, "Ada")
        log_in(account)
        page.goto("/week")
        until(page, lambda: page.evaluate(KEPT))
        yield SimpleNamespace(page=page, kitchen=kitchen, server=server, account=account, log_in=log_in)
    kitchen.installation.close()


def account_in(kitchen, household_id, name):
    with kitchen.write() as db:
        return add_account(db, household_id=household_id, email=f"{name}@example.org", name=name, owner=False)


def until(page, holds):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def ticked(kitchen):
    return {
        entry.display if entry.own else entry.id for entry in shopping_list(kitchen).entries if entry.ticked
    }


def box(page, entry):
    return page.locator(f'[data-item="{entry.id}"] .tick')


def test_ticks_made_with_no_signal_survive_a_reload_and_merge_with_another_shoppers(shop, check_page):
    page, kitchen = shop.page, shop.kitchen
    mine, undone, theirs = shopping_list(kitchen).entries[:3]
    shop.server.stop()

    page.goto("/")
    expect(page.locator("#signal")).to_contain_text("No connection")
    for entry in mine, undone, undone:
        box(page, entry).click()
    page.get_by_label("An item of your own").fill("coffee")
    page.get_by_label("An item of your own").press("Enter")
    page.get_by_role("checkbox", name="coffee").click()
    page.get_by_role("button", name="Remove a secret cake").click()
    page.reload()
    expect(box(page, mine)).to_be_checked()
    expect(page.locator("#signal")).to_contain_text("6 changes are kept")
    check_page(page, "shopping-offline")
    assert ticked(kitchen) == set()

    tick(kitchen, [theirs])
    # A new session of the same person does not accept the kept page's CSRF token.
    shop.log_in(shop.account)
    shop.server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(box(page, theirs)).to_be_checked()
    expect(page.locator("#signal")).to_be_hidden()
    assert ticked(kitchen) == {mine.id, theirs.id, "coffee"}
    assert [entry.display for entry in shopping_list(kitchen).entries if entry.own] == ["coffee"]

    page.context.set_offline(True)
    box(page, undone).click()
    expect(page.locator("#signal")).to_contain_text("1 change is kept")
    page.context.set_offline(False)
    until(page, lambda: undone.id in ticked(kitchen))


@pytest.mark.parametrize("ending", ["logout", "revoked"])
def test_the_kept_list_does_not_outlive_its_login(shop, ending):
    page = shop.page
    if ending == "logout":
        page.goto("/settings")
        page.get_by_role("button", name="Log out", exact=True).click()
    else:
        end_sessions(shop.kitchen.installation, shop.account)
        page.goto("/week")
    page.wait_for_url(lambda url: "/settings" not in url and not url.endswith(f"{shop.server.port}/week"))

    until(page, lambda: not page.evaluate(KEPT))
    shop.server.stop()
    try:
        seen = page.goto("/shopping").text()
    except Error as error:
        seen = error.message
    assert "No shopping list is kept" in seen or "ERR_CONNECTION_REFUSED" in seen


def test_the_next_account_gets_neither_the_list_nor_its_unsent_changes(shop):
    page, installation = shop.page, shop.kitchen.installation
    with shop.kitchen.write() as db:
        next_door = db.scalar(insert(households).values(name="Next door").returning(households.c.id))
    shop.server.stop()
    page.goto("/shopping")
    page.get_by_label("An item of your own").fill("a secret present")
    page.get_by_label("An item of your own").press("Enter")

    shop.log_in(account_in(shop.kitchen, next_door, "Bo"))
    shop.server.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("Nothing to buy")).to_be_visible()
    until(page, lambda: page.evaluate(KEPT))
    shop.server.stop()
    page.reload()

    expect(page.get_by_text("Nothing to buy")).to_be_visible()
    assert "secret" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert shopping_list(Kitchen(installation, next_door)).entries == []
