"""The band folded to one line: face, name, meters, and what it says."""

from enum import auto

from tama.band import pieces
from tama.band.squeeze import GAP, SPACE, Piece, Rank, squeeze
from tama.pages import summary
from tama.text.spans import Row, Span, clip, join, plain
from tama.text.words import tr
from tama.view import captions
from tama.view.model import View


class Kept(Rank):
    """When the line is short of room, what stands first here goes first."""

    WHOLE_WARNING = auto()
    VITALITY_DETAIL = auto()
    SCREEN_TIME = auto()
    VITALITY = auto()
    METER_LABELS = auto()
    NEXT_STEP = auto()
    WHOLE_QUIP = auto()
    CAPTION = auto()
    LONG_QUIP = auto()
    WHOLE_NAME = auto()
    QUIP = auto()
    METERS = auto()
    NAME = auto()
    STATE = auto()
    NOTICE = auto()
    FACE = auto()
    REMEDY = auto()
    BRIEF_WARNING = auto()
    NEED = auto()
    SUMMONS = auto()
    GUESS = auto()
    WARNING = auto()


_QUIP_CELLS = {Kept.WHOLE_QUIP: 200, Kept.LONG_QUIP: 32, Kept.QUIP: 20}


def one_line(
    view: View, columns: int, keys: bool = False, playing: bool = False, head: Row | None = None
) -> Row:
    """Without a drawn `head`, the face is plain text."""
    who: list[Piece] = [
        {Kept.FACE: head or [Span(pieces.face(view), "accent")]},
        pieces.name(view, Kept.WHOLE_NAME, Kept.NAME),
    ]
    news: list[Piece] = [
        pieces.meters(view, Kept.METER_LABELS, Kept.METERS),
        {Kept.STATE: pieces.badge(view)},
        pieces.need(view, keys, Kept.REMEDY, Kept.NEED),
        pieces.warning(view, Kept.WHOLE_WARNING, Kept.BRIEF_WARNING, Kept.WARNING),
        {Kept.NOTICE: clip(pieces.notice(view), max(20, columns - 20))},
        {Kept.GUESS: pieces.guess(view) if playing else []},
        {Kept.SUMMONS if view.callers else Kept.CAPTION: captions.caption(view)},
        {rank: clip(pieces.speech(view), cells) for rank, cells in _QUIP_CELLS.items()},
        {Kept.NEXT_STEP: [] if view.speech else pieces.next_step(view, keys)},
        pieces.vitality(view, Kept.VITALITY_DETAIL, Kept.VITALITY),
        *pieces.screen_time(view, Kept.SCREEN_TIME),
    ]
    return squeeze([(SPACE, who), (GAP, news)], columns, GAP)


def in_words(view: View) -> Row:
    """The same for a screen reader: nothing drawn, and nothing left out for lack of room."""
    left = pieces.gauges(view).get("context")
    parts = [
        [Span(tr("{name} is {feeling}.", name=view.status.name, feeling=view.names.feeling))],
        *summary.alerts(view),
        pieces.notice(view),
        captions.caption(view),
        summary.meters(view, plain=True) if pieces.hearts(view, "food") else [],
        [Span(tr("Context left: {left}%.", left=left))] if left is not None else [],
        pieces.speech(view),
    ]
    return [Span(plain(join(parts, GAP)))]
