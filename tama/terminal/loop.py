"""The one live loop, for the device, the band and the demo."""

import errno
import time
from collections.abc import Callable, Iterable
from contextlib import closing

from tama.app.ledger import Ledger
from tama.live.effects import Effect
from tama.live.runner import Runner
from tama.live.schedule import FRAME_SECONDS, Schedule
from tama.live.surface import Display, Frame, Key, Message, Opened, Resized, Surface
from tama.terminal import questions, window
from tama.terminal.glass import Glass
from tama.terminal.keyboard import INTERRUPT, REDRAW, SUSPEND, Click, Keyboard
from tama.text.ansi import Palette

Script = Callable[[float], Iterable[Message | Effect]]
"""Given the seconds since the start, what to do now, as if at the keyboard."""

FIRST_ANSWER_SECONDS = 0.1
"""How long the first frame waits to learn what the terminal can show."""


def run(
    ledger: Ledger, surface: Surface, *, script: Script | None = None, mouse: bool = True
) -> None:
    """Show the surface until it quits. The terminal is restored however that comes about."""
    try:
        with window.signals_as_exits():
            Loop(Runner(ledger, surface), script).run(mouse)
    except OSError as error:
        if error.errno != errno.EIO:  # The window was closed.
            raise


class Loop:
    def __init__(self, runner: Runner[Surface], script: Script | None) -> None:
        self._runner, self._script, self._started = runner, script, time.monotonic()
        self._glass, self._schedule, self._frame = Glass(), Schedule(), Frame(())
        self._size = 0, 0

    def run(self, mouse: bool) -> None:
        keyboard = None
        while True:
            with window.whole_screen(), closing(self._glass):
                heard = questions.ask(questions.wording(), FIRST_ANSWER_SECONDS)
                self._glass.follow(heard or "")
                self._draw()
                first, keyboard = keyboard is None, keyboard or Keyboard()
                with keyboard.listening(mouse, heard):
                    if first:
                        self._runner.send(Opened())
                    self._glass.follow(keyboard.answers)
                    self._redraw()  # Keys that were typed early have been echoed over it.
                    if not self._listen(keyboard):
                        return
            window.suspend()

    def _listen(self, keyboard: Keyboard) -> bool:
        """Until it is time to leave the screen. True means only for a while, after Ctrl-Z."""
        while not self._runner.finished:
            patience = self._schedule.patience()
            typed = keyboard.read(min(patience, FRAME_SECONDS) if self._script else patience)
            if typed == INTERRUPT:
                raise KeyboardInterrupt
            if typed == SUSPEND:
                return True
            if typed == REDRAW or window.size() != self._size:
                keyboard.ask()  # The font or the colours may have changed too.
                self._glass.wipe()
            self._step(typed, redraw=self._glass.follow(keyboard.answers) or typed == REDRAW)
        return False

    def _step(self, typed: Key | Click | None, *, redraw: bool) -> None:
        """Answer one key, or the passing of a moment."""
        runner = self._runner
        if isinstance(typed, Click):
            name = self._frame.key_at(typed.x, typed.y)
            typed = Key(name) if name else None
        stirred = runner.poll()
        if typed and typed != REDRAW:
            runner.send(typed)
        prompted = self._follow_script() or bool(typed) or redraw
        if self._schedule.wants_frame(runner.look, prompted=prompted, stirred=stirred):
            self._draw()

    def _follow_script(self) -> bool:
        steps = list(self._script(time.monotonic() - self._started)) if self._script else []
        for step in steps:
            if isinstance(step, Message):
                self._runner.send(step)
            else:
                self._runner.perform([step])
        return bool(steps)

    def _redraw(self) -> None:
        self._glass.wipe()
        self._draw()

    def _draw(self) -> None:
        runner, size = self._runner, self._glass.size
        if size != self._size:
            self._size = size
            runner.send(Resized(*size))

        def render(palette: Palette) -> Frame:
            return runner.model.render(runner.view, Display(*size, palette, runner.stage))

        self._frame = self._glass.show(runner.view.settings, render)
        self._schedule.drawn(runner.view.now, self._frame.lasts)
