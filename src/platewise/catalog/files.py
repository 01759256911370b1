"""A derived file of arrays: written atomically, checked on opening and memory-mapped."""

import hashlib
import mmap
import os
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from platewise.catalog.columns import Columns, Ragged

_ALIGNMENT = 64
#: The file ends with a JSON index, the index's length and a checksum of all that precedes it.
_NUMBER_BYTES = 4


def write_columns(path: Path, columns: Columns, about: dict[str, Any]) -> None:
    """The caller holds a lock for `path`, so one draft name serves, and dead processes leave no heap."""
    draft = path.with_suffix(".draft")
    checksum = 0
    try:
        with draft.open("wb") as file:

            def write(data: Any) -> None:
                nonlocal checksum
                checksum = zlib.crc32(data, checksum)
                file.write(data)

            def write_array(array: NDArray[Any]) -> tuple[int, str, tuple[int, ...]]:
                write(bytes(-file.tell() % _ALIGNMENT))
                start = file.tell()
                write(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
                return start, array.dtype.str, array.shape

            places = {
                name: [write_array(array) for array in _arrays(column)] for name, column in columns.items()
            }
            index = orjson.dumps({"about": about, "places": places})
            write(index + len(index).to_bytes(_NUMBER_BYTES))
            file.write(checksum.to_bytes(_NUMBER_BYTES))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_columns(path: Path) -> tuple[Columns, dict[str, Any]] | None:
    """Return the columns and what was said about them, or `None` if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    body, checksum = data[:-_NUMBER_BYTES], int.from_bytes(data[-_NUMBER_BYTES:])
    if not body or zlib.crc32(body) != checksum:
        return None
    index = orjson.loads(body[-_NUMBER_BYTES - int.from_bytes(body[-_NUMBER_BYTES:]) : -_NUMBER_BYTES])
    columns: Columns = {}
    for name, places in index["places"].items():
        first, *parts = (
            np.frombuffer(data, dtype, int(np.prod(shape)), start).reshape(shape)
            for start, dtype, shape in places
        )
        columns[name] = Ragged(first, tuple(parts)) if parts else first
    return columns, index["about"]


@cache
def code_version(*patterns: str) -> str:
    """Return a hash of the package's files that match, to tell whether other code derived a file."""
    paths = sorted(path for pattern in patterns for path in Path(__file__).parents[1].glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths if path.suffix != ".pyc")).hexdigest()


def _arrays(column: Any) -> tuple[NDArray[Any], ...]:
    return (column.offsets, *column.parts) if isinstance(column, Ragged) else (column,)
