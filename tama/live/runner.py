"""The part of a live view that needs no screen: keeping the view fresh and performing effects."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from msgspec.structs import replace

from tama.app import intake, upkeep
from tama.app.ledger import Ledger
from tama.app.watcher import Watcher
from tama.art.stage import Stage, load_stage
from tama.base.errors import TamaError
from tama.content.library import Library
from tama.content.theme import Theme
from tama.live import errands
from tama.live.effects import Effect, Quit, Say
from tama.live.sound import Speaker
from tama.live.surface import Changed, Listener, Message, Ticked
from tama.text.safe import clean
from tama.text.words import tr

L = TypeVar("L", bound=Listener)

PROBLEM_SECONDS = 8
SYNC_SECONDS = 60
GIT_SECONDS = 1


class Runner(Generic[L]):
    """Holds a surface's current model. Trouble with the save becomes the view's notice."""

    def __init__(self, ledger: Ledger, model: L, say: Callable[[str], None] = print) -> None:
        self.ledger, self.model, self._say = ledger, model, say
        self._watcher = Watcher(ledger)
        self.view = self._watcher.look()
        self.finished = False
        self.session: str | None = None
        """The tag of the one coding session to show, if not all of them."""
        self._staged: tuple[Theme, Library, Stage] | None = None
        self._speaker = Speaker(ledger.home, self.view)
        self._problem, self._problem_at = "", 0.0
        self._sync_due = self._git_due = time.monotonic() + 1

    @property
    def stage(self) -> Stage:
        """Made again when the theme or an overlay has changed."""
        theme, library = self.view.theme, self._watcher.library
        if not self._staged or self._staged[0] is not theme or self._staged[1] is not library:
            self._staged = theme, library, load_stage(self.ledger.home, theme, library.cast)
        return self._staged[2]

    def look(self) -> bool:
        """Bring the view up to now, and say whether more than its time has changed."""
        before = self.view
        with self._surviving():
            self.view = self._watcher.look(self.session)
        if self._problem and time.monotonic() - self._problem_at < PROBLEM_SECONDS:
            self.view = replace(self.view, notice=self._problem)
        self.send(Ticked())
        if replace(before, now=self.view.now) == self.view:
            return False
        self._speaker.follow(self.view)
        self.send(Changed())
        return True

    def poll(self) -> bool:
        """Take in what other processes have done, and say whether there was anything."""
        with self._surviving():
            self._speaker.ring_if_unheard()
            if time.monotonic() >= self._sync_due:
                self._sync_due = time.monotonic() + SYNC_SECONDS
                _keep_up(self.ledger)
            if time.monotonic() >= self._git_due:
                self._git_due = time.monotonic() + GIT_SECONDS
                intake.catch_up(self.ledger.home)
            return self._watcher.stirred()
        return True

    def send(self, message: Message) -> None:
        self.model, effects = self.model.update(message, self.view)
        self.perform(effects)

    def perform(self, effects: Iterable[Effect]) -> None:
        """In order. When one fails, those after it are dropped."""
        with self._surviving():
            for effect in effects:
                if answer := self._perform(effect):
                    self.send(answer)

    def _perform(self, effect: Effect) -> Message | None:
        if isinstance(effect, Say):
            self._say(clean(effect.text))
        elif isinstance(effect, Quit):
            self.finished = True
        else:
            return errands.run(effect, self.ledger)
        return None

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self._complain(tr("Could not save ({why}); nothing was changed", why=error))
        except (TamaError, OSError) as error:
            self._complain(str(error))

    def _complain(self, problem: str) -> None:
        self._problem, self._problem_at = clean(problem), time.monotonic()


def _keep_up(ledger: Ledger) -> None:
    from tama.app import training  # Not before the first frame.

    upkeep.tend(ledger)
    upkeep.share(ledger, listening=True)
    training.sync_in_background(ledger)
