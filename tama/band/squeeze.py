"""Fitting a row into a width by giving up its least important pieces first."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum

from tama.text.spans import Row, Span, clip, join, width

Piece = dict[int, Row]
"""The wordings of one thing, by rank. The lowest rank in a row goes first, so a piece's longest
wording has its lowest rank; when that goes, the next takes its place."""

SPACE, GAP = Span(" "), Span("  ")
DOT = Span(" · ", "dim")


class Rank(IntEnum):
    """A row's wordings by name, from the first to go to the last.

    They lie apart, so that a piece with several parts can count a few steps either way.
    """

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return 10 * (count + 1)


def squeeze(groups: Sequence[tuple[Span, Sequence[Piece]]], columns: int, between: Span) -> Row:
    """Each group's pieces joined by its own gap, with `between` between the groups."""
    ranks = {rank for _, pieces in groups for piece in pieces for rank in piece if piece[rank]}
    first, *others = sorted(ranks) or [0]

    def worded(lowest: int) -> Row:
        kept = (join([_wording(piece, lowest) for piece in pieces], gap) for gap, pieces in groups)
        return join(kept, between)

    row = worded(first)
    if others and width(row) > columns:
        fitting = bisect_left(others[:-1], True, key=lambda rank: width(worded(rank)) <= columns)
        row = worded(others[fitting])
    return clip(row, columns)


def squeeze_one(pieces: Sequence[Piece], columns: int, gap: Span = GAP) -> Row:
    return squeeze([(gap, pieces)], columns, gap)


def apart(left: Row, right: Sequence[Piece], columns: int) -> Row:
    """`left`, and at the far end as much of `right` as fits whole beside it."""
    left = clip(left, columns)
    room = columns - width(left) - (2 if left else 0)
    # A blank wording of the highest rank lets the right side vanish instead of being cut.
    end = squeeze([(DOT, right), (SPACE, [{1000: [Span("")]}])], max(0, room), Span(""))
    return [*left, Span(" " * (columns - width(left) - width(end))), *end]


def _wording(piece: Piece, lowest: int) -> Row:
    for rank in sorted(piece):
        if rank >= lowest:
            return piece[rank]
    return []
