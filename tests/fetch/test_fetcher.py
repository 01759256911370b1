"""Every connection here goes to a server that the test starts on the loopback address."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from platewise.fetch.addresses import is_public
from platewise.fetch.fetcher import Fetcher, FetchError


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, headers, chunks = self.server.pages[self.path]
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.requests = []
        server.pages = {"/": (200, {"Content-Type": "Text/HTML; charset=utf-8"}, [b"soup"])}
        server.url = f"http://recipes.test:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetcher(allowed=("recipes.test",), **options):
    return Fetcher(allowed, **{"resolver": lambda _host: ["127.0.0.1"]} | options)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "255.255.255.255", "192.0.0.100", "::1", "::", "fe80::1", "fd00::1", "ff02::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "2001::1", "fec0::1"),
    ],
)
def test_local_addresses_are_not_public_in_any_spelling(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2a00:1450::1", "64:ff9b::93.184.216.34"])
def test_ordinary_addresses_are_public(address):
    assert is_public(address)


def test_an_allowed_local_host_is_fetched_under_its_own_name_and_without_credentials(site):
    page = fetcher().get(site.url.replace("//", "//cook:secret@"))

    assert (page.body, page.content_type, page.url) == (b"soup", "text/html", site.url)
    ((_, headers),) = site.requests
    assert headers["Host"] == f"recipes.test:{site.server_port}"
    assert "Authorization" not in headers


@pytest.mark.parametrize("allowed", [(), ("other.test",), ("recipes.test:1",), ("127.0.0.1",)])
def test_a_name_with_a_local_address_is_never_dialled(site, allowed):
    with pytest.raises(FetchError, match="not a public address"):
        fetcher(allowed).get(site.url)
    assert site.requests == []


def test_a_redirect_is_checked_like_the_first_address(site):
    site.pages["/go"] = (302, {"Location": site.url.replace("recipes", "inner")}, [])

    with pytest.raises(FetchError, match=r"inner\.test is not a public address"):
        fetcher().get(f"{site.url}/go")
    assert [path for path, _ in site.requests] == ["/go"]


def test_the_address_that_was_checked_is_the_one_dialled(site, monkeypatch):
    asked, real = [], socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        assert host == "127.0.0.1"
        return real(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)

    assert fetcher(resolver=lambda host: asked.append(host) or ["127.0.0.1"]).get(site.url).body == b"soup"
    assert asked == ["recipes.test"]


def test_redirects_are_followed_but_not_for_ever(site):
    site.pages |= {"/old": (301, {"Location": "/"}, []), "/loop": (302, {"Location": "/loop"}, [])}

    assert fetcher().get(f"{site.url}/old").url == f"{site.url}/"
    with pytest.raises(FetchError, match="redirects more than"):
        fetcher().get(f"{site.url}/loop")


def test_only_web_addresses_are_fetched(site, tmp_path):
    site.pages["/go"] = (302, {"Location": tmp_path.as_uri()}, [])

    for url in (tmp_path.as_uri(), site.url.replace("http", "ftp"), "soup", "http://", f"{site.url}/go"):
        with pytest.raises(FetchError, match="only http and https"):
            fetcher().get(url)


def test_a_proxy_in_the_environment_is_not_used(site, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{site.server_port}")

    fetcher().get(site.url)

    # A proxy would have been asked for the whole address.
    assert [path for path, _ in site.requests] == ["/"]


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({}, bytes(5000)),
        ({"Content-Length": "5000"}, b""),
        ({"Content-Encoding": "gzip"}, gzip.compress(bytes(200_000))),
    ],
    ids=["sent", "stated", "unpacked"],
)
def test_an_answer_over_the_size_limit_is_refused(site, headers, body):
    site.pages["/"] = (200, headers, [body])

    with pytest.raises(FetchError, match="over the limit"):
        fetcher().get(site.url, max_bytes=1000)


def test_a_compressed_answer_is_unpacked_unless_it_is_cut_short(site):
    packed = gzip.compress(b"soup" * 100)
    site.pages = {
        path: (200, {"Content-Encoding": "gzip"}, [body])
        for path, body in (("/", packed), ("/cut", packed[:-9]))
    }

    assert fetcher().get(site.url).body == b"soup" * 100
    with pytest.raises(FetchError, match="cut short"):
        fetcher().get(f"{site.url}/cut")


def test_the_time_limit_covers_a_server_that_drips(site):
    site.pages["/"] = (200, {}, (time.sleep(0.02) or b"." for _ in range(200)))

    with pytest.raises(FetchError, match=r"within 0\.2 seconds"):
        fetcher(seconds=0.2).get(site.url)


def test_the_time_limit_covers_the_look_up(site):
    with pytest.raises(FetchError, match="within"):
        fetcher(seconds=0.05, resolver=lambda _host: time.sleep(1) or []).get(site.url)


def test_a_refusal_an_unknown_host_and_a_failed_handshake_are_explained(site):
    def unknown(_host):
        raise OSError

    site.pages["/"] = (403, {}, [])

    with pytest.raises(FetchError, match="refused with 403 Forbidden"):
        fetcher().get(site.url)
    with pytest.raises(FetchError, match="no such host"):
        fetcher(resolver=unknown).get(site.url)
    with pytest.raises(FetchError, match="Could not fetch"):
        fetcher(seconds=1).get(site.url.replace("http", "https"))
