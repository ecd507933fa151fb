"""Styled text, measured in terminal cells. It stays data until `ansi` turns it into bytes."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tama.text.bitmap import Bitmap, Patch


class Span(Struct, frozen=True):
    """A run of text in one style. A colour is a role from `ansi.ROLES`, `#rrggbb`, or empty."""

    text: str
    fg: str = ""
    bg: str = ""
    bold: bool = False
    patch: Patch | None = None
    """Real pixels, shown in place of the text. So a picture is laid out like any other row."""


Row = list[Span]


class _Cells(dict[str, int]):
    """The width of each character, worked out once. `wcwidth` would triple start-up time."""

    def __missing__(self, char: str) -> int:
        if unicodedata.category(char) in ("Mn", "Me", "Cf") or "\u1160" <= char <= "\u11ff":
            self[char] = 0
        elif "\U0001cd00" <= char <= "\U0001cde5":  # Octants, which are newer than Python 3.11.
            self[char] = 1
        else:
            self[char] = 2 if unicodedata.east_asian_width(char) in "WF" else 1
        return self[char]


_CELLS, _TEXT = _Cells(), attrgetter("text")


@lru_cache(1024)
def cells(text: str) -> int:
    """How many columns the text takes."""
    return len(text) if text.isascii() else sum(map(_CELLS.__getitem__, text))


def width(row: Iterable[Span]) -> int:
    return sum(map(cells, map(_TEXT, row)))


def plain(row: Iterable[Span]) -> str:
    return "".join(span.text for span in row)


def cut(text: str, columns: int) -> str:
    """The longest start of the text that fits, never half of a wide character."""
    used = 0
    for index, char in enumerate(text):
        used += _CELLS[char]
        if used > columns:
            return text[:index]
    return text


def clip(row: Row, columns: int) -> Row:
    """The row, shortened to fit if it must be."""
    if width(row) <= columns:
        return row
    room, kept = columns - cells("…"), []
    for span in row if room >= 0 else ():
        if cells(span.text) > room:
            kept.append(replace(span, text=cut(span.text, room) + "…"))
            break
        kept.append(span)
        room -= cells(span.text)
    return kept


def fit(row: Row, columns: int, *, centre: bool = False, bg: str = "") -> Row:
    """The row at exactly this width, clipped or padded."""
    row = clip(row, columns)
    spare = columns - width(row)
    left = spare // 2 if centre else 0
    return [
        span
        for span in (Span(" " * left, bg=bg), *row, Span(" " * (spare - left), bg=bg))
        if span.text
    ]


def split(row: Row, column: int) -> tuple[Row, Row]:
    """The row before and after a column, which must not lie inside a wide character."""
    for index, span in enumerate(row):
        if column < (size := cells(span.text)):
            head = cut(span.text, column)
            patch = span.patch and replace(span.patch, column=span.patch.column + column)
            tail = replace(span, text=span.text[len(head) :], patch=patch)
            return row[:index] + [replace(span, text=head)] * bool(head), [tail, *row[index + 1 :]]
        column -= size
    return row, []


def overlaid(row: Row, column: int, piece: Row) -> Row:
    """The row with the piece laid over it from that column."""
    left, rest = split(row, column)
    return left + piece + split(rest, width(piece))[1]


def difference(old: Row, new: Row) -> tuple[int, Row]:
    """What to write, and from which column, to turn one row into the other. Spans stay whole."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    if shrunk := width(was) - width(now):
        now = [*new[start:], Span(" " * shrunk)]
    return width(new[:start]), now


def _shared(old: Row, new: Row) -> int:
    for index, (was, now) in enumerate(zip(old, new, strict=False)):
        if was is not now and was != now:
            return index
    return min(len(old), len(new))


def showing(bitmap: Bitmap) -> list[Row]:
    blank = " " * bitmap.columns
    return [[Span(blank, patch=Patch(bitmap, 0, row))] for row in range(bitmap.rows)]


def join(rows: Iterable[Row], gap: Span) -> Row:
    """The rows that are not empty, side by side."""
    joined: Row = []
    for row in filter(None, rows):
        joined += [gap, *row] if joined else row
    return joined


def wrap(text: str, columns: int) -> list[str]:
    """Break at spaces and beside wide characters, and inside a word only if it fills a line."""
    lines = []
    while cells(text) > columns:
        line = cut(text, columns) or text[0]
        ends = (end for end in range(len(line), 0, -1) if _may_part(text[end - 1 : end + 1]))
        line = text[: next(ends, len(line))]
        lines.append(line.rstrip())
        text = text[len(line) :].lstrip()
    return [*lines, text] if text or not lines else lines


def _may_part(pair: str) -> bool:
    """Chinese has no spaces, but its punctuation stays with the words that it belongs to."""
    before, after = pair[0], pair[-1]
    tied = before in "（“ " or after in "，。！？、：；）”…"
    return after == " " or (cells(pair) > 2 and not tied)


def meter(value: int, most: int, size: int, role: str, marks: str = "█░") -> Row:
    """A bar, or with other marks a row of hearts. It rounds up, so only zero looks empty."""
    full = max(0, min(size, -(-value * size // most)))
    return [Span(marks[0] * full, role), Span(marks[1] * (size - full), "dim")]
