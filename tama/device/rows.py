"""Cutting rows of spans apart and laying them over one another."""

from tama.text.spans import Row, Span, cells, clip, cut, width


def split(row: Row, column: int) -> tuple[Row, Row]:
    """The row before and after a column, which must not lie inside a wide character."""
    for index, span in enumerate(row):
        if column < (size := cells(span.text)):
            head = cut(span.text, column)
            left, right = (
                [Span(text, span.fg, span.bg, span.bold)] if text else []
                for text in (head, span.text[len(head) :])
            )
            return row[:index] + left, right + row[index + 1 :]
        column -= size
    return row, []


def overlaid(row: Row, column: int, piece: Row) -> Row:
    """The row with the piece laid over it from that column."""
    left, rest = split(row, column)
    return left + piece + split(rest, width(piece))[1]


def squeezed(rows: list[Row], columns: int) -> list[Row]:
    """The longest are clipped until all fit side by side, as a wordy translation may need."""
    sizes = [width(row) for row in rows]
    most = max(sizes)
    while most and sum(min(most, size) for size in sizes) > columns:
        most -= 1
    return [clip(row, most) for row in rows]
