"""What holds for every request."""

import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from platewise.app.web_config import WebConfig
from platewise.errors import PlatewiseError
from platewise.web import application
from platewise.web.routing import BODY_BYTES

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
WEB, DOCS = Path(application.__file__).parent, Path(__file__).parents[2] / "docs"


def test_the_front_page_and_the_health_check_need_no_login(stranger, owner):
    assert "Plan my week" in stranger.get("/").text
    assert stranger.get("/healthz").json() == {"status": "ok"}
    assert owner.get("/").headers["location"] == "/week"


@pytest.mark.parametrize("address", ["/", "/nowhere", "/api/account", "/static/base.css"])
def test_every_answer_has_the_security_headers(stranger, address):
    headers = stranger.get(address).headers

    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


def test_a_fault_is_logged_and_shows_the_visitor_nothing_of_it(stranger, installation, monkeypatch, caplog):
    caplog.set_level("INFO", "platewise")
    monkeypatch.setattr(installation, "notice_restore", lambda: {}["inner workings"])

    answer = TestClient(stranger.app, "http://localhost", raise_server_exceptions=False).get("/healthz")

    assert answer.status_code == 500 and "inner workings" not in answer.text
    assert "content-security-policy" in answer.headers and "GET /healthz 500" in caplog.text


def test_no_template_has_what_the_content_policy_would_block(database):
    inline = re.compile(r"""<style|\sstyle=|\son[a-z]+=["']|<script(?![^>]*(src=|type="application/))""")

    assert [path.name for path in WEB.rglob("*.html") if inline.search(path.read_text())] == []


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.1.20", 200),
        ("[::1]:8000", 200),
        ("Meals.example.org", 200),
        ("nas.lan:81", 200),
        ("other.example.org", 400),
        ("meals.example.org.example.net", 400),
        ("localhost/path", 400),
        ("", 400),
    ],
)
def test_only_known_names_are_answered(stranger, installation, monkeypatch, host, status):
    monkeypatch.setenv("PLATEWISE_URL", "https://meals.example.org/")
    monkeypatch.setenv("PLATEWISE_ALLOWED_HOSTS", "nas.lan, tablet.lan")
    browser = type(stranger)(application.create_app(installation))

    assert browser.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", "meals.example.org"), ("URL", "https://example.org/meals"), ("OIDC_ISSUER", "x")],
)
def test_a_setting_that_cannot_work_is_refused_by_name(database, monkeypatch, name, value):
    monkeypatch.setenv(f"PLATEWISE_{name}", value)

    with pytest.raises(PlatewiseError, match=f"PLATEWISE_{name}"):
        WebConfig.from_environment()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_session_cookie_is_out_of_reach_of_scripts_and_other_sites(owner, scheme):
    browser = owner.another(base_url=f"{scheme}://localhost")

    cookie = browser.submit("/login", email="ada@example.org", password=owner.password).headers["set-cookie"]

    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    assert ("Secure" in cookie) == (scheme == "https")


def test_a_write_needs_the_token_of_its_own_session_and_must_come_from_this_site(owner, stranger):
    def token(browser):
        return re.search(r'name="csrf" value="(.*?)"', browser.get("/login").text)[1]

    def rename(csrf, **headers):
        return owner.post(
            "/settings/profile", data={"name": "Eve", "csrf": csrf}, headers=headers
        ).status_code

    assert [rename(""), rename("é.é"), rename(token(stranger))] == [403] * 3
    assert rename(token(owner), **{"Sec-Fetch-Site": "same-site"}) == 403
    assert owner.patch("/api/account", json={"name": "Eve"}).status_code == 403
    assert (
        stranger.post("/login", data={"email": "ada@example.org", "password": owner.password}).status_code
        == 403
    )
    assert owner.get("/api/account").json()["name"] == "Ada"
    assert rename(token(owner)) == 303


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(b" " * (BODY_BYTES + 1), 413, id="too large"),
        pytest.param([b" " * BODY_BYTES, b"{}"], 413, id="too large, with no stated length"),
        pytest.param(b"[" * 100_000, 422, id="endless nesting"),
        pytest.param(b'{"name": "a\\u0000"}', 400, id="NUL"),
        pytest.param(b'{"name": "\\ud800"}', 422, id="half a character"),
        pytest.param(b'{"name": "\xff"}', 422, id="not UTF-8"),
        pytest.param(b'{"owner": true}', 422, id="unknown field"),
    ],
)
def test_an_unsound_body_gets_a_message(client, body, status):
    content = iter(body) if isinstance(body, list) else body

    answer = client.patch("/api/account", content=content, headers={"Content-Type": "application/json"})

    assert (answer.status_code, type(answer.json()["detail"])) == (status, str)


def test_the_api_document_says_who_may_call_each_route_and_how_it_fails(stranger):
    document = stranger.get("/openapi.json").json()
    operations = [each for path in document["paths"].values() for each in path.values()]

    assert len({each["operationId"] for each in operations}) == len(operations)
    for each in operations:
        assert bool(each["security"]) == ("401" in each["responses"]) == (each["x-access"] != "public")
    for address in re.findall(r"'\$ref': '#/components/(.*?)'", str(document)):
        kind, name = address.split("/")
        assert name in document["components"][kind]


def test_the_reference_shows_every_route_and_loads_nothing_from_elsewhere(stranger):
    page = stranger.get("/reference").text

    for path in stranger.get("/openapi.json").json()["paths"]:
        assert f">{path}<" in page
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r' id="(.*?)"', page))
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_every_environment_setting_is_documented(database):
    used = {
        name for path in WEB.parent.rglob("*.py") for name in re.findall(r"PLATEWISE_\w+", path.read_text())
    }

    assert [name for name in used if name not in (DOCS / "web.md").read_text()] == []
