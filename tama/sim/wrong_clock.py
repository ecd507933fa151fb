"""What to do when the system's clock goes back. No other rule needs to know about it.

If it had leapt ahead, the events since the leap are given their right times and folded again,
which undoes whatever the wrong date did. Otherwise every date in the world moves back with the
clock, and forward again if the clock returns.
"""

from collections.abc import Sequence
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from tama.sim.events import Event, LeapUndone, SetBack
from tama.sim.rules import TimeRules
from tama.sim.state import HOUR, World, local_day


def correction(checkpoint: World, past: Sequence[Event], now: Event) -> LeapUndone | SetBack:
    """The event that explains why `now` is behind the `past`, the events since the checkpoint."""
    before = max((event.at for event in past if event.at <= now.at), default=checkpoint.at)
    ahead = [event for event in past if event.at > now.at]
    ours = [event.at for event in ahead if event.origin == now.origin]
    # A leap leaves a gap in the events that is at least as long as the way back.
    if 0 < before <= now.at and 0 < len(ours) == len(ahead):
        seconds = ours[-1] - now.at
        if ours[0] - before >= seconds:
            return LeapUndone(seconds, at=now.at, offset=now.offset)
    return SetBack(at=now.at, offset=now.offset)


def follow(world: World, event: Event, rules: TimeRules) -> World:
    """The world on the event's calendar."""
    seconds, days = world.behind
    if isinstance(event, SetBack):
        back = world.at - event.at, world.day - local_day(event.at, event.offset)
        return replace(moved(world, -back[0], -back[1]), behind=(seconds + back[0], days + back[1]))
    slack = rules.wrong_clock_hours * HOUR
    if event.at - world.at > max(slack, seconds - slack):
        return replace(moved(world, seconds, days), behind=(0, 0))
    return world


def moved(world: World, seconds: int, days: int) -> World:
    """With every `Instant` and `Day` in it that much later."""
    shifted: World = _moved(world, World, {"instant": seconds, "day": days})
    return shifted


def _moved(value: Any, kind: Any, by: dict[str, int]) -> Any:
    inner = get_args(kind)
    if get_origin(kind) is Annotated:
        return value + by[inner[1]] if value and inner[1] in ("instant", "day") else value
    if isinstance(value, Struct):
        kinds = get_type_hints(type(value), include_extras=True)
        return replace(value, **{key: _moved(getattr(value, key), kinds[key], by) for key in kinds})
    if isinstance(value, dict):
        return {key: _moved(item, inner[1], by) for key, item in value.items()}
    if isinstance(value, list):
        return [_moved(item, inner[0], by) for item in value]
    if isinstance(value, tuple):
        return tuple(_moved(item, each, by) for item, each in zip(value, inner, strict=True))
    return value
