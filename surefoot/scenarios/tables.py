"""CSV files as spreadsheets save them. Cells are text: no number or date is interpreted."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from surefoot.core.actions import Location
from surefoot.core.errors import InputError
from surefoot.core.text import LEGACY_ENCODING, encoding_of
from surefoot.scenarios.files import MAX_BYTES, read_bytes, text_of
from surefoot.scenarios.scope import TableRow, column_key

MAX_ROWS = 10_000
MAX_TABLE_BYTES = 16 * MAX_BYTES

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt):?", re.IGNORECASE)
_UNIT = re.compile(r"[(\[]?(?:[$€£¥%]|USD|EUR|GBP|°[CF]|[kcm]?[gm]|ml|m?s|min|pcs)[)\]]?")
_NO_UNIT = re.compile(r"[(\[]?[-–—]*[)\]]?")


def read_table(path: Path, wanted: Collection[str]) -> list[TableRow]:
    """`wanted` are the variables in use, which tell the header from a title. Raises InputError."""
    raw = read_bytes(path, MAX_TABLE_BYTES)
    encoding = encoding_of(raw)
    text = text_of(raw, encoding).rstrip("\x1a")
    if "\0" in text:
        raise InputError(f"{path}: this is not a text file. Save the sheet as CSV.")
    stated = re.match(r'"?sep=(.)"?\s*?\n', text, re.IGNORECASE)
    if stated:
        text = "\n" + text[stated.end() :]
    keys = set(map(column_key, wanted))
    delimiter, start = _layout(text, stated[1] if stated else _DELIMITERS, keys)
    rows, passed_over = _rows(path, _records(path, text, delimiter), start)
    notes = [f"{path}:{line} was not run: {cause}." for line, cause in passed_over]
    if encoding == LEGACY_ENCODING and not raw.isascii():
        notes.append(
            f"{path} was read as Windows-1252. If its letters are wrong, save it as UTF-8."
        )
    return [replace(rows[0], notes=tuple(notes)), *rows[1:]]


def _rows(
    path: Path, records: Iterator[tuple[int, list[str]]], start: int
) -> tuple[list[TableRow], list[tuple[int, str]]]:
    """The rows to run, and the line of each other one with the cause."""
    passed_over = []
    line, header = next(records, (start, []))
    while line < start:
        passed_over.append((line, f"it is above the header, on line {start}"))
        line, header = next(records, (start, []))
    columns = _columns(header, Location(str(path), line))
    rows = []
    for line, cells in islice(records, MAX_ROWS + 1):
        if _is_header_again(cells, header):
            passed_over.append((line, "it repeats the header"))
        else:
            rows.append(_row(columns, cells, Location(str(path), line)))
    if not rows:
        raise InputError(f"{path}: there is no row below a header, so nothing would run.")
    if len(rows) > MAX_ROWS or next(records, None):
        raise InputError(f"{path}: it has more than {MAX_ROWS:,} rows, which is the limit.")
    if len(rows) > 1 and _is_units(rows[0]):
        cause = "this row looks like units, and would be run as data. Delete it"
        raise InputError(f"{rows[0].location}: {cause}, or move it down if it is data.")
    if _is_total(rows[-1], rows[:-1]):
        total = rows.pop()
        label = next(filter(None, total.cells.values()))
        cause = f'its "{label}" is the sum of the rows above. Move it up if it is data'
        passed_over.append((total.location.line, cause))
    return rows, passed_over


def _is_header_again(cells: list[str], header: list[str]) -> bool:
    """Joined files repeat their header, with any byte order mark that it had."""
    first, *others = cells
    return [first.lstrip("\ufeff").strip('"'), *others] == header


def _is_units(row: TableRow) -> bool:
    """Each cell is a unit, a dash or empty, and not all are units: `m,kg` may be data."""
    filled = [cell for cell in row.cells.values() if not _NO_UNIT.fullmatch(cell)]
    several = len(row.cells) > 1 and any(row.cells.values())
    return several and len(filled) < len(row.cells) and all(map(_UNIT.fullmatch, filled))


def _is_total(row: TableRow, above: list[TableRow]) -> bool:
    """Labelled as a total, and one of its cells really is the sum of its column."""
    label = next(filter(None, row.cells.values()), "")
    return bool(above and _TOTAL.fullmatch(label)) and any(
        math.isclose(_amount(cell), sum(_amount(other.cells[name] or "0") for other in above))
        for name, cell in row.cells.items()
    )


def _amount(cell: str) -> float:
    """NaN if it is no number. The last mark is decimal, unless three digits follow it."""
    found = re.fullmatch(r"[$€£¥]?(-?\d[\d.,\s]*?)(?:[.,](\d{1,2}|\d{4,}))?\s?[$€£¥%]?", cell[:60])
    if not found:
        return math.nan
    return float(re.sub(r"[.,\s]", "", found[1]) + f".{found[2] or 0}")


def _records(path: Path | None, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its first line. With no path, it stops at an error."""
    # Spaces after a closing quote are padding, which the strict reader would refuse.
    padded = re.compile(rf'("(?:[^"]|"")*+") *(?={re.escape(delimiter)}|\n|\Z)|[^"]++|"')
    text = padded.sub(lambda found: found[1] or found[0], text) if '" ' in text else text
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, [_cell(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if path:
            cause = "a cell is too long" if "limit" in str(error) else "a quote is out of place"
            raise InputError(f"{path}:{line}: this is not CSV: {cause}.") from None


def _cell(text: str) -> str:
    """`="007"` is how an export keeps a spreadsheet from dropping the zeros."""
    formula = re.fullmatch(r'="([^"]*)"', text.strip())
    return formula[1] if formula else text.strip()


def _layout(text: str, delimiters: str, wanted: set[str]) -> tuple[str, int]:
    """The delimiter and the line that make a header of the most wanted names."""
    best, layout = (0, 0), (delimiters[0], 1)
    for delimiter in delimiters:
        for line, cells in islice(_records(None, text[:200_000], delimiter), _LINES_ABOVE_HEADER):
            keys = set(map(column_key, cells)) - {""}
            hits = len(keys & wanted)
            score = (hits, min(len(keys), 2))
            if score > best:
                best, layout = score, (delimiter, line)
    return layout


def _columns(header: list[str], location: Location) -> list[str]:
    columns = [column_key(cell) for cell in header]
    seen = set()
    for name in filter(None, columns):
        if name in seen:
            raise InputError(f'{location}: two columns are named "{name}".')
        seen.add(name)
    return columns


def _row(columns: list[str], cells: list[str], location: Location) -> TableRow:
    named = max((at + 1 for at, name in enumerate(columns) if name), default=0)
    if len(cells) < named or any(cells[len(columns) :]):
        fix = (
            "Add the missing ones" if len(cells) < named else "Quote a cell that holds a delimiter"
        )
        counts = f"{len(cells)} in this row, {len(columns)} in the header"
        raise InputError(f"{location}: the number of cells differs: {counts}. {fix}.")
    return TableRow(
        {name: cell for name, cell in zip(columns, cells, strict=False) if name}, location
    )
