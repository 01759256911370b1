"""Fuzz the file readers: each input must give usable recipes or an `InputError`.

    uv pip install atheris
    python scripts/fuzz_readers.py CORPUS_FOLDER -max_total_time=180 -timeout=10

Put a few small files of each format in the folder first. The fuzzer adds its own.
"""

import io
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["platewise"]):
    from platewise.errors import InputError
    from platewise.formats.ratings import read_ratings
    from platewise.formats.readers import text_files, web_pages  # noqa: F401 (they are imported late)
    from platewise.formats.reading import read_bytes
    from platewise.formats.sources import Source
    from platewise.formats.writing import FORMATS
    from platewise.recipes.document import to_document


def read_everything(data: bytes) -> None:
    with suppress(InputError):
        for record in read_bytes(data, "upload"):
            if not isinstance(record, InputError):
                assert record.recipe.title
                assert "\\u0000" not in to_document(record.recipe).replace("\\\\", "")
                list(FORMATS.values())[len(data) % len(FORMATS)].write([record], io.BytesIO())
    with suppress(InputError):
        list(read_ratings(Source.of_bytes(data, "ratings")))


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_everything)
    atheris.Fuzz()
