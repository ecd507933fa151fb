"""The device's state, and what each key does to it."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tama.app import absence, eggs
from tama.app.app import App
from tama.device import frame, game
from tama.device.game import Game, Refused
from tama.device.menu import Menu
from tama.device.reading import Away, Help, news_of, open_stats
from tama.device.sheet import Sheet, Show, last_position
from tama.device.showing import Showing
from tama.live.surface import (
    CARE_KEYS,
    GUESS_KEYS,
    Act,
    Call,
    Changed,
    Display,
    Effect,
    Frame,
    Key,
    Message,
    Opened,
    Quit,
    Resized,
)
from tama.sim.life import latest_pet
from tama.view.model import View

VISIT_SECONDS = 300
"""A device that is killed cannot say goodbye, so it notes its visit this often. A longer gap, as
when the laptop slept, is an absence like any other."""


class Arrived(Message, frozen=True):
    away: Away | None


class Checked(Message, frozen=True):
    connected: bool


class Device(Showing, frozen=True):
    noted_at: float = 0

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        match message:
            case Key(name):
                return self._press(name, view)
            case Changed():
                return self._follow(view)
            case Opened():
                return replace(self, noted_at=view.now), [Call(_arrive), Call(_check_agents)]
            case Arrived(away):
                return replace(self, sheet=self.sheet or away), ()
            case Resized(columns, rows):
                return replace(self, size=(columns, rows)), ()
            case Show(sheet):
                return self._showing(sheet), () if self.connected else [Call(_check_agents)]
            case Checked(connected):
                return replace(self, connected=connected), ()
            case Game():
                return replace(self, game=message, sheet=None), ()
            case Refused():
                return replace(self, game=None), ()
        return self, ()

    def render(self, view: View, display: Display) -> Frame:
        return frame.render(self, view, display)

    def _follow(self, view: View) -> tuple[Self, Sequence[Effect]]:
        effects, model = list(self.sheet.refresh() if self.sheet else ()), self
        if abs(view.now - self.noted_at) > VISIT_SECONDS and self.noted_at:
            model, effects = replace(model, noted_at=view.now), [*effects, Call(_arrive)]
        return model, effects

    def _press(self, key: str, view: View) -> tuple[Self, Sequence[Effect]]:
        enabled, busy = view.settings.enabled, self.sheet or self.playing
        if key == "q" or (key == "escape" and not (enabled and busy)):
            return self, [Call(absence.note), Quit()]
        if not enabled:
            return self, ()
        if key.startswith(frame.ON_THE_TOY):
            # A button does what it says, whatever its letter means on the sheet beside it.
            model, effects = self._press_on_toy(key.removeprefix(frame.ON_THE_TOY), view)
            return replace(model, sheet=self.sheet), effects
        answer = self._press_on(self.sheet, key, view) if self.sheet else None
        return answer or self._press_on_toy(key, view)

    def _press_on_toy(self, key: str, view: View) -> tuple[Self, Sequence[Effect]]:
        if (current := self.game) and self.playing and (side := GUESS_KEYS.get(key)):
            model = replace(self, pressed=side, pressed_at=view.now)
            return model, [Call(lambda app: game.guess(app, current, side))]
        if key == "escape":
            return replace(self, game=None), ()
        if (effects := self._effects_of(key, view)) is not None:
            return replace(self, sheet=None, game=None, pressed=key, pressed_at=view.now), effects
        opened = {"?": Help(), "o": Menu()}.get(key)
        return self._showing(opened) if opened else self, ()

    def _effects_of(self, key: str, view: View) -> Sequence[Effect] | None:
        if key in CARE_KEYS and view.status.state != "departed":
            return [Call(game.begin) if key == "p" else Act(CARE_KEYS[key])]
        effects: dict[str, Effect] = {"i": Call(open_stats), "a": Call(_open_setup)}
        offered: dict[str, Effect] = {"r": Call(_recall), "n": Call(_lay_egg)}
        effects |= {
            each.key: offered[each.key] for each in self.offers(view) if each.key in offered
        }
        return [effects[key]] if key in effects else None

    def _press_on(self, sheet: Sheet, key: str, view: View) -> tuple[Self, Sequence[Effect]] | None:
        room = self.room(sheet)
        if key == "escape":
            return self._showing(None), ()
        page = sheet.page(view, room)
        position = min(self.position, last := last_position(page, room))
        if key == "enter" and page.options and not self.plain:
            key = page.options[position].key
        if outcome := sheet.press(key, view, room):
            return self._showing(outcome[0]), outcome[1]
        if key in ("up", "down"):
            position += 1 if key == "down" else -1
            return replace(self, position=max(0, min(last, position))), ()
        if key == "a" and self.sheet == Menu():
            return None
        # A slip of the finger among options must not feed or scold the pet.
        return (self, ()) if page.options else None

    def _showing(self, sheet: Sheet | None) -> Self:
        same = type(sheet) is type(self.sheet)
        return replace(self, sheet=sheet, position=self.position if same else 0)


def _arrive(app: App) -> Arrived:
    away = absence.absence(app)
    absence.note(app)
    if not away:
        return Arrived(None)
    news = news_of(away, app.library)
    return Arrived(Away(away.minutes, news) if news else None)


def _check_agents(app: App) -> Checked:
    if any(pet.work.calls for pet in (*app.world.hall, latest_pet(app.world))):
        return Checked(connected=True)
    from tama.install import installer

    return Checked(bool(installer.connected(app.home)))


def _open_setup(app: App) -> Show:
    from tama.device import setup  # The installers are slow to import, and seldom needed.

    return setup.begin(app)


def _recall(app: App) -> None:
    app.act("recall", pet=app.present().hall[-1].uid)


def _lay_egg(app: App) -> None:
    app.fold([eggs.egg(eggs.next_identity(app.library, app.present()))])
