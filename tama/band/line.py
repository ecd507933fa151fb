"""The band folded to one line: face, name, meters, and what it says."""

from tama.band import pieces
from tama.band.squeeze import GAP, SPACE, squeeze
from tama.pages import summary
from tama.text.spans import Row, Span, clip, join, plain
from tama.text.words import tr
from tama.view import captions
from tama.view.model import View

SPEECH_CUTS = {19: 200, 24: 32, 28: 20}
"""A quip is shortened to these widths, at these ranks, before it goes."""


def one_line(view: View, columns: int, keys: bool = False, playing: bool = False) -> Row:
    who = [{70: [Span(pieces.face(view), "accent")]}, pieces.name(view, 26, 50)]
    news = [
        pieces.meters(view, 15, 45),
        {55: pieces.badge(view)},
        pieces.need(view, keys, 75, 80),
        pieces.warning(view, 5, 77, 100),
        {65: clip(pieces.notice(view), max(20, columns - 20))},
        {90: pieces.guess(view) if playing else []},
        {85 if view.callers else 22: captions.caption(view)},
        {rank: clip(pieces.speech(view), cells) for rank, cells in SPEECH_CUTS.items()},
        {18: [] if view.speech else pieces.next_step(view, keys)},
        pieces.vitality(view, 6, 12),
        *pieces.screen_time(view, 8),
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
