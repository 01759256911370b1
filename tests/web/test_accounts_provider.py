"""OpenID Connect, against a provider that runs in the test."""

import html
import re

import httpx
import pytest
from oidc_provider_mock import run_server_in_thread

from platewise.app import accounts
from platewise.web.application import create_app
from platewise.web.config import Provider, WebConfig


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
