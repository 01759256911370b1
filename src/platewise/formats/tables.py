"""Tables as people save them: CSV with any separator, xlsx or JSON Lines, with title rows and gaps."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from platewise.errors import InputError
from platewise.formats import cells, limits
from platewise.formats.sources import Source
from platewise.formats.unpacking import is_workbook, unzipped

#: A column's name, and the other headers that it goes by.
Columns = Mapping[str, Sequence[str]]

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_FORMULA = re.compile(r"'*\s*[=+@-]|[\t\r]")

csv.field_size_limit(limits.RECORD_BYTES)


def safe_cell(text: str) -> str:
    """Text that a spreadsheet will show and never run. `Row.text` takes the apostrophe off again."""
    return "'" + text if _FORMULA.match(text) else text


def read_table(file: Path | Source, columns: Columns, required: Sequence[str] = ()) -> "Table":
    """Find the header: the first row with all the `required` columns, whatever its case and spacing."""
    return Table(unzipped(Source.of_path(file) if isinstance(file, Path) else file), columns, required)


class Row:
    """Each method gives "" or `None` for an empty or absent cell, and raises `InputError` for a bad one."""

    __slots__ = ("_cells", "_table", "fault", "line")

    def __init__(self, table: "Table", line: int, values: Sequence[str], fault: str = "") -> None:
        self._table, self.line, self._cells, self.fault = table, line, values, fault

    def error(self, cause: str, fix: str = "") -> InputError:
        return self._table.source.error(cause, fix, self.line)

    def text(self, column: str) -> str:
        if self.fault:
            raise self.error(self.fault)
        try:
            text = self._cells[self._table.columns[column]].strip()
        except LookupError:
            return ""
        return text[1:] if text[:1] == "'" and _FORMULA.match(text, 1) else text

    def identifier(self, column: str) -> str:
        """A cell that must be filled. The "17.0" that a data frame makes of 17 is "17"."""
        text = self.text(column)
        if not text:
            raise self.error(f"{column} is empty", "Fill it in or remove the row")
        return text[:-2] if text[-2:] == ".0" and text[:-2].isdecimal() else text

    def number(self, column: str) -> float | None:
        text = self.text(column)
        if len(text) < 16 and text.isdecimal():
            return float(text)
        return self._choose(column, text, cells.numbers, "a number", "Write it like 1234.5")

    def time(self, column: str) -> datetime | None:
        """As written: it has a time zone only if the cell gives one."""
        return self._choose(column, self.text(column), cells.times, "a date", "Write it like 2027-03-10")

    def date(self, column: str) -> date | None:
        time = self.time(column)
        return time.date() if time else None

    def _choose(
        self, column: str, text: str, read: cells.Reader[cells.T], kind: str, fix: str
    ) -> cells.T | None:
        if text.lower() in cells.MISSING:
            return None
        readings = read(text)
        if not readings:
            raise self.error(f"{column} is {text[:60]!r}, not {kind}", fix)
        first, *others = readings.values()
        if all(other == first for other in others):
            return first
        if (style := self._table.style(column, read)) in readings:
            return readings[style]
        if cells.POINT in readings and "," not in text and self._table.has_decimal_points:
            return readings[cells.POINT]
        shown = " or ".join(str(reading).removesuffix(" 00:00:00") for reading in readings.values())
        raise self.error(f"{column} is {text!r}, which could mean {shown}", fix)


class Table:
    """Iterate for the rows that are not empty. The file is streamed, afresh each time."""

    def __init__(self, source: Source, columns: Columns, required: Sequence[str]) -> None:
        self.source = source
        self._wanted = {
            name: [header_key(alias) for alias in (name, *aliases)] for name, aliases in columns.items()
        }
        self._styles: dict[tuple[str, object], str | None] = {}
        self._is_workbook = is_workbook(source)
        self._is_json = not self._is_workbook and re.match(r'\s*(\[\s*)?\{\s*"', source.head) is not None
        # Where to look: a sheet of a workbook, or a separator.
        self._part, self._header_line, self.header = self._find_header(required)
        #: The asked-for columns that the file has, and their positions.
        self.columns = self._match(self.header)
        #: Where the comma is the decimal mark, programs separate cells by something else.
        self.has_decimal_points = self._part == "," or self._is_workbook or self._is_json

    def __iter__(self) -> Iterator[Row]:
        width, header = len(self.header), self.header
        for line, values in self._raw_rows(self._part):
            if isinstance(values, InputError):
                yield Row(self, line, (), values.cause)
            elif line <= self._header_line or values == header or not "".join(values).strip().strip("`"):
                continue
            elif len(values) <= width or not "".join(values[width:]).strip():
                yield Row(self, line, values)
            elif width == 1 and not self._is_workbook:
                yield Row(self, line, [self._part.join(values)])
            else:
                fault = f"the row has {len(values)} cells but the header has {width}"
                yield Row(self, line, values, f"{fault}. Put quotes round cells that hold {self._part!r}")

    def style(self, column: str, read: cells.Reader[Any]) -> str | None:
        """How a column writes its numbers or dates, judged on the cells that can be read only one way."""
        if (column, read) not in self._styles:
            seen: set[str] = set()
            for row in self:
                if not row.fault and len(readings := read(row.text(column))) == 1:
                    seen.update(readings.keys() - {cells.ANY})
            self._styles[column, read] = seen.pop() if len(seen) == 1 else None
        return self._styles[column, read]

    def _match(self, header: Sequence[str]) -> dict[str, int]:
        keys = [header_key(cell) for cell in header]
        found: dict[str, int] = {}
        for name, aliases in self._wanted.items():
            free = (
                keys.index(key) for key in aliases if key in keys and keys.index(key) not in found.values()
            )
            if (position := next(free, None)) is not None:
                found[name] = position
        return found

    def _find_header(self, required: Sequence[str]) -> tuple[str, int, list[str]]:
        candidates = list(self._header_candidates())
        if not candidates:
            raise self.source.error("the file is empty")

        def fit(candidate: tuple[str, int, list[str]]) -> tuple[int, int]:
            found = self._match(candidate[2])
            return sum(name in found for name in required), len(found)

        part, line, header = max(candidates, key=fit)
        found = self._match(header)
        if missing := [name for name in required or list(self._wanted)[: not found] if name not in found]:
            cause = f"there is no column named {' or '.join(missing)}"
            raise self.source.error(
                cause,
                f"Start the table with a header such as {','.join(required or self._wanted)}",
                line or None,
            )
        keys = [header_key(cell) for cell in header]
        for name, position in found.items():
            if keys.count(keys[position]) > 1:
                raise self.source.error(f"two columns are named {name}", "Rename or remove one", line)
        return part, line, header

    def _header_candidates(self) -> Iterator[tuple[str, int, list[str]]]:
        if self._is_json:
            records = (record for _, record in self._json_records() if isinstance(record, dict))
            keys = {key: None for record in islice(records, 1000) for key in record}
            yield "", 0, list(keys)
            return
        for part in self._sheet_names() if self._is_workbook else _SEPARATORS:
            rows = (
                self._sheet_rows(part)
                if self._is_workbook
                else self._csv_rows(io.StringIO(self.source.head), part)
            )
            filled = ((line, row) for line, row in rows if isinstance(row, list) and "".join(row).strip())
            yield from ((part, line, row) for line, row in islice(filled, _TITLE_ROWS))

    def _raw_rows(self, part: str) -> Iterator[tuple[int, list[str] | InputError]]:
        if self._is_workbook:
            return self._sheet_rows(part)
        return self._json_rows() if self._is_json else self._csv_rows(self.source.lines(), part)

    def _csv_rows(self, lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str] | InputError]]:
        ended = False

        def watched() -> Iterator[str]:
            nonlocal ended
            yield from lines
            ended = True

        reader = csv.reader(watched(), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for values in reader:
                # The parser reads past the last line only while it is looking for a closing quote.
                yield line, self.source.error("a quote opens here and is never closed") if ended else values
                line = reader.line_num + 1
        except csv.Error as error:
            raise self.source.error(f"not a readable table ({error})", "Check its quotes", line) from None

    def _json_records(self) -> Iterator[tuple[int, Any]]:
        for line, value in self.source.json_values():
            if isinstance(value, list):
                yield from enumerate(value, 1)
            else:
                yield line or 1, value

    def _json_rows(self) -> Iterator[tuple[int, list[str] | InputError]]:
        for line, record in self._json_records():
            if isinstance(record, dict):
                yield line, [cells.as_text(record.get(key)) for key in self.header]
            else:
                yield (
                    line,
                    record if isinstance(record, InputError) else self.source.error("not a JSON object"),
                )

    def _sheet_names(self) -> list[str]:
        from platewise.formats import workbooks

        return workbooks.sheet_names(self.source)

    def _sheet_rows(self, sheet: str) -> Iterator[tuple[int, list[str] | InputError]]:
        from platewise.formats import workbooks

        return enumerate(workbooks.rows(self.source, sheet), 1)


def header_key(header: str) -> str:
    """ "User ID", "user_id" and "userId" are one header."""
    return re.sub(r"[\W_]+", "", header[:200].casefold())
