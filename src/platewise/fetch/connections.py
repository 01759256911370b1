"""Connections that go only to checked addresses and all end by one deadline."""

import ssl
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from typing import Any

import httpcore

from platewise.fetch.addresses import Resolver, is_public


class PrivateAddressError(Exception):
    """The host has no public address, and the owner has not allowed it."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def left(self) -> float:
        if (seconds := self._end - time.monotonic()) <= 0:
            raise TimeoutError
        return seconds


class GuardedBackend(httpcore.NetworkBackend):
    """Looks a name up once and dials the address that it checked, so a second answer cannot differ."""

    def __init__(
        self, resolver: Resolver, is_allowed: Callable[[str, int], bool], deadline: Deadline
    ) -> None:
        self._resolver, self._is_allowed, self._deadline = resolver, is_allowed, deadline

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        addresses = self._resolve(host)
        if not self._is_allowed(host, port) and not all(map(is_public, addresses)):
            raise PrivateAddressError(host)
        for tried, address in enumerate(addresses):
            # One dead address, often an IPv6 one, must leave time for the next.
            share = self._deadline.left() / min(len(addresses) - tried, 4)
            try:
                return _TimedStream(httpcore.SyncBackend().connect_tcp(address, port, share), self._deadline)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        raise httpcore.ConnectError("no connection")

    def _resolve(self, host: str) -> Sequence[str]:
        # The system's look-up has no timeout of its own.
        answer: Future[Sequence[str]] = Future()

        def look_up() -> None:
            try:
                answer.set_result(self._resolver(host))
            except (OSError, UnicodeError):
                answer.set_exception(httpcore.ConnectError("no such host"))

        threading.Thread(target=look_up, daemon=True).start()
        return answer.result(self._deadline.left())


class _TimedStream(httpcore.NetworkStream):
    """A timeout for each read would let a server that sends a byte at a time hold us for ever."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream, self._deadline = stream, deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.left())

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, self._deadline.left())
        return _TimedStream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
