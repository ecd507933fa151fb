"""The status line's one renderer: a request in, text out, and how long that text will hold."""

import os
from contextlib import suppress

from msgspec.structs import replace

from tama.app.ledger import Ledger
from tama.app.watcher import Watcher
from tama.art.scene import ONE_OFFS, seconds_of
from tama.band.line import in_words
from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.base.home import Home
from tama.hosts.host import home_for
from tama.settings import Settings
from tama.statusline import ahead
from tama.statusline.margins import margins
from tama.statusline.news import pass_on
from tama.statusline.request import Request
from tama.statusline.rows import holds_a_tool, status_row
from tama.store.locks import wait_for_hooks
from tama.store.sessions import wiped_since
from tama.text.ansi import Ink, Palette, ink_on_paper
from tama.text.ascii import to_ascii
from tama.text.safe import clean
from tama.text.spans import Row, plain
from tama.text.words import keep_to_ascii
from tama.view.captions import waving
from tama.view.director import NEXT_REMARK_AFTER
from tama.view.model import View
from tama.view.terminals import has_fonts, palette_of

USUAL_COLUMNS = 120
STRIP_ROWS = 6
POSE_SECONDS = 1
HOOK_PATIENCE = 1.0
CALLER_SECONDS = 5
"""An agent that needs the user may be killed, and nothing announces that."""


def answer(request: Request) -> bytes:
    """The slow path of `hooks/statusline.py`. It keeps its line for the fast path."""
    home = home_for(request.host, request.data, request.config)
    if home.is_purged():
        return b""
    ledger = Ledger(home)
    try:
        keep_to_ascii(not has_fonts(os.environ) and ledger.peek_settings().glyphs != "unicode")
        return render(ledger, request, "ansi", keep=bool(request.session)).encode()
    except Exception as error:
        told = isinstance(error, TamaError | OSError)
        return f"tama: {clean(str(error) if told else type(error).__name__)}\n".encode()


def render(ledger: Ledger, request: Request, form: str, *, keep: bool = False) -> str:
    """Record what the request says, and then draw.

    `form` is `ansi`, `plain`, `tmux`, or `words` for a screen reader.
    """
    wait_for_hooks(ledger.home, patience=HOOK_PATIENCE)
    pass_on(ledger, request)
    # The key is read before the save, so that a change in between makes the line stale.
    key, watcher = request.key(), Watcher(ledger)
    view = watcher.look(request.session or None)
    draw = _drawer(ledger.home, request, view.settings, form)
    line = draw(view)
    # While the agent waits, the next request is itself news.
    if keep and key[0] and not waving(view):
        with suppress(OSError):  # It only makes the next line slower.
            ledger.home.folder(ledger.home.sessions)
            kept = ahead.kept(request, key, _next_change(view, request), watcher, view, line, draw)
            if not wiped_since(ledger.home, request.at):
                write_whole(request.cache, kept, durable=False)
    return line


def _drawer(home: Home, request: Request, settings: Settings, form: str) -> ahead.Draw:
    environment = {**os.environ, "NO_COLOR": "1"} if form == "plain" else os.environ
    palette, columns = palette_of(environment, settings), _columns(request)
    named = settings.labels != "off" and not request.beside
    place = (clean(request.project), clean(request.branch)) if named else ("", "")

    def rows_of(view: View) -> list[Row]:
        if not settings.enabled:
            return []
        if form == "words" or settings.plain:
            speech = view.speech or (view.last_word if settings.presence != "quiet" else None)
            return [in_words(replace(view, speech=speech))]
        if form != "tmux" and _shows_band(settings, request):
            return _strip(home, view, columns, palette)
        return [status_row(view, place, columns, palette.unicode)]

    def draw(view: View) -> str:
        return "".join(f"{line}\n" for line in _written(rows_of(view), form, palette))

    return draw


def _shows_band(settings: Settings, request: Request) -> bool:
    """Qwen Code shows two rows at most."""
    return settings.statusline == "band" and not settings.plain and request.host != "qwen"


def _columns(request: Request) -> int:
    told = os.environ.get("COLUMNS", "")
    columns = min(int(told), 1000) if told.isdecimal() and int(told) else USUAL_COLUMNS
    return max(1, columns - margins(request.began)) if request.session else columns


def _strip(home: Home, view: View, columns: int, palette: Palette) -> list[Row]:
    from tama.art.stage import load_stage
    from tama.band.strip import Setup, band_rows

    stage = load_stage(home, view.theme)
    return band_rows(view, stage, (columns, STRIP_ROWS), palette, Setup("on"))


def _next_change(view: View, request: Request) -> float:
    """The simulation moves on the minute; what happens in between has a known end."""
    ends = [view.now - view.now % 60 + 60]
    # At work the one line keeps its prop between calls, however the pet's act goes on.
    steady = holds_a_tool(view) and not view.settings.plain and view.settings.glyphs != "ascii"
    ends += [agent.until for agent in view.agents if not (steady and agent.state == "working")]
    if _shows_band(view.settings, request):
        from tama.art.stage import DROWSY

        # A sleeping pet holds its pose, so that a session left open costs next to nothing.
        ends += [view.now + POSE_SECONDS] * (view.scene.act not in DROWSY)
    if view.scene.act in ONE_OFFS:
        ends.append(view.scene.since + seconds_of(view.scene.act))
    if view.callers:
        ends.append(view.now + CALLER_SECONDS)
    if view.speech:
        ends += [view.speech.at + NEXT_REMARK_AFTER, view.speech.at + view.settings.bubble]
    return min(end for end in ends if end > view.now)


def _written(rows: list[Row], form: str, palette: Palette) -> list[str]:
    if form == "ansi":
        # Claude Code strips a row's leading spaces unless it starts with a reset.
        start, ink = "\x1b[0m" if len(rows) > 1 else "", Ink(palette)
        return [start + ink.row(row).rstrip(" ") for row in rows]
    lines = [
        _for_tmux(row, palette) if form == "tmux" else _text(plain(row), palette) for row in rows
    ]
    return [line.rstrip(" ") for line in lines]


def _for_tmux(row: Row, palette: Palette) -> str:
    """In tmux's own markup, where a `#` that is meant as text is doubled."""
    parts = []
    for span in row:
        styles = ["bold"] * span.bold
        if span.fg and palette.colours:
            styles.append(f"fg={ink_on_paper(span.fg, palette, bold=span.bold)}")
        text = _text(span.text, palette).replace("#", "##")
        parts.append(f"#[{','.join(styles)}]{text}#[default]" if styles and text else text)
    return "".join(parts)


def _text(text: str, palette: Palette) -> str:
    return text if palette.unicode else to_ascii(text)
