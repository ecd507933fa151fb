"""The sheets that are only read: help, the stats pages, and what happened during an absence."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from tama.app.absence import Absence
from tama.content.library import Library
from tama.device.buttons import key_cap
from tama.device.panel import Choice
from tama.device.sheet import Outcome, Page, Sheet, Space
from tama.live.effects import Effect, Fetch
from tama.live.surface import Fetched
from tama.occasions import MILESTONES, Occasion
from tama.pages import stats
from tama.pages.blocks import GAP, Block, Drawing, Note, sentence
from tama.pages.log import describe
from tama.text.spans import Span, fit
from tama.text.words import later, tr
from tama.view.model import View
from tama.view.wording import CARE_KEYS, duration

KEYS = {key: care.help for key, care in CARE_KEYS.items()} | {
    "h": later("hop over bugs"),
    "i": later("stats and log"),
    "o": later("room, album and settings"),
    "a": later("connect an agent"),
    "q": later("quit; it lives on"),
}
WORDS = {key: care.command for key, care in CARE_KEYS.items()}
WORDS |= {"h": "hop", "i": "stats", "o": "menu", "a": "setup", "q": "quit"}
"""What plain mode takes for each of those keys."""
_NEWS = (
    *MILESTONES,
    Occasion.CALL_SICK,
    Occasion.CALL_TANTRUM,
    Occasion.MISTAKE,
    Occasion.WORKOUT,
    Occasion.HOME,
    Occasion.GUEST,
)
_MOST_NEWS = 8
STATS = Fetch("stats", entries=60)


class Help(Sheet, frozen=True):
    def page(self, view: View, room: Space) -> Page:
        blocks: list[Block] = [
            Drawing(
                [[*fit([Span(key_cap(key), "accent", bold=True)], 3), Span(tr(what))]],
                sentence(WORDS[key], tr(what)),
            )
            for key, what in KEYS.items()
        ]
        if not room.plain:
            blocks += [GAP, Note(tr("␣ is the space bar. Buttons and pet take clicks too."), "dim")]
        about = tr("It eats and grows as your coding agent works.")
        blocks += [GAP, Note(about, "dim")]
        return Page(tr("Help"), room.lay_out(blocks))

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        return (None, ()) if key in ("?", "enter") else None


class Stats(Sheet, frozen=True):
    widths: ClassVar[tuple[int, int]] = (44, 68)

    of: Fetched
    number: int = 0

    def page(self, view: View, room: Space) -> Page:
        every = self._pages(view, room)
        number = self.number % len(every)
        shown = every[number]
        # Every page is as tall as the tallest, so that the frame holds still while they turn.
        spare = 0 if room.plain else max(len(page.rows) for page in every) - len(shown.rows)
        keys = [Choice("i", tr("next")), Choice("left", tr("back"))]
        rows = [*shown.rows, *[[Span("")]] * spare]
        return Page(shown.title, rows, keys=keys, aside=f"{number + 1}/{len(every)}")

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if key in ("i", "right", "down", "enter", "tab", "space"):
            return replace(self, number=self.number + 1), ()
        return (replace(self, number=self.number - 1), ()) if key in ("left", "up") else None

    def refresh(self) -> Sequence[Effect]:
        return [STATS]

    def _pages(self, view: View, room: Space) -> list[stats.StatsPage]:
        sources = (view, self.of.world, self.of.library, self.of.entries, room.columns)
        return stats.pages(*sources, height=min(room.rows, 16), plain=room.plain)


class Away(Sheet, frozen=True):
    minutes: int
    news: list[Note]

    def page(self, view: View, room: Space) -> Page:
        gone = Note(tr("You were gone for {time}.", time=duration(self.minutes)), "dim")
        rows = room.lay_out([gone, GAP, *self.news])
        return Page(tr("While you were away"), rows)

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        return (None, ()) if key == "enter" else None


def news_of(absence: Absence, library: Library) -> list[Note]:
    """The latest of the big things, each once, and then the small ones counted."""
    told = Counter(describe(e, library) for e in absence.entries if e.occasion in _NEWS)
    news = [
        Note(span.text + (f" ×{times}" if times > 1 else ""), span.fg)
        for span, times in told.items()
        if span.text
    ]
    happened = Counter(entry.occasion for entry in absence.entries)
    counts = {
        later("Tool calls watched: {n}."): absence.calls,
        later("Commits: {n}."): happened["commit"],
        later("Bugs that crawled out: {n}."): happened["bug"],
        later("Naps: {n}."): happened["nap"],
    }
    return news[-_MOST_NEWS:] + [Note(tr(text, n=n)) for text, n in counts.items() if n]
