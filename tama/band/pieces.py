"""The small things that the strip, the one line and the status line all say."""

from tama.band.squeeze import SPACE, Piece
from tama.occasions import Act
from tama.text.spans import Row, Span, clip, join, meter
from tama.text.words import tr
from tama.view.activity import URGENCY, Agent
from tama.view.captions import readout, state_of
from tama.view.model import Remark, View
from tama.view.wording import TIER_COLOURS, TIPS, duration, word

SHORT_NAME = 10
LONGEST_TITLE = 20
_EYES = {"happy": "^^", "asleep": "--", "dizzy": "xx", "droopy": "==", "angry": "><"}
_FACE_OF = {
    **dict.fromkeys((Act.DOZE, Act.SLEEP, Act.GONE), "asleep"),
    **dict.fromkeys((Act.FAIL, Act.TEST_FAIL, Act.SICK), "dizzy"),
    **dict.fromkeys((Act.TANTRUM, Act.REFUSE, Act.SCOLD), "angry"),
    **dict.fromkeys((Act.CHEER, Act.TEST_PASS, Act.COMMIT, Act.PUSH, Act.HATCH, Act.GROW), "happy"),
    **dict.fromkeys((Act.EAT, Act.SNACK, Act.PAT, Act.CLEAN, Act.JUMP, Act.VACATION), "happy"),
}


def expression(view: View) -> str:
    usual = "droopy" if view.need or view.scene.look.tier in ("wilting", "dormant") else "open"
    return view.scene.face or _FACE_OF.get(view.scene.act, usual)


def face(view: View) -> str:
    """Its species' five characters, with the eyes of the moment."""
    if view.status.stage == "egg":
        return "( ~ )"
    text = view.names.face
    for eye in _EYES.get(expression(view), ""):
        text = text.replace("•", eye, 1)
    return text[:-1] + ";" if expression(view) == "sweating" else text


def name(view: View, long: int, short: int) -> Piece:
    whole = [Span(view.status.name, bold=True)]
    return {long: whole, short: clip(whole, SHORT_NAME)}


def hearts(view: View, which: str) -> Row:
    """Four hearts of `food` or `fun`. An egg has no meters yet, and a departed pet no longer."""
    if view.status.stage == "egg" or view.status.state == "departed":
        return []
    return meter(getattr(view.status, which), 100, 4, which, "♥♡")


def meters(view: View, named: int, bare: int) -> Piece:
    food, fun = hearts(view, "food"), hearts(view, "fun")
    if not food:
        return {}
    labels = Span(tr("food") + " ", "dim"), Span("  " + tr("fun") + " ", "dim")
    return {named: [labels[0], *food, labels[1], *fun], bare: [*food, Span(" "), *fun]}


def speech(view: View) -> Row:
    return quote(view.speech)


def quote(remark: Remark | None) -> Row:
    return [Span(tr("“{quip}”", quip=remark.said))] if remark else []


def need(view: View, keys: bool, long: int, short: int) -> Piece:
    """The call for care and its remedy: a key where keys work, else the command."""
    if not view.need:
        return {}
    call = Span(f"! {view.need.word}", "bad", bold=True)
    if keys:
        remedy = Span(tr("press {key}", key=view.need.key), bold=True)
    else:
        remedy = Span(f"tama {view.need.command}")
    return {long: [call, Span(" → ", "dim"), remedy], short: [call]}


def warning(view: View, whole: int, brief: int, least: int) -> Piece:
    """That it may leave. The least of its wordings must outrank everything beside it."""
    if not view.status.warning:
        return {}
    wordings = {
        whole: view.status.warning,
        brief: tr("may leave: tama vacation on, tama mode gentle"),
        brief + 1: tr("may leave: tama vacation on"),
        least: tr("may leave"),
    }
    return {rank: [Span(f"! {text}", "bad", bold=True)] for rank, text in wordings.items()}


def guess(view: View) -> Row:
    """The game's question, and how its rounds have gone."""
    rounds = [Span("✓", "good") if won else Span("✗", "bad") for won in view.game]
    return join([[Span(tr("← or →?"), "accent", bold=True)], rounds], SPACE)


def notice(view: View) -> Row:
    return [Span(f"! {view.notice}", "warning")] if view.notice else []


def tip(view: View, whole: int, brief: int) -> Piece:
    if not view.tip:
        return {}
    wordings = zip((whole, brief), TIPS[view.tip], strict=True)
    return {rank: [Span(tr(text), "info")] for rank, text in wordings}


def badge(view: View) -> Row:
    """Any state but awake, in a word."""
    if view.status.state == "awake":
        return []
    return [Span(view.names.state, "info" if view.status.state == "vacation" else "dim")]


