"""CSV as people save it: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats import garmin_csv, strava
from tama.fitness.formats.columns import Columns, Sheet, column_names
from tama.fitness.limits import check_values, check_workouts
from tama.fitness.workout import Findings
from tama.text.words import tr

_LAYOUTS = ((strava.columns, strava.read), (garmin_csv.columns, garmin_csv.read))
_SEPARATORS = ",;\t|"
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totaal")
_TITLE_ROWS = 20
_HEAD = 1 << 16


class _Header(Struct):
    separator: str
    line: int
    cells: list[str]
    columns: Columns
    read: Callable[[Sheet], Findings]


def recognises(head: bytes) -> bool:
    return b"\0" not in head[:32] and _find_header(head.decode("utf-8-sig", "replace")) is not None


def read(chunks: Iterator[bytes]) -> Findings:
    try:
        text = b"".join(chunks).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TamaError(tr("not UTF-8 text; save it as UTF-8")) from None
    header = _find_header(text[:_HEAD])
    assert header is not None, "`recognises` found one in the same text"
    check_values(text, f"{header.separator}\r\n")
    sheet, needed = Sheet([]), 1 + max(map(max, filter(None, header.columns.values())))
    line, width, usual = 0, 0, 0
    for line, cells in _rows(text, header.separator):
        if line > header.line and _is_entry(cells):
            usual, width = width, len(cells)
            cells += [""] * (needed - width)
            figures = header.columns.items()
            row = {name: next((cells[i] for i in at if cells[i]), "") for name, at in figures}
            sheet.rows.append((line, row))
            check_workouts(len(sheet.rows))
    if sheet.rows and width < (usual or len(header.cells)) and not text.endswith(("\n", "\r")):
        sheet.cut_at = sheet.rows.pop()[0]
    if not sheet.rows and not sheet.cut_at:
        raise TamaError(tr("a list of activities with no rows under its header"))
    return header.read(sheet)


def _is_entry(cells: list[str]) -> bool:
    """Not a second header, a row of units, a note or a total."""
    return cells[0].lower() not in _TOTALS and any(re.match(r"\d", cell) for cell in cells)


def _find_header(text: str) -> _Header | None:
    for separator in _SEPARATORS:
        try:
            rows = [*islice(_rows(text, separator), _TITLE_ROWS), (0, [])]
        except TamaError:
            continue
        for (line, cells), (_, below) in pairwise(rows):
            names = column_names(cells) if 2 < len(cells) < 500 else []
            for find, reader in _LAYOUTS:
                if names and (columns := find(names, below)):
                    return _Header(separator, line, cells, columns, reader)
    return None


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error:
        raise TamaError(tr("damaged CSV at line {line}", line=reader.line_num)) from None
