"""Which records still stand, after the keeper's removals and their sources' corrections."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from tama.base.days import day_of
from tama.fitness.effort import Effort, Timeline, crowds
from tama.fitness.workout import MANUAL

_FROM_ANY_DEVICE = ("fit", "tcx", "gpx")
"""Two of these that overlap may come from a watch and a bike computer, and both be right."""


class Standing(Struct, frozen=True):
    """The last word on a record. Both are times in milliseconds, and 0 if nothing was said.

    The sign says yes or no, and the later time wins, so saves can be merged in any order.
    """

    removed: int = 0
    """When the keeper removed it. Negative: when they brought it back."""
    listed: int = 0
    """When its source last had it. Negative: when its source was seen to have it no longer."""


def outdated(efforts: list[Effort], standings: Mapping[str, Standing]) -> dict[str, Effort]:
    """For each record that its source has since cropped or retyped, the newest version."""
    by_source = defaultdict[str, list[Effort]](list)
    for effort in efforts:
        if effort.record.source != MANUAL:
            by_source[effort.record.source].append(effort)
    found = {}
    for versions in by_source.values():
        timeline, exact = Timeline(), dict[object, list[Effort]]()
        touching = {effort.id for crowd in crowds(versions) for effort in crowd}
        rivals = (each for each in versions if each.id in touching or each.record.timeless)
        for effort in sorted(rivals, key=lambda each: -standings[each.id].listed):
            record = effort.record
            if record.timeless or record.source in _FROM_ANY_DEVICE:
                key = (day_of(effort.start), record.sport) if record.timeless else record.start
                newer = [*exact.setdefault(key, [])]
                exact[key].append(effort)
            else:
                newer = list(timeline.overlapping(effort))
                timeline.offer(effort)
            listed = max(standings[effort.id].listed, -1)
            later = [each for each in newer if standings[each.id].listed > listed]
            if later and all(_differs(each, effort) for each in later):
                found[effort.id] = later[0]
    return found


def _differs(new: Effort, old: Effort) -> bool:
    """Whether the source has really edited the workout: another sport, or a clearly new length."""
    # In a CSV of Garmin's without heart rates, 1.0.0 took the cadence for one.
    was_cadence = old.record.source == "garmin" and old.record.zoneless and old.record.heart_rate
    if was_cadence and not new.record.heart_rate:
        return True
    return new.sport not in (old.sport, "other") or not new.is_as_long(old, 90)


def still_standing(
    efforts: list[Effort], standings: Mapping[str, Standing], newest: Mapping[str, Effort]
) -> Iterator[Effort]:
    """A removed workout stays away when another source brings it, but not once it is corrected.

    Typed workouts are exempt: removing one hides no other, and no removal hides one.
    """
    gone = Timeline()
    for effort in efforts:
        record, is_removed = effort.record, standings[effort.id].removed > 0
        if is_removed and record.source != MANUAL and not record.timeless:
            gone.offer(effort)
    for effort in efforts:
        standing = standings[effort.id]
        if standing.removed > 0 or standing.listed < 0 or effort.id in newest:
            continue
        can_hide = gone.efforts and effort.record.source != MANUAL and not effort.record.timeless
        if not can_hide or not any(
            effort.resembles(each) and newest.get(each.id) is not effort
            for each in gone.overlapping(effort)
        ):
            yield effort
