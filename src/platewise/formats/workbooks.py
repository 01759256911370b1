"""The cells of an xlsx workbook, as text."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from openpyxl import Workbook, load_workbook

from platewise.errors import InputError
from platewise.formats import cells
from platewise.formats.sources import Source

_SHEET_ROWS = 1_048_576


@contextmanager
def _opened(source: Source) -> Iterator[Workbook]:
    with source.open() as stream:
        try:
            with warnings.catch_warnings(action="ignore"):
                workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            yield workbook
        except InputError:
            raise
        except Exception as error:  # openpyxl has no error type of its own for a damaged file.
            raise source.error("the workbook is damaged", "Save it again as xlsx or CSV") from error


def sheet_names(source: Source) -> list[str]:
    with _opened(source) as workbook:
        return [sheet.title for sheet in workbook.worksheets]


def rows(source: Source, name: str) -> Iterator[list[str]]:
    with _opened(source) as workbook:
        sheet = workbook[name]
        # Many programs write a wrong size, and cells beyond it would be lost.
        sheet.reset_dimensions()
        for _, values in zip(range(_SHEET_ROWS), sheet.iter_rows(values_only=True), strict=False):
            yield [cells.as_text(value) for value in values]
