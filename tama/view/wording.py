"""The words for states, needs and amounts of time that several surfaces share."""

from typing import NamedTuple

from tama.sim.state import MINUTES_A_DAY
from tama.text.words import later, tr

TIER_COLOURS = {"thriving": "good", "healthy": "info", "wilting": "warning", "dormant": "dim"}
WORDS = {
    "common": later("common"),
    "uncommon": later("uncommon"),
    "rare": later("rare"),
    "epic": later("epic"),
    "legendary": later("legendary"),
    "earnest": later("earnest"),
    "sarcastic": later("sarcastic"),
    "chill": later("chill"),
    "awake": later("awake"),
    "napping": later("napping"),
    "tucked": later("tucked in"),
    "vacation": later("on vacation"),
    "departed": later("in the cloud"),
    "sick": later("sick"),
    "hungry": later("hungry"),
    "bored": later("bored"),
    "bugs": later("buggy"),
    "tantrum": later("in a tantrum"),
    "sleepy": later("sleepy"),
    "worried": later("worried"),
    "excited": later("excited"),
    "focused": later("focused"),
    "happy": later("happy"),
    "thriving": later("thriving"),
    "healthy": later("healthy"),
    "wilting": later("wilting"),
    "dormant": later("dormant"),
    "run": later("run"),
    "cycle": later("cycle"),
    "swim": later("swim"),
    "walk": later("walk"),
    "hike": later("hike"),
    "row": later("row"),
    "strength": later("strength"),
    "yoga": later("yoga"),
    "other": later("other"),
    "debug": later("Debug"),
    "patience": later("Patience"),
    "chaos": later("Chaos"),
    "wisdom": later("Wisdom"),
    "snark": later("Snark"),
}


class CareKey(NamedTuple):
    command: str
    """Also the kind of its event."""
    label: str
    short: str
    """For a button."""
    help: str
    answers: str = ""
    """The call that it ends."""


CARE_KEYS = {
    "f": CareKey("feed", later("feed"), later("feed"), later("feed it a meal"), "hungry"),
    "s": CareKey("snack", later("snack"), later("snack"), later("give it a sweet")),
    "p": CareKey("play", later("play"), later("play"), later("play left or right"), "bored"),
    "c": CareKey("clean", later("clean"), later("clean"), later("clean up its bugs"), "bugs"),
    "m": CareKey("medicine", later("medicine"), later("meds"), later("give it medicine"), "sick"),
    "l": CareKey("lights", later("lights"), later("light"), later("lights out, or on")),
    "d": CareKey("scold", later("scold"), later("scold"), later("scold a tantrum"), "tantrum"),
    "space": CareKey("pat", later("pat"), later("pat"), later("pat it")),
}
REMEDIES = {care.answers: (key, care.command) for key, care in CARE_KEYS.items() if care.answers}
"""The key and the command that answer each call."""

TIPS = {
    "gentle": (
        later("New: a gentle pet gets by when you are busy. To switch: tama mode gentle"),
        later("new: tama mode gentle"),
    ),
    "debt": (
        later("Debt counts long hours at the screen; breaks repay it. To hide it: tama nag off"),
        later("debt = long screen time; tama nag off"),
    ),
}
"""What is explained once, in full and in brief."""

KEEP_IN_VIEW = later(
    "To keep it in view, run tama dock for a split, or tama band in a spare terminal."
)


def word(name: str) -> str:
    return tr(WORDS.get(name, name))


def duration(minutes: int) -> str:
    """The two largest units, such as `42m`, `4h26m` or `3d4h`."""
    days, hours, rest = minutes // MINUTES_A_DAY, minutes // 60 % 24, minutes % 60
    if days:
        return tr("{d}d{h}h", d=days, h=hours) if hours else tr("{d}d", d=days)
    if hours:
        return tr("{h}h{m}m", h=hours, m=rest) if rest else tr("{h}h", h=hours)
    return tr("{m}m", m=rest)
