"""Context and quota. Context is a session's own, but one account's sessions share its quota."""

from __future__ import annotations

from tama.agents.record import Record

QUOTAS = ("five_hour", "seven_day")
SAME_WINDOW = 300
"""Seconds by which two reports of one window's end may differ."""


def report(record: Record, told: dict[str, int], others: list[Record]) -> None:
    """Within a window use only grows, so the fullest figure is the latest, whoever has it.

    A session repeats the last figure that it was given, however long ago that was. One whose
    window ends at another time is on another account.
    """
    known, record.gauges = record.gauges, dict(told)
    for quota in QUOTAS:
        resets = f"{quota}_resets"
        if not (end := told.get(resets)):
            continue
        same = [
            gauges
            for gauges in (known, record.gauges, *(other.gauges for other in others))
            if abs(gauges.get(resets, 0) - end) <= SAME_WINDOW
        ]
        left = min(gauges.get(quota, 100) for gauges in same)
        for gauges in same:
            gauges[quota] = left


def are_news(record: Record, told: dict[str, int]) -> bool:
    known = record.gauges
    return known.keys() != told.keys() or any(
        figure < known[key] if key in QUOTAS and f"{key}_resets" in told else figure != known[key]
        for key, figure in told.items()
    )


def current(gauges: dict[str, int], now: float) -> dict[str, int]:
    """A limit that has been reset since it was reported is no longer known."""
    return {
        key: value
        for key, value in gauges.items()
        if gauges.get(key.removesuffix("_resets") + "_resets", now + 1) > now
    }
