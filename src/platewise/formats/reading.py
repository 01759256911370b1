"""Reading recipes from a file, a folder or an archive, in whatever format its content shows."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from platewise.errors import InputError
from platewise.formats import limits, photos, unpacking
from platewise.formats.readers import json_files, sheets
from platewise.formats.records import Record, checked
from platewise.formats.sources import Source
from platewise.formats.tables import Table
from platewise.formats.unpacking import Budget

_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{\[\]"]|null|$))')
_HTML = re.compile(r"<(?:!doctype html|html|head|body|script|div|meta)\b", re.I)
_TABLE_SUFFIXES = (".csv", ".tsv")
# Parts of a saved page or of an export that nobody expects to be a recipe.
_SUPPORT_SUFFIXES = {
    ".css",
    ".js",
    ".svg",
    ".ico",
    ".woff",
    ".woff2",
    ".ttf",
    ".conf",
    ".heic",
    ".mp4",
    ".jpg",
    ".jpeg",
    ".png",
    ".webp",
}
_PASTE = 'Copy the recipe and paste it in, with the word "Ingredients" above its list'


def read_path(path: Path) -> Iterator[Record]:
    """Yield each recipe, or the error of a bad record. Raise if the file is unreadable or has no recipe."""
    source = unpacking.lone_file(path)
    if path.is_dir():
        yield from _some(source, _members(unpacking.folder_members(path), None, 0))
    else:
        yield from _some(source, _file(source, Budget.of(source), 0))


def read_bytes(data: bytes, name: str, url: str | None = None) -> Iterator[Record]:
    """As `read_path`, for an upload, pasted text or the page fetched from `url`."""
    source = Source.of_bytes(data, name, url)
    yield from _some(source, _file(source, Budget.of(source), 0))


def _some(source: Source, records: Iterator[Record]) -> Iterator[Record]:
    """Errors wait for the first recipe, so a file with none gives one message rather than hundreds."""
    errors: list[InputError] = []
    for record in records:
        if not isinstance(record, InputError):
            yield from errors
            yield record
            yield from records
            return
        errors.append(record)
        if len(errors) > limits.BAD_START:
            break
    raise errors[0] if errors else source.error("no recipe was found", _PASTE)


def _file(source: Source, budget: Budget, depth: int) -> Iterator[Record]:
    if not unpacking.is_gzip(source) and not unpacking.is_zip(source):
        yield from _text(source)
    elif depth >= limits.NESTING:
        raise source.error(f"archives are nested more than {limits.NESTING} deep", "Unpack the outer ones")
    elif unpacking.is_gzip(source):
        yield from _file(unpacking.unzipped(source, budget), budget, depth + 1)
    else:
        source = unpacking.in_memory(source) if depth else source
        with unpacking.zip_members(source, budget) as members:
            if "xl/workbook.xml" in members:
                yield from sheets.read(sheets.open_table(source))
            elif "[Content_Types].xml" in members or "mimetype" in members:
                raise source.error(
                    "this kind of document is not read", "Save a sheet as xlsx or CSV, and paste text in"
                )
            else:
                yield from _members(members, budget, depth + 1)


def _members(members: dict[str, Source], budget: Budget | None, depth: int) -> Iterator[Record]:
    """With no budget, as in a folder, each file has its own."""
    for path in _worth_reading(members):
        # A copy, so that what is cached while reading goes when the file is done.
        member = replace(members[path])
        try:
            if not photos.suffix_of(member.magic):
                empty = True
                for record in _file(member, budget or Budget.of(member), depth):
                    empty = False
                    yield record
                if empty:
                    yield member.error("no recipe was found")
        except InputError as error:
            if budget and budget.is_spent:
                raise
            yield error


def _worth_reading(members: dict[str, Source]) -> list[str]:
    """A Mealie backup and a Chowdown site hold much besides their recipes."""
    backups = tuple(
        path.removesuffix("database.json") + "data/"
        for path in members
        if path.rpartition("/")[2] == "database.json"
    )
    sites = tuple(
        {
            path.rpartition("_recipes/")[0]
            for path in members
            if "/_recipes/" in f"/{path}" and path.endswith(".md")
        }
    )
    pages = {path.rpartition(".")[0] + "_files" for path in members if path.endswith((".html", ".htm"))}
    return [
        path
        for path in members
        if "." + path.rpartition(".")[2].lower() not in _SUPPORT_SUFFIXES
        and path.rpartition("/")[0] not in pages
        and not path.startswith(backups)
        and not (path.startswith(sites) and "/_recipes/" not in f"/{path}" and _is_site_file(path))
    ]


def _is_site_file(path: str) -> bool:
    return not path.endswith((".zip", ".paprikarecipes", ".cook", ".csv", ".xlsx", "recipe.json"))


def _text(source: Source) -> Iterator[Record]:
    if not source.magic:
        raise source.error("the file is empty")
    if (
        source.magic.startswith((b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf"))
        or photos.suffix_of(source.magic)
        or source.head.count("\0", 0, 1000) > 3
    ):
        raise source.error("this kind of file is not read", "Save a sheet as xlsx or CSV, and paste text in")
    if source.head.lstrip().startswith("```"):
        # Copied from a chat or a Markdown page, with its fence.
        data = re.sub(r"(?m)^```.*", "", source.text()).encode()
        source = replace(source, opener=lambda: io.BytesIO(data))
    head, suffix = source.head.lstrip(), source.path.suffix.lower()
    if _JSON.match(head) or source.is_json_lines() or (suffix == ".json" and not head.startswith("<")):
        yield from json_files.read(source)
    elif _HTML.search(head) and (head.startswith("<") or suffix in (".html", ".htm")):
        from platewise.formats.readers import web_pages

        yield from _whole(web_pages.read(source), source)
    elif table := _table(source):
        yield from sheets.read(table)
    else:
        from platewise.formats.readers import text_files

        yield from _whole(text_files.read(source), source)


def _table(source: Source) -> Table | None:
    must_be = source.path.suffix.lower() in _TABLE_SUFFIXES
    if must_be or re.search(
        r"(?i)[,;\t|] ?\"?[\w ]{0,9}(?:ingr[eé]dient|zutaten)|ingredients?\"?[,;\t|]", source.head[:4000]
    ):
        try:
            return sheets.open_table(source)
        except InputError:
            if must_be:
                raise
    return None


def _whole(records: Iterator[Record], source: Source) -> Iterator[Record]:
    try:
        yield from (checked(record, source) for record in records)
    except RecursionError:
        raise source.error("the content is nested too deeply") from None
