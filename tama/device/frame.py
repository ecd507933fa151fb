"""The whole window: the toy, and beside it the panel or an open sheet."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tama.device import buttons, lcd, panel, scoreboard, smooth
from tama.device.buttons import Button, Keypad
from tama.device.header import header
from tama.device.layout import Box, Layout, arrange, sheet_box, smoothed
from tama.device.plastic import PLASTICS, mould
from tama.device.scoreboard import RESULT_SECONDS
from tama.device.sheet import Sheet, framed
from tama.device.showing import Showing
from tama.live.hop import commentary
from tama.live.surface import Display, Frame, Hotspot
from tama.text.safe import clean
from tama.text.spans import Row, Span, fit, width, wrap
from tama.text.words import tr
from tama.view import captions
from tama.view.model import View
from tama.view.wording import CARE_KEYS

PRESS_SECONDS = 0.25
ON_THE_TOY = "toy:"
"""Begins the key of a click on the toy, which an open sheet must not take for its own."""
_WIDEST_HEADER = 64


def render(device: Showing, view: View, display: Display) -> Frame:
    """Every row is exactly as wide as the window."""
    window = Box(0, 0, display.columns, display.rows)
    layout = arrange(display.columns, display.rows)
    if not view.settings.enabled:
        return _placed(
            _words([tr("tama is switched off; tama config enabled on brings it back")], window),
            window,
        )
    if device.sheet and not device.hop:
        box = sheet_box(display.columns, display.rows, device.sheet.widths)
        if not layout or not layout.panel or box.x < layout.panel.x:
            return _placed(_sheet(device, device.sheet, view, display), window)
        beside = _placed(_sheet(device, device.sheet, view, display), box)
    elif not layout:
        return _placed(_cramped(view, window), window)
    elif layout.panel:
        box = layout.panel
        beside = panel.side(view, device.offers(view), box.width, box.height)
    else:
        across = min(window.width, _WIDEST_HEADER)
        box = Box((window.width - across) // 2, layout.y - 1, across, 1)
        beside = header(view, across)
    toy = Box(layout.x, layout.y, layout.toy.width, layout.toy.height)
    return _composed(window, [(toy, _toy(device, view, display, layout)), (box, beside)])


def _toy(device: Showing, view: View, display: Display, layout: Layout) -> Frame:
    toy, since = layout.toy, view.now - device.pressed_at
    pressed = device.pressed if view.settings.motion and 0 <= since < PRESS_SECONDS else ""
    keypad, colour, palette = _keypad(device, view, pressed), view.settings.shell, display.palette
    if palette.cell and not palette.forgets and smoothed(toy).pitch > 1:
        face = smooth.assemble(toy := smoothed(toy), colour, palette, keypad)
    else:
        face = buttons.assemble(mould(toy, colour, palette), keypad)
    alone = layout.panel is None
    caption, turn = _caption(device, view, alone), math.inf
    if alone and view.status.warning and not device.playing:
        caption, turn = lcd.in_turn(caption, view.status.warning, toy, view.now)
    if device.hop:
        glass = lcd.draw_hop(device.hop, view, display, toy)
    else:
        glass = lcd.draw(view, display, toy, _speech(view, alone), caption)
    rows = [left for left, _ in face.halves]
    for y, row in enumerate(glass.rows, toy.screen.y):
        rows[y] = rows[y] + row + face.halves[y][1]
    rows += [[Span(" " * toy.width)]] * (layout.toy.height - toy.height)
    lasts = min(glass.lasts, turn, PRESS_SECONDS - since if pressed else math.inf)
    if device.game and (showing := device.game.ended_at + RESULT_SECONDS - view.now) > 0:
        lasts = min(lasts, showing)
    spots = (*face.hotspots, *_moved(glass.hotspots, toy.screen))
    return Frame(rows, lasts, [replace(spot, key=ON_THE_TOY + spot.key) for spot in spots])


def _keypad(device: Showing, view: View, pressed: str) -> Keypad:
    if device.hop:
        (key, label), *others = commentary.keys(device.hop, view).items()
        rows = [{key: label}, dict(others)]
    elif device.playing:
        rows = [{"left": tr("left"), "right": tr("right")}, {"escape": tr("stop")}]
    elif view.status.state == "departed":
        rows = [{offer.key: offer.label} for offer in device.offers(view)]
    else:
        labels = [(key, tr(care.short)) for key, care in CARE_KEYS.items()]
        rows = [dict(labels[:4]), dict(labels[4:])]
    urgent = view.need.key if view.need else ""
    upper, lower = (
        tuple(Button(key, label, key == urgent, key == pressed) for key, label in row.items())
        for row in rows
    )
    return upper, lower


def _speech(view: View, alone: bool) -> str:
    """Without a panel, what must be read takes the bubble."""
    said = view.speech.said if view.speech else ""
    return (view.notice or said) if alone else said


def _caption(device: Showing, view: View, alone: bool) -> Row:
    game = device.game
    if game and (device.playing or view.now - game.ended_at < RESULT_SECONDS):
        return scoreboard.caption(game)
    if (doing := captions.caption(view)) and doing != [view.theme.caption("doze")]:
        return doing
    if view.need:
        return panel.call(view)
    if alone and view.status.state != "departed" and (offers := device.offers(view)):
        return offers[0].row()
    return doing if view.status.state == "awake" else [Span(view.names.state, "dim")]


def _sheet(device: Showing, sheet: Sheet, view: View, display: Display) -> Frame:
    room = replace(device.room(sheet), palette=display.palette)
    return framed(sheet.page(view, room), room, device.position, PLASTICS[view.settings.shell][1])


def _cramped(view: View, window: Box) -> Frame:
    """Too small for the toy. The keys still work."""
    said = view.notice or view.status.warning or (view.speech.said if view.speech else "")
    texts = [*(span.text for span in panel.call(view)), said, tr("A larger window shows the toy.")]
    words = _words(filter(None, texts), window)
    return Frame([*header(view, window.width).rows, *words.rows])


def _words(texts: Iterable[str], window: Box) -> Frame:
    lines = [line for text in texts for line in wrap(clean(text), window.width)]
    return Frame([fit([Span(line)], window.width, centre=True) for line in lines])


def _placed(frame: Frame, box: Box) -> Frame:
    """The frame in the middle of the box, cut to fit it."""
    rows = [fit(row, min(box.width, width(row))) for row in frame.rows[: box.height]]
    across = width(rows[0])
    middle = Box((box.width - across) // 2, (box.height - len(rows)) // 2, across, len(rows))
    return _composed(box, [(middle, replace(frame, rows=rows))])


def _composed(window: Box, parts: Sequence[tuple[Box, Frame]]) -> Frame:
    """The parts, given from left to right, with spaces all around them."""
    rows = []
    for y in range(window.height):
        row, x = Row(), 0
        for box, frame in parts:
            if 0 <= y - box.y < len(frame.rows):
                row += (Span(" " * (box.x - x)), *frame.rows[y - box.y])
                x = box.x + box.width
        rows.append([*row, Span(" " * (window.width - x))])
    hotspots = [spot for box, frame in parts for spot in _moved(frame.hotspots, box)]
    return Frame(rows, min(frame.lasts for _, frame in parts), hotspots)


def _moved(hotspots: Sequence[Hotspot], box: Box) -> list[Hotspot]:
    return [Hotspot(s.key, s.x + box.x, s.y + box.y, s.width, s.height) for s in hotspots]
