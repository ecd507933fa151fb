"""The one order in which every machine folds the same events."""

from collections.abc import Iterable

from msgspec.structs import replace

from tama.sim.events import Event, LeapUndone


def in_order(events: Iterable[Event]) -> list[Event]:
    """By time, origin and number, after each undone leap of a clock has been taken out."""
    dated: list[Event] = []
    following: dict[str, tuple[int, list[LeapUndone]]] = {}
    for event in sorted(events, key=lambda event: event.number, reverse=True):
        latest, leaps = following.get(event.origin, (event.at, []))
        at = event.at
        for leap in reversed(leaps):
            at -= leap.seconds if at > leap.at else 0
        # Whatever the times say, an origin's events stay in the order of their numbers.
        at = min(at, latest)
        following[event.origin] = at, [*leaps, event] if isinstance(event, LeapUndone) else leaps
        dated.append(event if at == event.at else replace(event, at=at))
    return sorted(dated, key=lambda event: (event.at, event.origin, event.number))
