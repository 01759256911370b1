"""The web app for tests: in this process, on a real port, and in Chromium."""

import os
import re
import shutil
from types import SimpleNamespace

import pytest
from argon2 import PasswordHasher
from fastapi.testclient import TestClient

from platewise.app import accounts
from platewise.app.accounts_tokens import start_session
from platewise.app.installation import Installation
from platewise.app.jobs import background_worker
from platewise.app.kitchen import Kitchen
from platewise.store.accounts import add_account
from platewise.web import cookies
from platewise.web.application import create_app
from tests.web.browsing import PATIENCE_MS, WIDTHS, Server, new_page, then_loaded


def new_session(kitchen, name, owner=False):
    with kitchen.write() as db:
        account = add_account(
            db, household_id=kitchen.household_id, email=f"{name.lower()}@example.org", name=name, owner=owner
        )
    return account, start_session(kitchen.installation, account)


@pytest.fixture
def client_for():
    """`client_for(kitchen, name)` is logged in to that household, and sends the CSRF token by itself."""
    apps = {}

    def make(kitchen, name="Owner", owner=False):
        installation = kitchen.installation
        if installation not in apps:
            apps[installation] = create_app(installation)
        client = TestClient(apps[installation], base_url="http://localhost")
        client.kitchen = kitchen
        client.account, session = new_session(kitchen, name, owner)
        client.cookies.set(cookies.SESSION, session, domain="localhost.local")
        client.headers["X-CSRF-Token"] = cookies.csrf_token(
            SimpleNamespace(cookies={cookies.SESSION: session})
        )
        return client

    return make


@pytest.fixture
def client(client_for, kitchen):
    """The owner, in `kitchen`, which has no recipes."""
    return client_for(kitchen, owner=True)


@pytest.fixture
def starter_client(client_for, starter_kitchen):
    """The owner, in `starter_kitchen`."""
    return client_for(starter_kitchen, owner=True)


@pytest.fixture
def neighbour_client(client_for, neighbour):
    """Of a second household. Beside `starter_client`, name it second."""
    return client_for(neighbour, "Neighbour")


class Browser(TestClient):
    """Keeps cookies, and posts forms as a browser would."""

    def __init__(self, app, address="testclient", base_url="http://localhost"):
        super().__init__(app, base_url=base_url, client=(address, 50000), follow_redirects=False)

    def submit(self, action, /, **fields):
        token = re.search(r'name="csrf-token" content="(.*?)"', self.get("/login").text)[1]
        return self.post(action, data={"csrf": token, **fields})

    def api(self, method, address, **body):
        token = cookies.csrf_token(SimpleNamespace(cookies=dict(self.cookies), state=SimpleNamespace()))
        return self.request(method, "/api" + address, json=body or None, headers={"X-CSRF-Token": token})

    def whoami(self):
        return self.get("/api/account").json().get("email")

    def another(self, **options):
        return Browser(self.app, **options)


@pytest.fixture
def stranger(installation):
    """Not logged in."""
    return Browser(create_app(installation))


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    """Still Argon2, at a cost that suits tests."""
    monkeypatch.setattr(accounts, "_hasher", PasswordHasher(time_cost=1, memory_cost=64, parallelism=1))


@pytest.fixture
def owner(stranger, installation):
    """A `Browser` that signed up with the setup link. Its password is `owner.password`."""
    browser = stranger.another()
    browser.password = "correct horse battery"
    invitation = accounts.new_setup_secret(installation)
    browser.submit(
        "/signup", email="ada@example.org", name="Ada", password=browser.password, invitation=invitation
    )
    return browser


@pytest.fixture
def live_server():
    """With the starter cookbook and the job queue, on SQLite. It has `.url` and `.kitchen`."""
    installation = Installation()
    with background_worker(installation), Server(create_app(installation)) as server:
        yield SimpleNamespace(url=server.url, kitchen=Kitchen.default(installation))
    installation.close()


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running in this thread, so it must end before other modules' tests."""
    from playwright.sync_api import Locator, expect, sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no `chromium` on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        for action in "click", "press":
            patch.setattr(Locator, action, then_loaded(getattr(Locator, action)))
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture(params=list(WIDTHS))
def visitor_page(request, browser, live_server):
    """Not logged in. Errors in the console count among `page.problems`."""
    with new_page(browser, live_server.url, request.param) as page:
        page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
        yield page


@pytest.fixture
def page(visitor_page, live_server):
    """Logged in as the owner of `live_server.kitchen`, at phone and at desktop width."""
    _, session = new_session(live_server.kitchen, "Owner", owner=True)
    visitor_page.context.add_cookies([{"name": cookies.SESSION, "value": session, "url": live_server.url}])
    return visitor_page


@pytest.fixture
def check_page():
    """`check_page(page, name)`: no console error, no serious axe finding, and no sideways scrolling.

    If PLATEWISE_TEST_SCREENSHOTS names a folder, both themes are checked and saved there.
    """
    from axe_playwright_python.sync_playwright import Axe

    def check(page, name="page"):
        page.wait_for_load_state()
        folder = os.environ.get("PLATEWISE_TEST_SCREENSHOTS")
        # Without screenshots each width takes one theme, which covers both in half the time.
        for theme in ("dark", "light") if folder else ({"phone": "dark", "desktop": "light"}[page.width],):
            page.emulate_media(color_scheme=theme)
            if folder:
                page.screenshot(
                    path=f"{folder}/{name}-{page.width}-{theme}.png", full_page=True, caret="initial"
                )
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
            serious = [
                (violation["id"], [node["html"] for node in violation["nodes"][:3]])
                for violation in found.response["violations"]
                if violation["impact"] in ("serious", "critical")
            ]
            assert serious == [], f"{name}, {theme}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} is too wide"
        assert page.problems == []

    return check
