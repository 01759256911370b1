"""Finding the photo that belongs to a recipe, beside its file or inside it."""

import base64
import re
from typing import Any

from platewise.errors import InputError
from platewise.formats import limits
from platewise.formats.sources import Source

_SIGNATURES = {
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".webp": rb"RIFF....WEBP",
    ".gif": rb"GIF8[79]a",
    ".avif": rb"....ftypavi[fs]",
}


def suffix_of(data: bytes) -> str | None:
    """The file name ending for this picture, or `None` if it is no picture."""
    return next((suffix for suffix, start in _SIGNATURES.items() if re.match(start, data, re.S)), None)


def at(source: Source, *paths: str) -> bytes | None:
    """The first of these files that exists. One over the limit is read only far enough to show that."""
    for found in filter(None, map(source.beside, paths)):
        try:
            with found.open() as stream:
                return stream.read(limits.PICTURE_BYTES + 1)
        except InputError:
            return b""  # Reported as a picture that could not be read.
    return None


def beside(source: Source, stem: str) -> bytes | None:
    return at(source, *(stem + suffix for suffix in (*_SIGNATURES, ".jpeg", ".JPG")))


def decoded(value: Any) -> bytes | None:
    """From base64, bare or in a `data:` address."""
    if not value or not isinstance(value, str):
        return None
    try:
        return base64.b64decode(value.rpartition(",")[2])
    except ValueError:
        return b""
