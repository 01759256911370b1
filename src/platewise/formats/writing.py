"""Writing recipes to one file, in a format that other programs and `reading` understand."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import orjson

from platewise.formats.writers import cooklang, markdown, nextcloud, paprika, schema_org, sheet
from platewise.recipes.recipe import ImportedRecipe

#: A recipe's files, as (path, content), given the name to use for them.
Files = Callable[[ImportedRecipe, str], Iterator[tuple[str, bytes]]]


class Format(NamedTuple):
    suffix: str
    media_type: str
    #: Streams, so memory holds one recipe at a time.
    write: Callable[[Iterable[ImportedRecipe], IO[bytes]], None]
    #: It holds one recipe only.
    is_single: bool = False


def _json(recipes: Iterable[ImportedRecipe], stream: IO[bytes]) -> None:
    # One recipe to a line, which lets `reading` stream it too.
    stream.write(b"[")
    for number, recipe in enumerate(recipes):
        stream.write((b",\n" if number else b"\n") + orjson.dumps(schema_org.to_object(recipe)))
    stream.write(b"\n]\n")


def _json_lines(recipes: Iterable[ImportedRecipe], stream: IO[bytes]) -> None:
    stream.writelines(orjson.dumps(schema_org.to_object(recipe)) + b"\n" for recipe in recipes)


def _archive(files: Files, recipes: Iterable[ImportedRecipe], stream: IO[bytes]) -> None:
    used: Counter[str] = Counter()
    with ZipFile(stream, "w") as archive:
        for recipe in recipes:
            stem = file_stem(recipe.recipe.title)
            used[stem.casefold()] += 1
            count = used[stem.casefold()]
            for path, content in files(recipe, stem if count == 1 else f"{stem} ({count})"):
                # A `ZipInfo` has a fixed date, so the same recipes give the same bytes.
                entry = ZipInfo(path)
                entry.external_attr = 0o644 << 16
                is_text = path.endswith((".json", ".md", ".cook"))
                archive.writestr(entry, content, ZIP_DEFLATED if is_text else ZIP_STORED)


def _text_file(files: Files, recipes: Iterable[ImportedRecipe], stream: IO[bytes]) -> None:
    (only,) = recipes
    stream.write(next(files(replace(only, photo=None), "recipe"))[1])


def file_stem(title: str) -> str:
    """A name that any system allows. It has no brackets, so a "(2)" after it cannot clash."""
    plain = " ".join(re.sub(r"[^\w ,'&+-]", " ", unicodedata.normalize("NFC", title)).split())
    stem = plain.encode()[:120].decode(errors="ignore").strip(" -_")
    return f"{stem} recipe".strip() if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\d", stem) else stem


FORMATS = {
    "json": Format(".json", "application/ld+json", _json),
    "jsonl": Format(".jsonl", "application/jsonl", _json_lines),
    "paprika": Format(".paprikarecipes", "application/zip", partial(_archive, paprika.files)),
    "nextcloud": Format(".zip", "application/zip", partial(_archive, nextcloud.files)),
    "cooklang": Format(".zip", "application/zip", partial(_archive, cooklang.files)),
    "markdown": Format(".zip", "application/zip", partial(_archive, markdown.files)),
    "csv": Format(".csv", "text/csv", sheet.write),
    "cook": Format(".cook", "text/plain", partial(_text_file, cooklang.files), is_single=True),
    "md": Format(".md", "text/markdown", partial(_text_file, markdown.files), is_single=True),
}
