"""Fetching a page or picture whose address came from a user or from an imported file."""

import ssl
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

import httpcore
import httpx

from platewise.errors import PlatewiseError
from platewise.fetch.addresses import Resolver, system_resolver
from platewise.fetch.connections import Deadline, GuardedBackend, PrivateAddressError

MAX_BYTES = 16 << 20
MAX_REDIRECTS = 8

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; platewise)", "Accept": "*/*", "Accept-Encoding": "gzip"}
_PORTS = {"http": 80, "https": 443}


class FetchError(PlatewiseError):
    """The address was refused, or its server gave no usable answer."""


@dataclass(frozen=True)
class Fetched:
    #: Where the redirects ended.
    url: str
    #: In lower case, without parameters: "text/html".
    content_type: str
    body: bytes = field(repr=False)


@dataclass(frozen=True)
class Fetcher:
    """Sends no cookies or credentials, and uses no proxy, whatever the environment says."""

    #: Hosts that may have a local address, as "nas.local", or "nas.local:9000" for one port only.
    allowed_hosts: Collection[str] = ()
    resolver: Resolver = system_resolver
    #: For the whole fetch: look-ups, redirects and body.
    seconds: float = 20.0

    def get(self, url: str, max_bytes: int = MAX_BYTES) -> Fetched:
        backend = GuardedBackend(self.resolver, self._is_allowed, Deadline(self.seconds))
        try:
            with httpcore.ConnectionPool(ssl_context=_tls(), network_backend=backend) as pool:
                return _follow(pool, httpx.URL(url.strip()), max_bytes)
        except PrivateAddressError as error:
            cause = f"{error} is not a public address. The owner can allow it as a local host"
        except (TimeoutError, httpcore.TimeoutException):
            cause = f"there was no full answer within {self.seconds:g} seconds"
        except (httpx.InvalidURL, UnicodeError):
            cause = "it is not a web address"
        except (httpcore.NetworkError, httpcore.ProtocolError, zlib.error, _Refusal) as error:
            cause = str(error)
        raise FetchError(f"Could not fetch {url[:200]}: {cause}.")

    def _is_allowed(self, host: str, port: int) -> bool:
        return any(name.strip().lower() in (host, f"{host}:{port}") for name in self.allowed_hosts)


class _Refusal(Exception):
    pass


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _follow(pool: httpcore.ConnectionPool, url: httpx.URL, max_bytes: int) -> Fetched:
    for _ in range(MAX_REDIRECTS + 1):
        if url.scheme not in _PORTS or not url.host or not 0 <= (url.port or 0) < 65536:
            raise _Refusal("only http and https addresses are fetched")
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        with pool.stream("GET", target, headers=[("Host", url.netloc), *_HEADERS.items()]) as response:
            headers = httpx.Headers(response.headers)
            if response.status in (301, 302, 303, 307, 308) and "location" in headers:
                url = url.join(headers["location"])
                continue
            if response.status != 200:
                verb = "refused" if response.status in (401, 402, 403, 429, 451) else "answered"
                status = f"{response.status} {httpx.codes.get_reason_phrase(response.status)}".strip()
                raise _Refusal(f"the site {verb} with {status}")
            content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
            return Fetched(
                str(url.copy_with(userinfo=b"")), content_type, _body(response, headers, max_bytes)
            )
    raise _Refusal(f"it redirects more than {MAX_REDIRECTS} times")


def _body(response: httpcore.Response, headers: httpx.Headers, max_bytes: int) -> bytes:
    too_large = _Refusal(f"it is over the limit of {max_bytes / (1 << 20):.3g} MB")
    stated = headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > max_bytes:
        raise too_large
    encoding = headers.get("content-encoding", "identity").lower()
    is_gzip = encoding in ("gzip", "x-gzip")
    if not is_gzip and encoding not in ("identity", "none", ""):
        raise _Refusal("the site compressed its answer in a way that was not asked for")
    gunzip = zlib.decompressobj(zlib.MAX_WBITS | 16)
    body, received = bytearray(), 0
    for chunk in response.iter_stream():
        received += len(chunk)
        body += gunzip.decompress(chunk, max_bytes + 1 - len(body)) if is_gzip else chunk
        if max(len(body), received) > max_bytes:
            raise too_large
    if is_gzip and not gunzip.eof:
        raise _Refusal("the answer was cut short")
    return bytes(body)
