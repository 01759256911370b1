"""The cookies, and the CSRF token that is derived from them."""

import hmac
import secrets
from ipaddress import IPv6Address, IPv6Network

from fastapi import Request, Response

SESSION = "platewise_session"
#: Stands in for the session in the CSRF token of somebody who is not logged in.
VISITOR = "platewise_visitor"
FLASH = "platewise_flash"
#: Lets a study's participant who comes back to its link carry on.
SITTING = "platewise_sitting"

#: The longest that browsers allow. The session itself ends on the server.
KEPT_SECONDS = 400 * 86400

# Browsers name their ancestors too, so the order matters.
_DEVICE_MARKS = (
    {
        "Edg": "Edge",
        "Firefox": "Firefox",
        "FxiOS": "Firefox",
        "Chrome": "Chrome",
        "CriOS": "Chrome",
        "Safari": "Safari",
    },
    {
        "iPhone": "iPhone",
        "iPad": "iPad",
        "Android": "Android",
        "Windows": "Windows",
        "Mac": "Mac",
        "Linux": "Linux",
    },
)


def site_url(request: Request) -> str:
    """Where people reach this server, for links that leave it."""
    return request.app.state.config.url or str(request.base_url).rstrip("/")


def invitation_link(request: Request, secret: str) -> str:
    return f"{site_url(request)}/signup?invitation={secret}"


def reset_link(request: Request, secret: str) -> str:
    return f"{site_url(request)}/reset?secret={secret}"


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int | None) -> None:
    secure = request.url.scheme == "https" or _is_public_https_name(request)
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)


def csrf_token(request: Request) -> str:
    """Salted anew for each page, so that the size of compressed pages gives nothing away."""
    if not _csrf_key(request):
        request.state.new_visitor = secrets.token_urlsafe(32)
    return _sign(_csrf_key(request), secrets.token_hex(8))


def csrf_token_fits(request: Request, token: str) -> bool:
    key = _csrf_key(request)
    expected = _sign(key, token.partition(".")[0])
    return bool(key) and hmac.compare_digest(token.encode(), expected.encode())


def _csrf_key(request: Request) -> str:
    cookies = request.cookies
    return cookies.get(SESSION) or cookies.get(VISITOR) or getattr(request.state, "new_visitor", "")


def _sign(key: str, salt: str) -> str:
    return f"{salt}.{hmac.digest(key.encode(), salt.encode(), 'sha256').hex()}"


def _is_public_https_name(request: Request) -> bool:
    return bool(request.app.state.config.url.lower() == f"https://{request.url.netloc}".lower())


def client_address(request: Request) -> str:
    """What attempts are counted by. One IPv6 customer has a whole network of addresses."""
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))


def device_name(request: Request) -> str:
    """Enough for people to know their own sessions: "Firefox on Android"."""
    agent = request.headers.get("user-agent", "")
    found = (next((name for mark, name in marks.items() if mark in agent), "") for marks in _DEVICE_MARKS)
    return " on ".join(filter(None, found))
