"""How the server is reached. It comes from the environment, so that every worker process reads the same."""

import os
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from platewise.errors import PlatewiseError


@dataclass(frozen=True)
class Provider:
    """An OpenID Connect provider."""

    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    name: str = "single sign-on"


@dataclass(frozen=True)
class WebConfig:
    #: The address that people type, where that is not the one the server listens on.
    url: str = ""
    allowed_hosts: frozenset[str] = frozenset()
    provider: Provider | None = None

    @classmethod
    def from_environment(cls) -> Self:
        url = os.environ.get("PLATEWISE_URL", "").strip().rstrip("/")
        scheme, _, place = url.partition("://")
        if url and (scheme not in ("http", "https") or "/" in place or not host_name(place)):
            raise PlatewiseError(
                f"PLATEWISE_URL is {url!r}. Write it as https://meals.example.org, with no path."
            )
        machine = socket.gethostname()
        names = [
            machine,
            f"{machine}.local",
            place,
            *os.environ.get("PLATEWISE_ALLOWED_HOSTS", "").split(","),
        ]
        return cls(url, frozenset(filter(None, map(host_name, names))), _provider())

    def allows(self, host_header: str) -> bool:
        """Another site can point a name of its own at this server, but never a bare address."""
        name = host_name(host_header)
        try:
            ip_address(name)
        except ValueError:
            return name == "localhost" or name in self.allowed_hosts
        return True


def host_name(host_and_port: str) -> str:
    """The name alone, in lower case; empty if the text is anything but a host with or without a port."""
    text = host_and_port.strip()
    try:
        parts = urlsplit("//" + text)
        _ = parts.port
    except ValueError:
        return ""
    return (parts.hostname or "").rstrip(".") if parts.netloc == text and "@" not in text else ""


def _provider() -> Provider | None:
    names = [f"PLATEWISE_OIDC_{part}" for part in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")]
    issuer, client_id, client_secret = values = [os.environ.get(name, "") for name in names]
    if not any(values):
        return None
    if not all(values):
        raise PlatewiseError(f"OpenID Connect needs all of {', '.join(names)}.")
    if not issuer.startswith(("https://", "http://")):
        raise PlatewiseError(f"{names[0]} is {issuer!r}. Write it as https://id.example.org/realms/home.")
    return Provider(issuer, client_id, client_secret, os.environ.get("PLATEWISE_OIDC_NAME") or Provider.name)
