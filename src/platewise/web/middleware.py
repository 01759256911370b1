"""What holds for every request, routed or not: the host check, the security headers and the log."""

import logging
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from platewise.app.web_config import WebConfig

log = logging.getLogger("platewise.requests")

UNKNOWN_HOST = (
    "platewise does not answer to this name. If it should, start it with PLATEWISE_URL set to this address, "
    "or add the name to PLATEWISE_ALLOWED_HOSTS."
)


def content_policy(*picture_origins: str) -> str:
    pictures = " ".join(("'self' data: blob:", *picture_origins))
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src {pictures}; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


#: A response that sets one of these itself keeps its own.
HEADERS = {
    "content-security-policy": content_policy(),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Gate:
    def __init__(self, app: ASGIApp, config: WebConfig) -> None:
        self.app, self.config = app, config

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started = time.perf_counter()
        is_static = scope["path"].startswith("/static/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                lasting = is_static and message["status"] < 400 and scope["query_string"].startswith(b"v=")
                headers.setdefault("cache-control", "max-age=31536000, immutable" if lasting else "no-store")
                if scope["scheme"] == "https":
                    headers.setdefault("strict-transport-security", "max-age=15552000")
                if not is_static:
                    _log(scope, message["status"], time.perf_counter() - started)
            await send(message)

        allowed = self.config.allows(Headers(scope=scope).get("host", ""))
        answer = self.app if allowed else PlainTextResponse(UNKNOWN_HOST, 400)
        return await answer(scope, receive, send_with_headers)


def _log(scope: Scope, status: int, seconds: float) -> None:
    """Only the route's pattern is logged, because real addresses hold tokens and what people search for."""
    pattern = getattr(scope.get("route"), "path", "(no route)")
    client = (scope.get("client") or ["-"])[0]
    log.info("%s %s %s %d %.0f ms", client, scope["method"], pattern, status, seconds * 1000)
