"""A file to read, wherever it lies: on disk, in memory or inside an archive."""

import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile

import orjson

from platewise.errors import InputError
from platewise.formats import limits

_CHUNK = 1 << 16
# What spreadsheets and editors save. With every code page on offer, short files are guessed wrongly.
_ENCODINGS = ["utf_8", "cp1252"]
_WIDE_ENCODINGS = ["utf_32", "utf_16", "utf_16_le"]


def _nothing(_path: str) -> "Source | None":
    return None


@dataclass(frozen=True)
class Source:
    """Can be opened any number of times, so a format is recognised first and streamed afterwards."""

    #: How messages name it, such as "export.zip/soup/recipe.json".
    name: str
    opener: Callable[[], IO[bytes]]
    url: str | None = None
    #: Finds a file by its path from this one's folder, never outside what the person handed over.
    beside: Callable[[str], "Source | None"] = field(default=_nothing, repr=False)

    @classmethod
    def of_path(cls, path: Path) -> "Source":
        return cls(str(path), lambda: path.open("rb"))

    @classmethod
    def of_bytes(cls, data: bytes, name: str, url: str | None = None) -> "Source":
        return cls(name, lambda: io.BytesIO(data), url)

    @cached_property
    def path_name(self) -> str:
        return self.path.name

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    def error(self, cause: str, fix: str = "", line: int | None = None) -> InputError:
        return InputError(self.name, line, cause, fix)

    def too_large(self, what: str, limit: int, line: int | None = None) -> InputError:
        return self.error(f"{what} is over the limit of {limit // limits.MB:,} MB", "Split it up", line)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (OSError, EOFError, zlib.error, BadZipFile) as error:
            if reason := getattr(error, "strerror", None):
                raise self.error(f"cannot be read: {reason.lower()}", "Check the path") from None
            raise self.error("the file is damaged or cut short", "Export or download it again") from None

    def read(self, limit: int = limits.DOCUMENT_BYTES) -> bytes:
        chunks, size = [], 0
        with self.open() as stream:
            while chunk := stream.read(limits.MB):
                chunks.append(chunk)
                if (size := size + len(chunk)) > limit:
                    raise self.too_large("the file", limit)
        return b"".join(chunks)

    @cached_property
    def magic(self) -> bytes:
        with self.open() as stream:
            return stream.read(16)

    @cached_property
    def encoding(self) -> str:
        """Judged on the first stretch that is not plain ASCII, however far into the file that is."""
        with self.open() as stream:
            sample = stream.read(_CHUNK)
            is_wide = sample.count(0) * 10 > len(sample) or sample.startswith((b"\xff\xfe", b"\xfe\xff"))
            if not is_wide:
                while sample and sample.isascii():
                    sample = stream.read(_CHUNK)
                # Up to the end of a line, so that no character is cut in two.
                sample += stream.readline(limits.RECORD_BYTES)
        if not sample:
            return "utf_8"
        from charset_normalizer import from_bytes

        choices = _WIDE_ENCODINGS if is_wide else _ENCODINGS
        fits = from_bytes(sample, cp_isolation=choices, threshold=10, preemptive_behaviour=False)
        names = {name for fit in fits for name in fit.could_be_from_charset}
        if found := next((name for name in choices if name in names), None):
            return "utf_8_sig" if found == "utf_8" else found
        raise self.error("the file is not text in an encoding that platewise knows", "Save it as UTF-8")

    @contextmanager
    def open_text(self) -> Iterator[IO[str]]:
        encoding = self.encoding
        with self.open() as stream:
            yield io.TextIOWrapper(stream, encoding, errors="replace")

    @cached_property
    def head(self) -> str:
        with self.open_text() as stream:
            return stream.read(_CHUNK)

    def text(self, limit: int = limits.RECORD_BYTES) -> str:
        text = self.read(limit).decode(self.encoding, errors="replace")
        return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        with self.open_text() as stream:
            number = 0
            while line := stream.readline(limits.RECORD_BYTES):
                number += 1
                if len(line) == limits.RECORD_BYTES:
                    raise self.too_large("the line", limits.RECORD_BYTES, number)
                yield line.replace("\0", "")

    def json_values(self) -> Iterator[tuple[int | None, Any]]:
        """The one value of a JSON file, or each of a JSON Lines file with its line. Faults come as values."""
        # Our own JSON export is a list with one recipe to a line, and with photos it can be very large.
        is_listed = self.head.startswith('[\n{"@context":"https://schema.org","@type":"Recipe",')
        if not is_listed and not self.is_json_lines():
            yield None, self._parse(self.text(limits.DOCUMENT_BYTES), None)
            return
        for number, line in enumerate(self.lines(), 1):
            if (text := line.strip("[], \t\n") if is_listed else line) and not text.isspace():
                yield number, self._parse(text, number)

    def is_json_lines(self) -> bool:
        """Judged on the second line too, as the first may be the bad one."""
        with self.open_text() as stream:
            stripped = map(str.strip, iter(lambda: stream.readline(limits.RECORD_BYTES), ""))
            lines = list(islice(filter(None, islice(stripped, 100)), 2))
        if not lines or lines[0] == "{" or lines[0].startswith("["):
            return False
        is_whole = [line.startswith(('{"', '{ "')) and line.endswith("}") for line in lines]
        return (len(lines) > 1 and any(is_whole)) or ".jsonl" in self.path_name or ".ndjson" in self.path_name

    def _parse(self, text: str, line: int | None) -> Any:
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError as error:
            # Python and pandas write a missing number as NaN, which JSON does not allow.
            with suppress(ValueError, RecursionError):
                if "NaN" in text:
                    return json.loads(text)
            return self.error(
                f"not valid JSON ({error.msg})", "Mend it, or export it again", line or error.lineno
            )
