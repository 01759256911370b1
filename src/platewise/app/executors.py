"""Where batch work runs: in a pool of local processes, or on a Dask cluster."""

import gc
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from platewise.errors import PlatewiseError

Result = TypeVar("Result")

#: Each local worker holds a food table and its caches, so more cores than this buy little for their memory.
MOST_LOCAL_WORKERS = 8
CONNECT_SECONDS = 10


@contextmanager
def local_pool() -> Iterator[Executor]:
    # Unlike the standard pool, loky neither forks a threaded server nor runs the caller's script again.
    import loky

    # A worker that loads numba and trains a model outgrows loky's 300 MB, which it takes for a leak.
    allowance = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e9"}
    workers = min(loky.cpu_count(), MOST_LOCAL_WORKERS)
    # At Python's usual pace, collecting garbage among the cached lines takes a fifth of a worker's time.
    with loky.ProcessPoolExecutor(
        workers, env=allowance, initializer=gc.set_threshold, initargs=(100_000,)
    ) as pool:
        yield pool


class _Cluster(Executor):
    """Hands out Dask's own futures, which have the `result` and `cancel` that `map_in_order` needs.

    Dask's executor mistakes a result for an error if the worker that held it dies while it is fetched.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        return self._client.submit(function, *arguments, pure=False, **options)


@contextmanager
def cluster_executor(address: str | None) -> Iterator[Executor | None]:
    """Connect to the Dask scheduler at `address`. With no address, yield `None`: the work stays here."""
    if address is None:
        yield None
        return
    try:
        import dask.config
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise PlatewiseError("A cluster needs the `cluster` extra: pip install '.[cluster]'.") from error
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PlatewiseError(f"No Dask scheduler answers at {address}. Check the address.") from error
    if not client.nthreads():
        logging.getLogger(__name__).warning(
            "The scheduler at %s has no workers yet. Waiting for one.", address
        )
    # Tasks carry their catalogue and model on purpose, so that workers need no shared disk.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        try:
            yield _Cluster(client)
        except KilledWorker as error:
            raise PlatewiseError(
                "Every worker that took on one part of the work died. Check their memory and their logs."
            ) from error


def map_in_order(
    executor: Executor | None,
    function: Callable[..., Result],
    calls: Iterable[tuple[Any, ...]],
    ahead: int = 16,
) -> Iterator[Result]:
    """Like `Executor.map`, but reads little ahead, so memory stays flat. `None` runs the calls here."""
    pending: deque[Future[Result]] = deque()
    try:
        for arguments in calls:
            if executor is None:
                yield function(*arguments)
                continue
            pending.append(executor.submit(function, *arguments))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
