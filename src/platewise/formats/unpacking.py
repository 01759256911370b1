"""Opening gzip files, zip archives and folders within limits. Nothing is unpacked to disk."""

import gzip
import io
import os
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from platewise.formats import limits
from platewise.formats.sources import Source


@dataclass
class Budget:
    """What one file may still unpack to. Archives inside it draw on the same budget."""

    size: int
    members: int

    @classmethod
    def for_size(cls, packed: int) -> "Budget":
        size = min(limits.UNPACKED_BYTES, limits.UNPACK_ALLOWANCE + packed * limits.UNPACK_RATIO)
        return cls(size, limits.MEMBERS)

    @classmethod
    def of(cls, source: Source) -> "Budget":
        with source.open() as stream:
            size = stream.seek(0, os.SEEK_END)
        if size > limits.FILE_BYTES:
            raise source.too_large("the file", limits.FILE_BYTES)
        return cls.for_size(size)

    def spend(self, source: Source, size: int, members: int = 0) -> None:
        self.size -= size
        self.members -= members
        if self.members < 0:
            raise source.error(f"it holds more than {limits.MEMBERS:,} files", "Import it in parts")
        if self.size < 0:
            limit = f"{limits.UNPACKED_BYTES // limits.MB:,} MB or {limits.UNPACK_RATIO} times its own size"
            raise source.error(f"it unpacks to more than {limit}", "Unpack it and import it in parts")

    @property
    def is_spent(self) -> bool:
        return self.size < 0 or self.members < 0


def is_gzip(source: Source) -> bool:
    return source.magic.startswith(b"\x1f\x8b")


def is_zip(source: Source) -> bool:
    return source.magic.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(source: Source) -> bool:
    if not is_zip(source):
        return False
    with zip_members(source, Budget.of(source)) as members:
        return "xl/workbook.xml" in members


def unzipped(source: Source, budget: Budget | None = None) -> Source:
    """The content of a gzipped file, and any other file as it is."""
    budget = budget or Budget.of(source)
    if not is_gzip(source):
        return source
    furthest = 0

    def charge(position: int) -> None:
        # A source is opened several times, but each of its bytes counts once.
        nonlocal furthest
        budget.spend(source, max(0, position - furthest))
        furthest = max(furthest, position)

    return replace(source, opener=lambda: io.BufferedReader(_Gunzip(source.opener(), charge), 1 << 16))


class _Gunzip(io.RawIOBase):
    """A gzip file does not state its size, so it is counted as it is read."""

    def __init__(self, packed: IO[bytes], charge: Callable[[int], None]) -> None:
        self._packed, self._plain, self._charge = packed, gzip.GzipFile(fileobj=packed), charge

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._plain.readinto(buffer)
        self._charge(self._plain.tell())
        return count

    def close(self) -> None:
        self._packed.close()
        super().close()


def in_memory(source: Source) -> Source:
    """For an archive inside another: reading it takes jumps, which a packed stream makes slowly."""
    data = source.read()
    return replace(source, opener=lambda: io.BytesIO(data))


@contextmanager
def zip_members(source: Source, budget: Budget) -> Iterator[dict[str, Source]]:
    """An archive's files by path. Its stated sizes hold, as `zipfile` reads no further than they say."""
    with source.open() as stream:
        try:
            archive = ZipFile(stream)
        except (ValueError, NotImplementedError) as error:
            raise BadZipFile from error
        entries = archive.infolist()
        budget.spend(source, sum(entry.file_size for entry in entries), len(entries))
        openers = {
            posixpath.normpath(entry.filename.replace("\\", "/")): partial(
                _open_member, source, archive, entry
            )
            for entry in entries
            if not entry.filename.endswith(("/", "\\"))
        }
        yield _linked(source.name, openers)


def _open_member(source: Source, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise source.error("the archive has a password", "Unpack it and import the folder")
    # The other methods unpack without bound, whatever size is stated.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise source.error("the archive is packed in an unusual way", "Unpack it and import the folder")
    try:
        return archive.open(entry)
    except (ValueError, NotImplementedError, OverflowError) as error:
        raise BadZipFile from error


def folder_members(folder: Path) -> dict[str, Source]:
    """A folder's files by path. Links are not followed, so nothing outside it is read."""
    openers: dict[str, Callable[[], IO[bytes]]] = {}
    budget, whole = Budget.for_size(0), Source.of_path(folder)
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        budget.spend(whole, 0, len(names))
        for path in (Path(parent, name) for name in names):
            if path.is_file() and not path.is_symlink():
                openers[path.relative_to(folder).as_posix()] = Source.of_path(path).opener
    return _linked(str(folder), openers)


def lone_file(path: Path) -> Source:
    """A file on disk, which may take its picture from its own folder or one below."""

    def beside(name: str) -> Source | None:
        try:
            found = (path.parent / name).resolve()
            is_near = found.is_relative_to(path.parent.resolve()) and found.is_file()
        except (OSError, ValueError, RuntimeError):
            return None
        return Source.of_path(found) if is_near else None

    return replace(Source.of_path(path), beside=beside)


def _is_clutter(name: str) -> bool:
    """What operating systems, editors and version control leave behind."""
    if name in ("__MACOSX", "Thumbs.db", "desktop.ini") or name.startswith(("._", "~$")):
        return True
    # Paprika names a file after its recipe, whose title may be empty or start with a full stop.
    return name.startswith(".") and name != ".." and not name.endswith(".paprikarecipe")


def _linked(name: str, openers: Mapping[str, Callable[[], IO[bytes]]]) -> dict[str, Source]:
    members: dict[str, Source] = {}

    def beside(folder: str, path: str) -> Source | None:
        return members.get(posixpath.normpath(posixpath.join(folder, path)))

    for path in sorted(openers):
        if not any(map(_is_clutter, path.split("/"))):
            members[path] = Source(
                f"{name}/{path}", openers[path], beside=partial(beside, posixpath.dirname(path))
            )
    return members
