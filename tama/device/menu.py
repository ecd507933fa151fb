"""The menu: the collections, vacation, screen time and the settings that belong to the toy."""

from tama import settings
from tama.app import when
from tama.content.theme import Theme
from tama.device.sheet import Option, Outcome, Page, Sheet, Space
from tama.live.effects import Browse, Configure, RecordEvent
from tama.pages.blocks import Note
from tama.sim import events
from tama.text.words import later, tr
from tama.view.model import View
from tama.view.wording import duration

_SETTINGS = {
    "m": ("mode", later("Mode")),
    "n": ("nag", later("Nudges")),
    "c": ("shell", later("Shell colour")),
    "s": ("sound", later("Sound")),
}
_COLLECTIONS = {
    "r": ("room", later("Room")),
    "p": ("postcards", later("Postcards")),
    "d": ("wardrobe", later("Wardrobe")),
    "b": ("album", later("Album")),
    "t": ("recap", later("Recap")),
}
COLLECTIONS = [name for name, _ in _COLLECTIONS.values()]
_VALUES = (
    *(later("on"), later("off"), later("classic"), later("gentle"), later("normal")),
    *(later("persistent"), later("coral"), later("mint"), later("grape"), later("sky")),
    *(later("banana"), later("ink")),
)
"""What those settings can be, marked for translators."""
_SNOOZES = {"1": 30, "2": 60, "3": 120}
_OUTINGS = {"1": 10, "2": 20, "3": 30, "4": 60, "5": 120}


def browse(collection: str, view: View) -> Browse:
    # In a theme every form has the same body, which would leave nothing to collect.
    return Browse(collection, Theme() if collection == "album" else view.theme)


class Menu(Sheet, frozen=True):
    def page(self, view: View, room: Space) -> Page:
        away, snoozed = view.status.state == "vacation", view.snooze_minutes
        return Page(
            tr("Menu"),
            options=[
                Option("v", tr("Vacation"), tr("on") if away else tr("off")),
                Option("z", tr("Snooze nudges"), duration(snoozed) if snoozed else tr("off")),
                Option("w", tr("I went outside")),
                *(
                    Option(key, tr(label), tr(settings.shown(view.settings, name)))
                    for key, (name, label) in _SETTINGS.items()
                ),
                *(Option(key, tr(label)) for key, (_, label) in _COLLECTIONS.items()),
                Option("a", tr("Connect an agent")),
            ],
        )

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if key in _SETTINGS:
            name = _SETTINGS[key][0]
            values = settings.choices(name)
            following = values.index(settings.shown(view.settings, name)) + 1
            return self, [Configure(name, values[following % len(values)])]
        if key in _COLLECTIONS:
            return self, [browse(_COLLECTIONS[key][0], view)]
        if key == "v":
            return self, [RecordEvent(events.Vacation(view.status.state != "vacation"))]
        return {"z": (SnoozeSheet(), ()), "w": (OutdoorSheet(), ()), "o": (None, ())}.get(key)


class SnoozeSheet(Sheet, frozen=True):
    def page(self, view: View, room: Space) -> Page:
        note = Note(tr("No nudges to go outside for:"))
        options = [Option(key, duration(minutes)) for key, minutes in _SNOOZES.items()]
        options += [Option("4", tr("The rest of today")), Option("0", tr("Bring them back"))]
        return Page(tr("Snooze"), room.lay_out([note]), options)

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if not (length := _SNOOZES.get(key) or {"4": "tomorrow", "0": "off"}.get(key)):
            return None
        return None, [RecordEvent(events.Snooze(when.snooze_until(str(length), view.now)))]


class OutdoorSheet(Sheet, frozen=True):
    def page(self, view: View, room: Space) -> Page:
        note = Note(tr("How long were you outside?"))
        options = [Option(key, duration(minutes)) for key, minutes in _OUTINGS.items()]
        return Page(tr("Outdoors"), room.lay_out([note]), options)

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        return (None, [RecordEvent(events.Outdoor(_OUTINGS[key]))]) if key in _OUTINGS else None