def next_step(view: View, keys: bool) -> Row:
    """What to do about an egg, or about a pet that has left."""
    if view.status.state == "departed":
        return [Span(tr("tama recall {name}, or tama new", name=view.status.name), "dim")]
    if view.status.stage == "egg" and view.status.state == "awake":
        hint = tr("hatching soon; space pats it") if keys else tr("hatching soon")
        return [Span(hint, "dim")]
    return []


def gauges(view: View) -> dict[str, int]:
    return view.focus.gauges if view.focus and view.settings.hud else {}


def coach(view: View, rank: int) -> list[Piece]:
    """The coach's signals. They come most urgent first, and so go last first."""
    return [{rank - index: [Span(signal, "warning")]} for index, signal in enumerate(view.coach)]


def vitality(view: View, long: int, short: int) -> Piece:
    """The battery, and a fresh workout or the age of old data. Nothing without fitness data."""
    fitness, training = view.status.fitness, view.training
    if not fitness or not training:
        return {}
    if fitness.vitality is None or not fitness.tier:
        return {short: [Span(tr("no data"), "dim")]}
    colour = TIER_COLOURS[fitness.tier]
    battery = [*meter(fitness.vitality, 100, 4, colour, "▰▱"), Span(f" {fitness.vitality}", colour)]
    if training.fresh:
        detail = readout(training.fresh)
    elif training.aged:
        detail = tr("({time} old)", time=duration(training.data_age // 3600 * 60))
    else:
        detail = word(fitness.tier)
    return {long: [*battery, Span(f" {detail}", "dim")], short: battery}


def screen_time(view: View, rank: int) -> list[Piece]:
    """The session's length, its debt and the snooze badge, at `rank` and just above it."""
    screen = view.status.screen
    texts = (
        screen.session_minutes and duration(screen.session_minutes),
        view.debt and tr("debt {debt}", debt=view.debt),
        view.snooze_minutes and tr("snoozed {time}", time=duration(view.snooze_minutes)),
    )
    return [{rank + index: [Span(text, "dim")]} for index, text in enumerate(texts) if text]


def stats(view: View) -> list[Piece]:
    """How far it is from its next stage, and where to read the rest."""
    status, way = view.status, view.progress
    age, calls = view.names.age, str(status.work.calls)
    if way and way.calls_needed:
        age, calls = f"{age}/{duration(way.minutes_needed)}", f"{calls}/{way.calls_needed}"
    facts = {
        tr("age"): age,
        tr("calls"): calls,
        tr("mistakes"): str(status.mistakes),
        tr("weight"): tr("{n} g", n=status.weight),
        tr("more:"): "tama stats",
    }
    rows = ([Span(f"{label} ", "dim"), Span(value)] for label, value in facts.items())
    return [{-index: row} for index, row in enumerate(rows)]


def chips(view: View, keys: bool) -> list[Piece]:
    """One for each agent, when there are several. Those that wait come first and go last."""
    agents = [*view.callers, *(agent for agent in view.agents if agent.heard and not agent.calling)]
    if len(agents) < 2:
        return []
    pieces = [_chip(view, agent, 100 - index) for index, agent in enumerate(agents)]
    if keys and agents[0].state in URGENCY:
        pieces.insert(1, {1: [Span("g", "accent", bold=True), Span(" " + tr("go there"), "dim")]})
    return pieces


def clocks_tick_in(view: View) -> float:
    """Seconds until a time on a chip or in the HUD may read differently."""
    return 1 if any(agent.state == "waiting" for agent in view.callers) else 60 - view.now % 60


def _chip(view: View, agent: Agent, rank: int) -> Piece:
    who, (mark, state) = short_title(agent), state_of(agent)
    if agent.state == "waiting":
        seconds = int(view.now - agent.state_since)
        waited = duration(seconds // 60) if seconds >= 60 else tr("{s}s", s=seconds)
        text = tr("{project} waiting {time}", project=who, time=waited)
        return {rank: [Span(f"! {text}", "accent", bold=True)]}
    brief = [mark, Span(f" {who}")]
    return {0: [*brief, Span(f" {state.text}", state.fg if agent.calling else "dim")], rank: brief}


def short_title(agent: Agent) -> str:
    """Cut in the middle if need be, since its end is what tells it from its twin."""
    title = agent.title
    return title if len(title) <= LONGEST_TITLE else f"{title[:7]}…{title[8 - LONGEST_TITLE :]}"


def gauges_owner(view: View) -> str:
    """Whose context it is, where that could be in doubt."""
    return short_title(view.focus) if view.focus and len(view.agents) > 1 else ""
