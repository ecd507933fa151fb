"""The status line: project and branch, the pet, then context and coach."""

from enum import auto

from tama.band import pieces
from tama.band.hud import alarm, compact_advice
from tama.band.squeeze import DOT, SPACE, Piece, Rank, squeeze
from tama.occasions import NUDGES, Act
from tama.signals import ACTIONS
from tama.text.spans import Row, Span, clip
from tama.text.words import tr
from tama.view.activity import BORROWS
from tama.view.captions import goings_on, summons
from tama.view.model import View

_AT_WORK = {*ACTIONS, "think", "run", "jump"}
_AWAY = ("vacation", "departed")
_RECALL = [Span("→ ", "dim"), Span("tama recall")]
FRESH_SECONDS = 60
"""For this long, a narrow line gives up the place and the hearts for what the pet has said."""
DIVIDER = Span("  |  ", "dim")
PROPS: dict[str, str] = {
    Act.THINK: "💭",
    Act.READ: "📄",
    Act.SEARCH: "🔍",
    Act.EDIT: "📝",
    Act.SHELL: "💻",
    Act.WEB: "🌐",
    Act.WAVE: "👋",
    Act.FAIL: "💦",
    Act.TEST_PASS: "✅",
    Act.TEST_FAIL: "❌",
    Act.COMMIT: "🎉",
    Act.PUSH: "🚀",
    Act.CHEER: "✨",
    Act.HATCH: "✨",
    Act.GROW: "✨",
    Act.EAT: "🍔",
    Act.SNACK: "🍬",
    Act.MEDICINE: "💊",
    Act.CLEAN: "🧹",
    Act.SPORT_RUN: "🏃",
    Act.SPORT_CYCLE: "🚴",
    Act.SPORT_SWIM: "🏊",
    Act.SPORT_OTHER: "💪",
    Act.SLEEP: "💤",
    Act.VACATION: "🌴",
    "trip": "🎒",
}
"""What it holds for each act. Each is one code point, two cells wide in every terminal, and
no path's mark."""


class Kept(Rank):
    """When the line is short of room, what stands first here goes first."""

    WHOLE_WARNING = auto()
    VITALITY_DETAIL = auto()
    VITALITY = auto()
    SCREEN_TIME = auto()
    WHOLE_PLACE = auto()
    WHOLE_TIP = auto()
    MOOD = auto()
    HONOURS = auto()
    QUIP = auto()
    MINIS = auto()
    PROJECT = auto()
    BRANCH = auto()
    WHOLE_NAME = auto()
    HEARTS = auto()
    FRESH_QUIP = auto()
    COACH = auto()
    CONTEXT = auto()
    NUDGE = auto()
    TIP = auto()
    NOTICE = auto()
    STATE = auto()
    NAME = auto()
    REMEDY = auto()
    SUMMONS = auto()
    BRIEF_WARNING = auto()
    AVATAR = auto()
    NEED = auto()
    WARNING = auto()


def status_row(view: View, place: tuple[str, str], columns: int, unicode: bool = True) -> Row:
    """`place` is the project and the branch; either may be empty."""
    quiet = view.settings.presence == "quiet"
    groups = [
        (SPACE, [] if quiet else _place(*place)),
        (SPACE, _pet(view, unicode) + ([] if quiet else _wellbeing(view))),
        (SPACE, [pieces.warning(view, Kept.WHOLE_WARNING, Kept.BRIEF_WARNING, Kept.WARNING)]),
        (DOT, [] if quiet else _work(view)),
        (SPACE, _words(view)),
    ]
    return squeeze(groups, columns, DIVIDER)


def holds_a_tool(view: View) -> bool:
    """A line is redrawn too seldom to follow each call, so it shows the latest one's prop."""
    return is_at_work(view) and view.scene.act in _AT_WORK


def is_at_work(view: View) -> bool:
    return view.focus is not None and view.focus.act in _AT_WORK


