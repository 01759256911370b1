"""Requests take turns. Threads that all compute at once spend two thirds of their time trading the GIL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakKeyDictionary

#: A request that is slow, or waits for the database, goes on beside the others after this long.
LONGEST_TURN_SECONDS = 0.1

_locks: "WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock]" = WeakKeyDictionary()


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()
    lock = _locks.setdefault(loop, asyncio.Lock())
    await lock.acquire()
    with ExitStack() as held:
        held.callback(lock.release)
        held.callback(loop.call_later(LONGEST_TURN_SECONDS, held.close).cancel)
        yield
