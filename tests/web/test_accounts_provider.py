"""OpenID Connect, against a provider that runs in the test."""

import html
import re

import httpx
import pytest
from authlib.integrations.starlette_client import StarletteOAuth2App
from oidc_provider_mock import run_server_in_thread

from platewise.app import accounts
from platewise.app.web_config import Provider, WebConfig
from platewise.web.application import create_app


@pytest.fixture(scope="module")
def issuer():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with run_server_in_thread(require_nonce=True) as server:
            yield f"http://localhost:{server.server_port}"


@pytest.fixture
def stranger(stranger, installation, issuer):
    return type(stranger)(
        create_app(installation, WebConfig(provider=Provider(issuer, "platewise", "secret")))
    )


def at_provider(browser, subject, start="/login/provider"):
    """Return the address that the provider sends the browser back to."""
    form = {"sub": subject} if subject else {"action": "deny"}
    return httpx.post(browser.get(start).headers["location"], data=form, trust_env=False).headers["location"]


def through_provider(browser, subject, start="/login/provider"):
    return browser.get(at_provider(browser, subject, start))


def test_the_provider_admits_only_the_invited_and_then_knows_them(stranger, installation):
    secret = accounts.new_setup_secret(installation)
    assert "Continue with single sign-on" in stranger.get("/login").text
    assert through_provider(stranger, "bo@example.org").status_code == 403

    assert (
        through_provider(stranger, "bo@example.org", f"/login/provider?invitation={secret}").status_code
        == 303
    )

    later = stranger.another()
    assert (
        through_provider(later, "bo@example.org", "/login/provider?next=/settings").headers["location"]
        == "/settings"
    )
    me = later.get("/api/account").json()
    assert (me["email"], me["owner"], me["has_password"]) == ("bo@example.org", True, False)
    assert later.api("POST", "/login", email=me["email"], password="").status_code == 403
    assert later.api("DELETE", "/account/provider").status_code == 409


def test_a_matching_email_address_never_opens_an_account(owner, stranger):
    owner.api("PATCH", "/installation", open_sign_up=True)

    assert through_provider(stranger, "ada@example.org").status_code == 409
    assert stranger.whoami() is None


def test_a_login_is_linked_only_from_the_settings_page_and_can_be_unlinked(owner, stranger):
    assert through_provider(owner, "work-id", "/login/provider?link=forged").status_code == 403
    link = html.unescape(re.search(r'href="(/login/provider.*?)"', owner.get("/settings").text)[1])

    through_provider(owner, "work-id", link)

    through_provider(stranger, "work-id")
    assert stranger.whoami() == "ada@example.org"
    owner.submit("/settings/unlink")
    assert through_provider(owner.another(), "work-id").status_code == 403


def test_an_answer_counts_only_in_the_browser_that_asked_and_only_once(owner, stranger):
    owner.api("PATCH", "/installation", open_sign_up=True)
    back, other = at_provider(stranger, "bo@example.org"), stranger.another()

    assert (other.get(back).status_code, other.whoami()) == (403, None)
    assert stranger.get(back).status_code == 303
    assert stranger.get(back).status_code == 403
    assert through_provider(other, None).status_code == 403


def test_an_address_that_is_not_in_the_id_token_is_asked_for(owner, stranger, issuer, monkeypatch):
    parse = StarletteOAuth2App.parse_id_token

    async def bare(*arguments, **options):
        return {name: v for name, v in (await parse(*arguments, **options)).items() if name in ("iss", "sub")}

    monkeypatch.setattr(StarletteOAuth2App, "parse_id_token", bare)
    owner.api("PATCH", "/installation", open_sign_up=True)
    for subject, claims in ("u1", {"email": "di@example.org", "name": None}), ("u2", {"name": "Ed"}):
        httpx.put(f"{issuer}/users/{subject}", json=claims, trust_env=False).raise_for_status()

    assert "gave no email address" in through_provider(stranger, "u2").text
    through_provider(stranger, "u1")

    me = stranger.get("/api/account").json()
    assert (me["email"], me["name"]) == ("di@example.org", "di")


def test_somebody_known_who_comes_with_an_invitation_is_offered_it(owner, stranger):
    first, second = (
        owner.api("POST", "/account/invitations", kind=k).json()["secret"] for k in ("found", "join")
    )
    through_provider(stranger.another(), "bo@example.org", f"/login/provider?invitation={first}")

    answer = through_provider(stranger, "bo@example.org", f"/login/provider?invitation={second}")

    assert answer.headers["location"] == f"/join?invitation={second}"
    stranger.submit("/join", invitation=second, delete_household="on")
    assert len(stranger.get("/api/account/housemates").json()) == 2
