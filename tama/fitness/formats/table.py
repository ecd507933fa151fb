"""CSV as people save it: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec import Struct
from msgspec.structs import replace

from tama.base.errors import TamaError
from tama.fitness.formats import unnamed
from tama.fitness.formats.columns import Columns, Entry, add, layouts, text
from tama.fitness.formats.lengths import short_clock
from tama.fitness.limits import check_values, check_workouts
from tama.fitness.sports import plain_words
from tama.fitness.values import is_day_first
from tama.fitness.workout import Findings
from tama.text.words import tr

_SEPARATORS = ",;\t|"
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totaal")
_PLAIN = ["date", "minutes", "sport"]
_TITLE_ROWS = 20
_HEAD = 1 << 16


class _Header(Struct):
    separator: str
    line: int
    names: list[str]
    layout: Columns


def recognises(head: bytes) -> bool:
    return b"\0" not in head[:32] and _find_header(head.decode("utf-8-sig", "replace")) is not None


def read(chunks: Iterator[bytes]) -> Findings:
    try:
        content = b"".join(chunks).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TamaError(tr("not UTF-8 text; save it as UTF-8")) from None
    header = _find_header(content[:_HEAD])
    assert header is not None, "`recognises` found one in the same text"
    check_values(content, f"{header.separator}\r\n")
    found, entries = Findings(), dict[int, Entry]()
    width = usual = 0
    for line, cells in _rows(content, header.separator):
        if line > header.line and _is_entry(cells):
            usual, width = width, len(cells)
            # A name can repeat, and any copy can be blank.
            filled = [pair for pair in zip(header.names, cells, strict=False) if pair[1]]
            entries[line] = dict(reversed(filled))
            check_workouts(len(entries))
    if not entries:
        raise TamaError(tr("a list of activities with no rows under its header"))
    if width < (usual or len(header.names)) and not content.endswith(("\n", "\r")):
        place = tr("line {number}", number=entries.popitem()[0])
        found.skip(tr("a row that is cut short or damaged"), place=place)
    layout = replace(
        header.layout,
        day_first=is_day_first(text(entry, header.layout.start) for entry in entries.values()),
        short_clock=short_clock(header.layout, entries.values()),
    )
    for line, entry in entries.items():
        add(found, layout, entry, tr("line {number}", number=line))
    # Strength apps repeat a workout on the row of each of its sets.
    found.workouts = list(dict.fromkeys(found.workouts))
    if layout.whole_account:
        found.cover_account()
    return found


def _is_entry(cells: list[str]) -> bool:
    """Not a second header, a row of units, a note or a total."""
    has_figure = any(re.match(r"\d|\w+\.? \d+,? \d{4}", cell) for cell in cells)
    return has_figure and cells[0].lower() not in _TOTALS


def _find_header(content: str) -> _Header | None:
    for separator in _SEPARATORS:
        try:
            rows = [*islice(_rows(content, separator), _TITLE_ROWS), (0, [])]
        except TamaError:
            continue
        for (line, cells), (_, below) in pairwise(rows):
            if 1 < len(cells) < 500 and (layout := _layout_of(names := _names(cells, below))):
                return _Header(separator, line, names, layout)
        filled = ((line, list(filter(None, cells))) for line, cells in rows)
        line, cells = next((row for row in filled if len(row[1]) >= len(_PLAIN)), (0, []))
        if unnamed.is_plain_row(cells):
            return _Header(separator, line - 1, _PLAIN, layouts().csv["plain"])
    return None


def _names(cells: list[str], below: list[str]) -> list[str]:
    """The columns' names, from the header or, if that is not understood, from their positions."""
    names = [plain_words(re.sub("<[^<>]*>", "", cell)) for cell in cells]
    layout = _layout_of(names)
    if layout and (layout.source != "garmin" or set(names) & set(layout.heart_rate.split("|"))):
        return names
    places = unnamed.strava(names, below) or unnamed.garmin(names, below)
    return [places.get(index, name) for index, name in enumerate(names)]


def _layout_of(names: list[str]) -> Columns | None:
    # Among other columns, a date and minutes without a sport could be sleep or screen time.
    present = set(_PLAIN if names == _PLAIN[:2] else names)
    return next((each for each in layouts().csv.values() if each.fits(present)), None)


def _rows(content: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(content, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error:
        raise TamaError(tr("damaged CSV at line {line}", line=reader.line_num)) from None
