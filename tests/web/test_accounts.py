"""Getting an account, getting in, and being shut out again."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from platewise.app import accounts
from platewise.app.kitchen import Kitchen
from platewise.errors import ForbiddenError
from platewise.store.tables import all_tables
from platewise.store.tables.accounts import attempts, tokens
from platewise.store.tables.base import now

ADA, PASSWORD = "ada@example.org", "a long enough password"


def sign_up(browser, email, invitation=""):
    return browser.submit("/signup", email=email, password=PASSWORD, invitation=invitation)


def invited(inviter, email, kind):
    browser = inviter.another()
    sign_up(browser, email, inviter.api("POST", "/account/invitations", kind=kind).json()["secret"])
    return browser


def logged_in(owner, password=None, **options):
    browser = owner.another(**options)
    browser.answer = browser.submit("/login", email=ADA, password=password or owner.password)
    return browser


def bearer(browser, secret):
    client = browser.another()
    client.headers["Authorization"] = f"Bearer {secret}"
    return client


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "203.0.113.9"])
def test_reaching_the_port_first_makes_nobody_the_owner(stranger, installation, address):
    accounts.new_setup_secret(installation)
    installation.set_setting(accounts.OPEN_SIGN_UP, True)
    visitor = stranger.another(address=address)

    assert "setup link" in visitor.get("/signup").text
    for guess in "", "pw_guess":
        assert sign_up(visitor, ADA, guess).status_code == 403
        assert (
            visitor.api("POST", "/signup", email=ADA, password=PASSWORD, invitation=guess).status_code == 403
        )
    assert accounts.list_accounts(installation) == []


def test_the_first_account_owns_the_installation_and_the_command_lines_household(stranger, installation):
    outdated, secret = accounts.new_setup_secret(installation), accounts.new_setup_secret(installation)

    assert sign_up(stranger, ADA, outdated).status_code == 403
    assert sign_up(stranger, " Ada@Example.org ", secret).headers["location"] == "/welcome"
    me = stranger.get("/api/account").json()
    assert (me["email"], me["owner"], me["household_id"]) == (
        ADA,
        True,
        Kitchen.default(installation).household_id,
    )
    assert sign_up(stranger.another(), "bo@example.org", secret).status_code == 403
    assert accounts.new_setup_secret(installation) is None


def test_a_link_admits_one_of_many_who_try_at_once(installation):
    secret = accounts.new_setup_secret(installation)

    def attempt(number):
        try:
            return accounts.sign_up(installation, f"{number}@example.org", "", PASSWORD, secret, "")
        except ForbiddenError:
            return None

    with ThreadPoolExecutor(6) as pool:
        assert sum(account is not None for account in pool.map(attempt, range(6))) == 1


@pytest.mark.parametrize(("email", "password"), [("no address", PASSWORD), (ADA, "short"), (ADA, "x" * 501)])
def test_a_refused_sign_up_keeps_the_link_and_what_was_typed(stranger, installation, email, password):
    secret = accounts.new_setup_secret(installation)

    answer = stranger.submit("/signup", email=email, name="<Ada>", password=password, invitation=secret)

    assert answer.status_code == 400
    assert 'value="&lt;Ada&gt;"' in answer.text
    assert sign_up(stranger, ADA, secret).status_code == 303


def test_invitations_lead_to_the_inviters_household_or_to_a_new_one(owner):
    partner, friend = invited(owner, "bo@example.org", "join"), invited(owner, "cy@example.org", "found")

    mine, partners, friends = (each.get("/api/account").json() for each in (owner, partner, friend))
    assert mine["household_id"] == partners["household_id"] != friends["household_id"]
    assert not partners["owner"] and not friends["owner"]
    assert [each["name"] for each in friend.get("/api/account/housemates").json()] == ["cy"]
    assert friend.api("POST", "/account/invitations", kind="found").status_code == 403
    assert owner.get("/api/account/invitations").json() == []


def test_a_revoked_or_expired_invitation_admits_nobody(owner, installation):
    revoked, expired = (owner.api("POST", "/account/invitations", kind="join").json() for _ in range(2))
    owner.api("DELETE", f"/account/invitations/{revoked['id']}")
    with installation.database.write() as db:
        db.execute(update(tokens).filter_by(id=expired["id"]).values(expires_at=now() - timedelta(seconds=1)))

    for invitation in revoked, expired:
        assert sign_up(owner.another(), "bo@example.org", invitation["secret"]).status_code == 403


def test_sign_up_is_closed_until_the_owner_opens_it(owner, stranger):
    assert sign_up(stranger, "bo@example.org").status_code == 403
    owner.submit("/settings/installation", open_sign_up="on")

    assert sign_up(stranger, ADA.upper()).status_code == 409
    assert sign_up(stranger, "bo@example.org").status_code == 303
    theirs = stranger.get("/api/account").json()
    assert not theirs["owner"] and theirs["household_id"] != owner.get("/api/account").json()["household_id"]


def test_a_wrong_password_and_an_unknown_address_look_the_same(owner, stranger):
    answers = [
        stranger.api("POST", "/login", email=email, password="wrong") for email in (ADA, "x@example.org")
    ]

    assert answers[0].status_code == answers[1].status_code == 403
    assert answers[0].json() == answers[1].json()
    assert stranger.api("POST", "/login", email="x@example.org", password="").status_code == 403


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/settings?a=1", "/settings?a=1"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("https://example.org", "/"),
    ],
)
def test_logging_in_leads_back_only_to_this_site(owner, stranger, wanted, reached):
    assert (
        stranger.submit("/login", email=ADA, password=owner.password, next=wanted).headers["location"]
        == reached
    )


def test_guessing_is_stopped_without_locking_the_account_holder_out(owner, installation):
    statuses = [logged_in(owner, "wrong", address=f"2001:db8::{n}").answer.status_code for n in range(11)]

    assert statuses == [403] * 10 + [429]
    assert logged_in(owner, address="2001:db8::99").answer.status_code == 429
    assert logged_in(owner, address="203.0.113.9").whoami() == ADA
    with installation.database.write() as db:
        db.execute(update(attempts).values(at=now() - timedelta(minutes=16)))
    assert logged_in(owner, address="2001:db8::1").whoami() == ADA


def test_logging_out_revokes_the_cookie_itself(owner):
    copy = owner.another()
    copy.cookies.update(owner.cookies)
    assert copy.whoami() == ADA

    owner.submit("/logout")

    assert copy.whoami() is None


def test_changing_the_password_ends_every_other_session(owner):
    phone = logged_in(owner)
    owner.submit("/settings/password", password="not my password", new=PASSWORD)
    assert "not your current password" in owner.get("/settings").text
    assert phone.whoami() == ADA

    owner.submit("/settings/password", password=owner.password, new=PASSWORD)

    assert (owner.whoami(), phone.whoami()) == (ADA, None)
    assert (logged_in(owner).whoami(), logged_in(owner, PASSWORD).whoami()) == (None, ADA)


def test_a_password_changed_during_a_login_leaves_no_session(owner, installation, monkeypatch):
    verify = accounts._verify

    def verify_then_change(*arguments):
        found = verify(*arguments)
        accounts.reset_password(installation, accounts.new_reset_secret(installation, found[0].id), PASSWORD)
        return found

    monkeypatch.setattr(accounts, "_verify", verify_then_change)

    assert logged_in(owner).whoami() is None


def test_sessions_are_listed_by_device_and_ended_one_by_one(owner):
    phone = owner.another()
    phone.headers["User-Agent"] = (
        "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Safari/537.36"
    )
    phone.submit("/login", email=ADA, password=owner.password)
    session = owner.get("/api/account/sessions").json()[-1]
    assert session["name"] == "Chrome on Android"

    owner.submit(f"/settings/sessions/{session['id']}/end")

    assert (owner.whoami(), phone.whoami()) == (ADA, None)


def test_an_api_token_opens_the_api_until_it_is_revoked_and_never_a_page(owner, stranger):
    token = stranger.api("POST", "/login", email=ADA, password=owner.password, token_name="Script").json()
    script = bearer(owner, token["secret"])

    assert script.patch("/api/account", json={"theme": "dark"}).json()["theme"] == "dark"
    assert script.get("/settings").headers["location"] == "/login?next=/settings"
    (listed,) = owner.get("/api/account/tokens").json()
    assert listed["name"] == "Script" and listed["used_at"].endswith("Z")
    owner.api("DELETE", f"/account/tokens/{token['id']}")
    assert script.get("/api/account").status_code == 401


def test_each_kind_of_secret_serves_its_own_purpose_only(owner, installation):
    invitation = owner.api("POST", "/account/invitations", kind="join").json()["secret"]
    token = owner.api("POST", "/account/tokens", kind="api").json()["secret"]
    reset = accounts.new_reset_secret(installation, owner.get("/api/account").json()["id"])

    for secret in invitation, reset, owner.cookies["platewise_session"]:
        assert bearer(owner, secret).whoami() is None
    for secret in invitation, token:
        assert owner.another().submit("/reset", secret=secret, password=PASSWORD).status_code == 403
    assert sign_up(owner.another(), "bo@example.org", token).status_code == 403


def test_a_reset_link_works_once_and_takes_away_every_other_way_in(owner):
    friend = invited(owner, "cy@example.org", "found")
    script = bearer(friend, friend.api("POST", "/account/tokens", kind="api").json()["secret"])
    page = owner.submit(
        f"/settings/installation/accounts/{friend.get('/api/account').json()['id']}/reset"
    ).text
    secret, browser = re.search(r"/reset\?secret=([\w-]+)", page)[1], owner.another()

    assert browser.submit("/reset", secret=secret, password="short").status_code == 400
    browser.submit("/reset", secret=secret, password="a new long password")

    assert (browser.whoami(), friend.whoami(), script.whoami()) == ("cy@example.org", None, None)
    assert browser.submit("/reset", secret=secret, password=PASSWORD).status_code == 403


def test_the_command_line_lists_accounts_and_resets_a_password(owner, cli):
    assert [row["email"] for row in cli("accounts", "--json").rows] == [ADA]
    assert "no account" in cli("reset-password", "bo@example.org").err

    secret = re.search(r"secret=(\S+)", cli("reset-password", ADA.upper()).out)[1]

    assert owner.another().api("POST", "/reset", secret=secret, password=PASSWORD).status_code == 200
    assert logged_in(owner, PASSWORD).whoami() == ADA


def test_the_name_theme_and_address_can_be_changed(owner):
    invited(owner, "bo@example.org", "join")
    owner.submit("/settings/profile", name="Ada <L>", theme="dark")
    page = owner.get("/settings").text
    assert 'data-theme="dark"' in page and "Ada &lt;L&gt;" in page

    def change(email, password):
        return owner.api("PUT", "/account/email", email=email, password=password).status_code

    assert (change("new@example.org", "wrong"), change("bo@example.org", owner.password)) == (403, 409)
    assert (change("New@example.org", owner.password), owner.whoami()) == (200, "new@example.org")


def test_an_installation_in_use_always_keeps_an_owner(owner):
    friend = invited(owner, "cy@example.org", "found")
    mine, theirs = (f"/installation/accounts/{b.get('/api/account').json()['id']}" for b in (owner, friend))
    invitation = owner.api("POST", "/account/invitations", kind="found").json()["secret"]

    assert owner.api("PATCH", mine, owner=False).status_code == 409
    assert owner.api("DELETE", mine).status_code == 409
    assert owner.api("POST", "/account/delete", email=ADA, password=owner.password).status_code == 409
    owner.api("PATCH", theirs, owner=True)
    assert owner.api("PATCH", mine, owner=False).status_code == 200
    assert owner.get("/api/installation").status_code == 403
    assert sign_up(owner.another(), "di@example.org", invitation).status_code == 403
    assert friend.api("DELETE", mine).status_code == 204
    assert owner.whoami() is None


def test_allowed_hosts_are_read_as_people_paste_them(owner, installation):
    owner.submit(
        "/settings/installation", allowed_hosts="NAS.local\r\n\r\nhttp://mealie.lan:9000/g/home, [fd00::1]:80"
    )
    saved = ["nas.local", "mealie.lan:9000", "[fd00::1]:80"]
    assert owner.get("/api/installation").json()["allowed_hosts"] == saved

    for wrong in "*", "192.168.0.0/16", "nas.local:99999":
        answer = owner.submit("/settings/installation", allowed_hosts=wrong)
        assert answer.status_code == 400 and f">{wrong}</textarea>" in answer.text
    assert owner.api("PATCH", "/installation", allowed_hosts=saved).json()["allowed_hosts"] == saved


def test_no_secret_reaches_the_log_or_the_database(owner, installation, caplog):
    caplog.set_level(logging.INFO, "platewise")
    invitation = owner.api("POST", "/account/invitations", kind="join").json()["secret"]
    token = owner.api("POST", "/account/tokens", kind="api").json()["secret"]
    owner.another().get(f"/signup?invitation={invitation}")
    owner.another().get(f"/no/such/{token}")
    bearer(owner, token).whoami()
    logged_in(owner, "a mistyped password")

    with installation.database.read() as db:
        stored = str([db.execute(select(table)).all() for table in all_tables().sorted_tables])
    log = "\n".join(record.getMessage() for record in caplog.records if record.name.startswith("platewise"))
    assert "GET /signup 200" in log and "$argon2id$" in stored
    for secret in invitation, token, owner.password, "mistyped", owner.cookies["platewise_session"]:
        assert secret not in log + stored


@pytest.mark.parametrize("end", ["demoted", "deleted", "reset"])
def test_reset_links_do_not_outlast_the_ownership_of_whoever_may_have_made_them(owner, installation, end):
    deputy = invited(owner, "cy@example.org", "found")
    mine, theirs = (f"/installation/accounts/{b.get('/api/account').json()['id']}" for b in (owner, deputy))
    owner.api("PATCH", theirs, owner=True)
    kept = deputy.api("POST", f"{mine}/reset").json()["secret"]

    if end == "demoted":
        owner.api("PATCH", theirs, owner=False)
    elif end == "deleted":
        owner.api("DELETE", theirs)
    else:
        accounts.reset_password(installation, owner.api("POST", f"{theirs}/reset").json()["secret"], PASSWORD)

    assert owner.another().api("POST", "/reset", secret=kept, password=PASSWORD).status_code == 403


def test_a_reset_link_names_its_account_or_says_at_once_that_it_is_dead(owner, installation):
    account_id = owner.get("/api/account").json()["id"]
    replaced, latest = (accounts.new_reset_secret(installation, account_id) for _ in range(2))

    dead, live = (owner.another().get(f"/reset?secret={each}").text for each in (replaced, latest))

    assert "has expired" in dead and 'type="password"' not in dead and ADA not in dead
    assert f"For {ADA}" in live


@pytest.mark.parametrize(("chosen", "typed"), [("\u00e9", "e\u0301"), ("e\u0301", "\u00e9")])
def test_an_accent_is_the_same_however_the_keyboard_spells_it(stranger, installation, chosen, typed):
    secret = accounts.new_setup_secret(installation)
    accounts.sign_up(installation, f"ren{chosen}@example.org", "", PASSWORD + chosen, secret, "")

    answer = stranger.api("POST", "/login", email=f"ren{typed}@example.org", password=PASSWORD + typed)

    assert answer.status_code == 201


def test_what_sign_up_stored_can_be_saved_again_unchanged(installation):
    secret = accounts.new_setup_secret(installation)
    account = accounts.sign_up(installation, ADA, "\u202eAda\n\x1bL", PASSWORD, secret, "")

    assert accounts.change_profile(installation, account, account.name).name == "Ada L"
    assert accounts.change_email(installation, account, ADA.upper(), PASSWORD, "").email == ADA


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "settings",
    [
        {"URL": "meals.example.org"},
        {"OIDC_ISSUER": "https://id.example.org"},
        {"OIDC_ISSUER": "id.example.org", "OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"},
    ],
)
def test_a_wrong_setting_stops_serve_before_it_cancels_the_setup_link(
    installation, cli, monkeypatch, settings
):
    secret = accounts.new_setup_secret(installation)
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: pytest.fail("The server was started."))
    for name, value in settings.items():
        monkeypatch.setenv(f"PLATEWISE_{name}", value)

    ran = cli("serve", "--workers", 2)

    assert ran.status and f"PLATEWISE_{next(iter(settings))}" in ran.err and not ran.out
    assert accounts.invitation_kind(installation, secret) == "setup"


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("host", "warned"), [("localhost:8000", True), ("127.0.0.1", True), ("192.0.2.7", False)]
)
def test_a_link_that_no_other_device_can_open_says_so(owner, host, warned):
    browser = logged_in(owner, base_url=f"http://{host}")

    assert ("only on this machine" in browser.submit("/settings/sharing", kind="join").text) == warned
    assert "only on this machine" not in browser.submit("/settings/sharing", kind="api").text
