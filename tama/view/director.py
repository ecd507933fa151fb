"""Of all that is going on, what the pet acts out and says at this moment."""

from msgspec.structs import replace

from tama.art.scene import CARING, CEREMONIES, seconds_of
from tama.occasions import ACT_OF, NUDGES, Act, Occasion
from tama.settings import Settings
from tama.view.activity import Agent
from tama.view.model import Remark, Status

SPORT_SECONDS = 20
STORY_SECONDS: dict[str, float] = {Occasion.HOME: 6, Occasion.LONG_ABSENCE: 15}
"""A story needs longer than other remarks before the next one takes its turn."""
NEXT_REMARK_AFTER = 3.0
"""Several things can happen in one second. Each gets this long before the next."""
_SPORTS = {"run": Act.SPORT_RUN, "cycle": Act.SPORT_CYCLE, "swim": Act.SPORT_SWIM}


def act_of(remark: Remark) -> tuple[Act | None, float]:
    """The remark's animation, if it has one, and how long that lasts."""
    if remark.occasion == Occasion.WORKOUT:
        return _SPORTS.get(remark.thing, Act.SPORT_OTHER), SPORT_SECONDS
    if remark.occasion in (Occasion.ROUND_WON, Occasion.ROUND_LOST):
        return Act(f"look_{remark.thing}"), 1.2
    act = ACT_OF.get(remark.occasion)
    return act, seconds_of(act) if act else 0


def scheduled(remarks: list[Remark], now: float) -> list[Remark]:
    """The remarks that have begun by now, each at the time that its turn came.

    A later event interrupts what is queued, so that keys answer at once; a ceremony starts
    at once and plays out.
    """
    queue: list[Remark] = []
    previous = free = ceremony_ends = 0.0
    for remark in remarks:
        act, seconds = act_of(remark)
        queued = remark.at == previous and act not in CEREMONIES
        start = max(remark.at, ceremony_ends, free if queued else 0)
        queue = [*(earlier for earlier in queue if earlier.at < start), replace(remark, at=start)]
        previous, free = (
            remark.at,
            start + STORY_SECONDS.get(remark.occasion, seconds or NEXT_REMARK_AFTER),
        )
        if act in CEREMONIES:
            ceremony_ends = free
    return [remark for remark in queue if remark.at <= now]


def speech(begun: list[Remark], now: float, bubble: int, nudge_seconds: int) -> Remark | None:
    """The latest remark while it lasts. A nudge lasts longer, and comes back after small talk."""
    for remark in reversed(begun):
        lasts = nudge_seconds if remark.occasion in NUDGES else bubble
        if remark.said and now - remark.at < lasts:
            return remark
    return None


def choose_act(
    status: Status, begun: list[Remark], focus: Agent | None, now: float, dozing: bool
) -> tuple[Act, float, Remark | None]:
    """The act, when it began, and the remark that it belongs to."""
    waving, resting_since = focus is not None and focus.act == Act.WAVE, focus.heard if focus else 0
    for remark in reversed(begun):
        act, seconds = act_of(remark)
        if act and now - remark.at < seconds and (not waving or act in CARING or act in CEREMONIES):
            return act, remark.at, remark
        if act:
            resting_since = max(resting_since, remark.at + seconds)
            break
    if status.state == "departed":
        return Act.GONE, 0, None
    if focus and focus.act != Act.IDLE and (waving or status.state != "tucked"):
        return focus.act, focus.since, None
    return _resting(status, dozing), resting_since, None


def face_of(act: str, focus: Agent | None) -> str:
    """While it has nothing better to show, its face follows what the agent has left."""
    left = focus.gauges if focus and act in (Act.IDLE, Act.THINK) else {}
    if (context := left.get("context", 100)) <= 50:
        return "dizzy" if context <= 25 else "sweating"
    return "droopy" if min(left.get("five_hour", 100), left.get("seven_day", 100)) < 20 else ""


def pace_of(settings: Settings) -> int:
    return {"slow": 60, "normal": 100, "fast": 160}[settings.speed] if settings.motion else 0


def _resting(status: Status, dozing: bool) -> Act:
    if status.state != "awake":
        return Act.VACATION if status.state == "vacation" else Act.SLEEP
    if status.need in ("sick", "tantrum"):
        return Act(status.need)
    return Act.DOZE if dozing and not status.need and status.stage != "egg" else Act.IDLE
