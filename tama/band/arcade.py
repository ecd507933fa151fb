"""Bug Hop in the band: the track, and beside it the score and the keys."""

from tama.band.strip import GUTTER, HEIGHTS
from tama.live.hop import commentary, track
from tama.live.hop.player import Hop
from tama.live.surface import Display, Frame, Hotspot
from tama.text.spans import Row, Span, clip, join
from tama.text.words import tr
from tama.view.model import View

_PANEL, _NARROWEST_TRACK, _WIDEST_TRACK = 34, 30, 64
_KEY_NAMES = {"escape": "esc"}


def render(hop: Hop, view: View, display: Display) -> Frame:
    columns = min(_WIDEST_TRACK, max(_NARROWEST_TRACK, display.columns - _PANEL - GUTTER))
    if display.rows < track.LEAST_ROWS or display.columns < columns + 2 * GUTTER:
        return Frame(
            [clip([Span(tr("Bug Hop needs a larger window; Esc stops it."))], display.columns)]
        )
    height = HEIGHTS["big" if display.rows >= HEIGHTS["big"] else "on"]
    keys = [
        [Span(_KEY_NAMES.get(key, key), "accent"), Span(f" {label}", "dim")]
        for key, label in commentary.keys(hop, view).items()
    ]
    title = [Span(tr("Bug Hop"), bold=True)]
    panel = [title, commentary.score(hop, view), commentary.news(hop, view), join(keys, Span("  "))]
    margin = [Row()] * ((height - len(panel)) // 2)
    room = display.columns - columns - GUTTER - 1
    art = track.rows(hop, view, display, (columns, height), "")
    rows = [
        [*left, Span(" " * GUTTER), *clip(right, room)]
        for left, right in zip(art, [*margin, *panel, *margin], strict=True)
    ]
    return Frame(rows, hop.lasts(view), [Hotspot("space", 0, 0, columns, height)])
