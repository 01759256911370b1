"""Second taps, reloading, and confirmations with no scripts, in Chromium."""

import pytest
from playwright.sync_api import expect

from platewise.app import accounts
from platewise.app.accounts_tokens import create_token, list_tokens
from platewise.store.accounts import add_account
from platewise.store.household_data import add_household

pytestmark = pytest.mark.parametrize("visitor_page", ["phone"], indirect=True)

#: Whether each of a row of taps sent the form, with time standing still unless a tap moves it on.
TAPS = """(form, taps) => {
  const sent = [];
  addEventListener("submit", (event) => (sent.push(!event.defaultPrevented), event.preventDefault()));
  for (const [name, seconds] of taps) {
    Date.now = () => 1000 * seconds;
    form.elements.name.value = name;
    form.requestSubmit();
  }
  return sent;
}"""


@pytest.fixture
def next_door(live_server):
    with live_server.kitchen.write() as db:
        return add_account(db, household_id=add_household(db), email="bo@example.org", name="Bo")


def test_a_second_tap_or_a_reload_sends_nothing_again(page, live_server):
    installation = live_server.kitchen.installation
    page.goto("/settings/sharing")
    form = page.locator("#people form")

    assert form.evaluate(TAPS, [["Bo", 0], ["Bo", 1], ["Cy", 2], ["Cy", 13]]) == [True, False, True, True]

    page.reload()
    page.get_by_role("button", name="Make an invitation").click()
    expect(page.get_by_label("Send them this link")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    (owner,) = accounts.list_accounts(installation)
    assert len(list_tokens(installation, owner, ["join"])) == 1


def test_with_no_scripts_a_deletion_still_asks_first(page, browser, live_server, next_door):
    with browser.new_context(
        java_script_enabled=False, storage_state=page.context.storage_state()
    ) as context:
        plain = context.new_page()
        plain.goto(f"{live_server.url}/settings/installation")
        plain.get_by_label("Manage Bo").click()
        plain.get_by_role("button", name="Delete account").click()

        plain.get_by_label("Delete bo@example.org for good?").check()
        assert next_door in accounts.list_accounts(live_server.kitchen.installation)
        plain.get_by_role("button", name="Delete account").click()

        expect(plain.get_by_role("status").first).to_have_text("The account is deleted.")


def test_an_invitation_is_accepted_with_an_existing_account(page, live_server, next_door, check_page):
    secret = create_token(live_server.kitchen.installation, next_door, "join", "").secret

    page.goto(f"/signup?invitation={secret}")
    check_page(page, "join")
    page.get_by_label("Delete my present household for good").check()
    page.get_by_role("button", name="Join").click()

    expect(page.get_by_text("You have joined.")).to_be_visible()
