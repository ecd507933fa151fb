"""The device's state, and what each key does to it."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tama.device import frame
from tama.device.menu import Menu
from tama.device.reading import STATS, Away, Help, Stats, news_of
from tama.device.sheet import Sheet, last_position
from tama.device.showing import Showing
from tama.live.effects import (
    CheckAgents,
    Effect,
    FindAgents,
    Guess,
    LayEgg,
    Quit,
    RecordEvent,
    Visit,
    giving,
)
from tama.live.game import GUESS_KEYS
from tama.live.hop.commentary import SPOKEN_TICKS_A_SECOND
from tama.live.hop.player import Hop, calling_home, may_open
from tama.live.schedule import FRAME_SECONDS
from tama.live.surface import (
    AgentsConnected,
    AgentsFound,
    Browsed,
    Changed,
    Checked,
    Display,
    Fetched,
    Frame,
    Key,
    Message,
    Opened,
    Played,
    Resized,
    Returned,
    Saved,
)
from tama.sim.events import Recall
from tama.view.model import View
from tama.view.wording import CARE_KEYS

VISIT_SECONDS = 300
"""A device that is killed cannot say goodbye, so it notes its visit this often. A longer gap, as
when the laptop slept, is an absence like any other."""


class Device(Showing, frozen=True):
    noted_at: float = 0
    menu_position: int | None = None
    """The line of the menu from which the sheet was opened, and to which Esc goes back."""

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if not self.hop:
            return self._answer(message, view)
        if isinstance(message, Key):
            message = Key(message.name.removeprefix(frame.ON_THE_TOY))
        hop, effects = self.hop.update(message, view)
        model = replace(self, hop=hop if view.settings.enabled else None)
        # The game keeps the keys to itself: a slip of the finger must not feed or scold the pet.
        if isinstance(message, Key) and message.name != "q":
            return replace(model, pressed=message.name, pressed_at=view.now), effects
        model, others = model._answer(message, view)
        return model, [*effects, *others]

    def _answer(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        match message:
            case Key(name):
                return self._press(name, view)
            case Changed():
                return self._follow(view)
            case Opened():
                return replace(self, noted_at=view.now), [Visit(), CheckAgents()]
            case Returned(absence, library) if news := news_of(absence, library):
                return self._showing(self.sheet or Away(absence.minutes, news)), ()
            case Resized(columns, rows):
                return replace(self, size=(columns, rows)), ()
            case Checked(connected):
                return replace(self, connected=connected), ()
            case Played(game):
                return replace(self, game=game, sheet=None if game else self.sheet), ()
        if sheet := self._sheet_for(message):
            return self._showing(sheet), () if self.connected else [CheckAgents()]
        return self, ()

    def _sheet_for(self, message: Message) -> Sheet | None:
        if isinstance(message, Browsed | Saved):
            from tama.device import browsing  # It needs the pages and all of the art.

            if isinstance(message, Saved):
                return browsing.after_saving(self.sheet, message.path)
            return browsing.opened(message)
        if isinstance(message, Fetched):
            return Stats(message, self.sheet.number if isinstance(self.sheet, Stats) else 0)
        if isinstance(message, AgentsFound | AgentsConnected):
            from tama.device.setup import Connect, Mode  # Slow to import, and seldom needed.

            return (Connect if isinstance(message, AgentsFound) else Mode)(message.offers)
        return None

    def render(self, view: View, display: Display) -> Frame:
        return frame.render(self, view, display)

    def _follow(self, view: View) -> tuple[Self, Sequence[Effect]]:
        effects, model = list(self.sheet.refresh() if self.sheet else ()), self
        if abs(view.now - self.noted_at) > VISIT_SECONDS and self.noted_at:
            model, effects = replace(model, noted_at=view.now), [*effects, Visit()]
        return model, effects

    def _press(self, key: str, view: View) -> tuple[Self, Sequence[Effect]]:
        enabled, busy = view.settings.enabled, self.sheet or self.playing
        if key == "q" or (key == "escape" and not (enabled and busy)):
            return self, [Visit(), Quit()]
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
            return model, [Guess(current, side)]
        if key == "escape":
            return replace(self, game=None), ()
        if may_open(key, view):
            tick = 1 / SPOKEN_TICKS_A_SECOND if self.plain else FRAME_SECONDS
            hop = Hop.opened(view, tick)
            return replace(self, sheet=None, game=None, hop=hop), calling_home(view)
        if (effects := self._effects_of(key, view)) is not None:
            return replace(self, sheet=None, game=None, pressed=key, pressed_at=view.now), effects
        opened = {"?": Help(), "o": Menu()}.get(key)
        return self._showing(opened) if opened else self, ()

    def _effects_of(self, key: str, view: View) -> Sequence[Effect] | None:
        if key in CARE_KEYS and view.status.state != "departed":
            return [giving(CARE_KEYS[key].command)]
        effects: dict[str, Effect] = {"i": STATS, "a": FindAgents()}
        offered: dict[str, Effect] = {"r": RecordEvent(Recall()), "n": LayEgg()}
        effects |= {
            each.key: offered[each.key] for each in self.offers(view) if each.key in offered
        }
        return [effects[key]] if key in effects else None

    def _press_on(self, sheet: Sheet, key: str, view: View) -> tuple[Self, Sequence[Effect]] | None:
        room = self.room(sheet)
        if key == "escape" and self.menu_position is not None:
            return replace(self._showing(Menu()), position=self.menu_position), ()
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
        if type(sheet) is type(self.sheet):
            return replace(self, sheet=sheet)
        came_from = self.position if self.sheet == Menu() else self.menu_position
        is_deeper = self.sheet and sheet and sheet != Menu()
        return replace(
            self, sheet=sheet, position=0, menu_position=came_from if is_deeper else None
        )
