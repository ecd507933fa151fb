"""The status line: project and branch, the pet, then context and coach."""

from tama.band import pieces
from tama.band.hud import alarm, compact_advice
from tama.band.squeeze import DOT, SPACE, Piece, squeeze
from tama.text.spans import Row, Span, clip
from tama.text.words import tr
from tama.view.captions import summons
from tama.view.director import NUDGES
from tama.view.model import View

DIVIDER = Span("  |  ", "dim")
PROPS = {
    "think": "💭",
    "read": "📖",
    "search": "🔍",
    "edit": "📝",
    "shell": "💻",
    "web": "🌐",
    "wave": "👋",
    "fail": "💦",
    "test_pass": "✅",
    "test_fail": "❌",
    "commit": "🎉",
    "push": "🚀",
    "cheer": "✨",
    "hatch": "✨",
    "grow": "✨",
    "eat": "🍔",
    "snack": "🍬",
    "medicine": "💊",
    "clean": "🧹",
    "sport_run": "🏃",
    "sport_cycle": "🚴",
    "sport_swim": "🏊",
    "sport_other": "💪",
    "sleep": "💤",
    "vacation": "🌴",
}
"""What it holds for each act. Each is one code point, and two cells wide in every terminal."""


def status_row(view: View, place: tuple[str, str], columns: int, unicode: bool = True) -> Row:
    """`place` is the project and the branch; either may be empty."""
    quiet = view.settings.presence == "quiet"
    groups = [
        (SPACE, [] if quiet else _place(*place)),
        (SPACE, _pet(view, unicode) + ([] if quiet else _wellbeing(view))),
        (SPACE, [pieces.warning(view, 2, 76, 100)]),
        (DOT, [] if quiet else _work(view)),
        (SPACE, _words(view)),
    ]
    return squeeze(groups, columns, DIVIDER)


def _place(project: str, branch: str) -> list[Piece]:
    names = ((Span(project, "info"), 32), (Span(branch, "dim"), 34))
    return [{14: clip([name], 40), rank: clip([name], 16)} for name, rank in names if name.text]


def _pet(view: View, unicode: bool) -> list[Piece]:
    avatar = PROPS.get(view.scene.act, "") + view.names.emoji if unicode else pieces.face(view)
    return [
        {78: [Span(avatar)]},
        pieces.name(view, 36, 60),
        {58: pieces.badge(view) if view.status.state in ("vacation", "departed") else []},
        pieces.need(view, False, 70, 80),
        {75: [Span("· ", "dim"), *summons(view)] if view.callers else []},
    ]


def _wellbeing(view: View) -> list[Piece]:
    away = view.status.state in ("vacation", "departed")
    if view.need or view.status.warning or away or view.callers:
        return []
    minis, food = sum(not mini.left for mini in view.scene.minis), pieces.hearts(view, "food")
    return [
        {20: [Span(view.names.mood, "dim")] if food else pieces.next_step(view, keys=False)},
        {30: [Span(f"✦{minis}", "magic")] if minis else []},
        {40: [SPACE, *food] if food else []},
    ]


def _work(view: View) -> list[Piece]:
    left = pieces.gauges(view).get("context")
    context: Piece = {}
    if left is not None:
        used = Span(tr("ctx {used}%", used=100 - left), alarm("context", left) or "dim")
        context = {50: [used, *compact_advice(pieces.gauges(view))]}
    screen_time = pieces.screen_time(view, 8)
    return [context, *pieces.coach(view, 44), pieces.vitality(view, 4, 6), *screen_time]


def _words(view: View) -> list[Piece]:
    """Quips are for `lively`, but a nudge to go outside is also for `focus`."""
    presence = view.settings.presence
    nudge = view.speech is not None and view.speech.occasion in NUDGES and presence != "quiet"
    quip = pieces.speech(view) if nudge or presence == "lively" else []
    return [{56: clip(pieces.notice(view), 60)}, {52 if nudge else 22: quip}]
