"""The device in sentences, for a screen reader. It takes the same keys, or words, a line each."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tama.device import menu, scoreboard
from tama.device.controls import Device
from tama.device.reading import WORDS
from tama.device.sheet import Page
from tama.live.effects import Effect, Fetch, Say
from tama.live.hop import commentary
from tama.live.surface import Changed, Fetched, Key, Message, Opened, Played, Ticked
from tama.pages import summary
from tama.pages.log import describe, quoted
from tama.sim.log import Entry
from tama.text.spans import plain
from tama.text.words import tr
from tama.view.captions import news_of
from tama.view.model import View

COMMANDS = {word: key for key, word in WORDS.items()} | {"help": "?", "exit": "q"}
"""These mean the same everywhere, so they close an open sheet first."""
_ANSWERS = {
    "close": "escape",
    "stop": "escape",
    "back": "left",
    "next": "i",
    "": "enter",
    "yes": "y",
    "no": "escape",
}
_TYPED_AS = {"left": "back", "i": "next"}
_LISTEN = Fetch("listening", entries=32)


class Narrator(Struct, frozen=True):
    """Remembers what it has said, so that it only ever says what is new."""

    device: Device = Device(plain=True)
    heard: frozenset[Entry] | None = None
    page: tuple[str, ...] = ()
    standing: tuple[str, ...] = ()

    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        if isinstance(message, Fetched) and message.purpose == _LISTEN.purpose:
            return self._relay(message)
        if self.device.hop:
            return self._commentate(message, view)
        if isinstance(message, Ticked):
            return self, ()
        if isinstance(message, Key):
            return self._obey(message.name.strip().lower(), view)
        device, effects = self.device.update(message, view)
        game = message.game if isinstance(message, Played) else None
        lines = [scoreboard.sentence(game)] if game else []
        if isinstance(message, Opened):
            lines = [*_status(view), tr("Type help for the commands, or press Enter for status.")]
        if isinstance(message, Opened | Changed):
            effects = [_LISTEN, *effects]
        model, news = self._narrate(device, view)
        return model, [*map(Say, lines + news), *effects]

    def _commentate(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]:
        """The pet's chatter waits until the game is over, since it would spoil the count."""
        if isinstance(message, Key):
            typed = message.name.strip().lower()
            message = Key((COMMANDS | _ANSWERS).get(typed, typed))
        device, effects = self.device.update(message, view)
        model, news = self._narrate(device, view)
        return model, [*map(Say, news), *effects]

    def _obey(self, typed: str, view: View) -> tuple[Self, Sequence[Effect]]:
        if typed == "status" or not (typed or self.device.sheet):
            return self, [*map(Say, [*_status(view), *self.standing])]
        if collection := next((c for c in menu.COLLECTIONS if c in (typed, f"{typed}s")), None):
            return replace(self, page=()), [menu.browse(collection, view)]
        key = (COMMANDS | _ANSWERS).get(typed, typed)
        if key == "escape" and not (self.device.sheet or self.device.playing):
            return self, [Say(tr("Nothing is open. Type quit to leave."))]
        before = replace(self.device, sheet=None) if typed in COMMANDS else self.device
        device, effects = before.update(Key(key), view)
        model, news = (replace(self, page=()) if typed in COMMANDS else self)._narrate(device, view)
        if not (effects or news):
            closed = (before.sheet and not device.sheet) or before.playing != device.playing
            news = [tr("Closed.") if closed else tr("That does nothing here. Type help.")]
        # The view may not change, as while a ceremony plays out, but the answer is due now.
        return model, [*map(Say, news), *effects, *([] if device.hop else [_LISTEN])]

    def _narrate(self, device: Device, view: View) -> tuple[Self, list[str]]:
        sheet, standing = device.sheet, _standing(device, view)
        page = _read_out(sheet.page(view, device.room(sheet))) if sheet else ()
        news = [line for line in standing if line not in self.standing]
        news += commentary.told(self.device.hop, device.hop, view)
        # While one sheet stays open, only the lines that have changed are read again.
        turned = page[:1] != self.page[:1]
        news += [line for line in page if turned or line not in self.page]
        return replace(self, device=device, page=page, standing=standing), news

    def _relay(self, log: Fetched) -> tuple[Self, Sequence[Effect]]:
        known = log.entries if self.heard is None else self.heard
        news = (entry for entry in log.entries if entry not in known)
        lines = (f"{describe(e, log.library).text} {quoted(e.said)}".strip() for e in news)
        return replace(self, heard=frozenset(log.entries)), [*map(Say, filter(None, lines))]


def _status(view: View) -> list[str]:
    alerts = summary.alerts(view)
    return [plain(row) for row in summary.status_rows(view, plain=True) if row not in alerts]


def _standing(device: Device, view: View) -> tuple[str, ...]:
    """What holds until somebody does something about it."""
    need = view.need
    lines = [
        need and tr("It is {need}. Type {command}.", need=need.word, command=need.command),
        view.status.warning,
        view.notice,
        *(news_of(agent, view).text for agent in view.callers),
        *(_how_to(offer.key, offer.label) for offer in device.offers(view)),
    ]
    return tuple(line for line in lines if line)


def _read_out(page: Page) -> tuple[str, ...]:
    return (
        f"{page.title} {page.aside}".strip(),
        *(plain(row) for row in page.rows),
        *(
            _how_to(each.key, f"{each.label}, {each.value}".removesuffix(", "))
            for each in page.options
        ),
        *(_how_to(choice.key, choice.label) for choice in page.keys),
        tr("Type close when you are done."),
    )


def _how_to(key: str, label: str) -> str:
    return tr("Type {key}: {label}.", key=_TYPED_AS.get(key, key), label=label)