def avatar_of(view: View) -> str:
    if view.focus and holds_a_tool(view):
        return tool_prop(view.focus.tool) + view.names.emoji
    return PROPS.get("trip" if view.scene.away else view.scene.act, "") + view.names.emoji


def tool_prop(tool: str) -> str:
    return PROPS[BORROWS.get(tool, tool) or "think"]


def petless_row(view: View, place: tuple[str, str], columns: int = 60) -> Row:
    """For below a band, which has the rest."""
    groups = [(SPACE, _place(*place)), (DOT, _work(view)[:1])]
    return [] if view.settings.presence == "quiet" else squeeze(groups, columns, DIVIDER)


def _place(project: str, branch: str) -> list[Piece]:
    names = ((Span(project, "info"), Kept.PROJECT), (Span(branch, "dim"), Kept.BRANCH))
    return [
        {Kept.WHOLE_PLACE: clip([name], 40), rank: clip([name], 16)}
        for name, rank in names
        if name.text
    ]


def _pet(view: View, unicode: bool) -> list[Piece]:
    avatar = avatar_of(view) if unicode else pieces.face(view)
    honoured = (view.status.path or view.status.prestige) and view.settings.presence != "quiet"
    return [
        {Kept.AVATAR: [Span(avatar)]},
        pieces.name(view, Kept.WHOLE_NAME, Kept.NAME),
        {Kept.HONOURS: [Span(view.names.level, "magic")] if honoured else []},
        {Kept.STATE: pieces.badge(view) if view.status.state in _AWAY else []},
        {Kept.REMEDY: _RECALL if view.status.state == "departed" else []},
        pieces.need(view, False, Kept.REMEDY, Kept.NEED),
        {Kept.SUMMONS: [Span("· ", "dim"), *summons(view)] if view.callers else []},
    ]


def _wellbeing(view: View) -> list[Piece]:
    away = view.status.state in _AWAY
    if view.need or view.status.warning or away or view.callers:
        return []
    minis, food = sum(not mini.left for mini in view.scene.minis), pieces.hearts(view, "food")
    mood = [Span(view.names.mood, "dim")] if food else pieces.next_step(view, keys=False)
    return [
        {Kept.MOOD: goings_on(view) if view.scene.away or view.status.visitor else mood},
        {Kept.MINIS: [Span(tr("minis {n}", n=minis), "magic")] if minis else []},
        {Kept.HEARTS: [SPACE, *food] if food else []},
    ]


def _work(view: View) -> list[Piece]:
    left = pieces.gauges(view).get("context")
    context: Piece = {}
    if left is not None:
        used = Span(tr("ctx {used}%", used=100 - left), alarm("context", left) or "dim")
        context = {Kept.CONTEXT: [used, *compact_advice(pieces.gauges(view))]}
    return [
        context,
        *pieces.coach(view, Kept.COACH),
        pieces.vitality(view, Kept.VITALITY_DETAIL, Kept.VITALITY),
        *pieces.screen_time(view, Kept.SCREEN_TIME),
    ]


def _words(view: View) -> list[Piece]:
    return [
        {Kept.NOTICE: clip(pieces.notice(view), 60)},
        pieces.tip(view, Kept.WHOLE_TIP, Kept.TIP) or _quip(view),
    ]


def _quip(view: View) -> Piece:
    """Its answers to the keeper have been read elsewhere, so only `lively` repeats them."""
    presence, speech = view.settings.presence, view.speech
    if presence == "quiet":
        return {}
    if speech and speech.occasion in NUDGES:
        return {Kept.NUDGE: pieces.quote(speech)}
    if speech and presence == "lively":
        return {Kept.QUIP: pieces.quote(speech)}
    if not (remark := view.last_word):
        return {}
    quote, fresh = pieces.quote(remark), view.now - remark.at < FRESH_SECONDS
    origin = [Span(tr("back from {place}", place=remark.thing), "dim"), SPACE] * bool(remark.thing)
    return {Kept.WHOLE_PLACE: [*origin, *quote], Kept.FRESH_QUIP if fresh else Kept.QUIP: quote}
