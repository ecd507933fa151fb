"""The one live loop, for the device, the band and the demo."""

import errno
import math
import time
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tama.app.app import App
from tama.live.runner import Runner
from tama.live.surface import Display, Effect, Frame, Key, Message, Opened, Resized, Surface
from tama.terminal import window
from tama.terminal.keyboard import INTERRUPT, REDRAW, SUSPEND, Click, Keyboard
from tama.terminal.painter import Painter
from tama.text.ansi import Palette

Script = Callable[[float], Iterable[Message | Effect]]
"""Given the seconds since the start, what to do now, as if at the keyboard."""

FRAME_SECONDS = 0.1
POLL_SECONDS = 0.2
"""How soon a resize, or another process's event, is noticed."""
LOOK_SECONDS = 2.5
"""How soon a change that only time brings is noticed, while nothing moves."""


def run(
    app: App,
    surface: Surface,
    palette: Palette,
    *,
    script: Script | None = None,
    mouse: bool = True,
) -> None:
    """Show the surface until it quits. The terminal is restored however that comes about."""
    try:
        with window.signals_as_exits():
            Loop(Runner(app, surface), palette, script).run(mouse)
    except OSError as error:
        if error.errno != errno.EIO:  # The window was closed.
            raise


class Loop:
    def __init__(self, runner: Runner[Surface], palette: Palette, script: Script | None) -> None:
        self._runner, self._palette, self._script = runner, palette, script
        self._started = time.monotonic()
        self._display = Display(*window.size(), palette, runner.stage)
        self._painter, self._frame = Painter(palette), Frame(())
        self._paper = "auto"
        self._frame_due = self._looked_at = self._started
        runner.send(Resized(*window.size()))

    def run(self, mouse: bool) -> None:
        keyboard = None
        while True:
            with window.whole_screen():
                self._redraw()
                first, keyboard = keyboard is None, keyboard or Keyboard()
                with keyboard.listening(mouse):
                    self._paper = keyboard.paper()
                    if first:
                        self._runner.send(Opened())
                    self._redraw()  # Keys that were typed early have been echoed over it.
                    if not self._listen(keyboard):
                        return
            window.suspend()

    def _listen(self, keyboard: Keyboard) -> bool:
        """Until it is time to leave the screen. True means only for a while, after Ctrl-Z."""
        while not self._runner.finished:
            patience = FRAME_SECONDS if self._script else POLL_SECONDS
            typed = keyboard.read(max(0, min(patience, self._frame_due - time.monotonic())))
            if typed == INTERRUPT:
                raise KeyboardInterrupt
            if typed == SUSPEND:
                return True
            if typed == REDRAW:
                self._redraw()
            else:
                self.step(typed)
        return False

    def step(self, typed: Key | Click | None) -> None:
        """Answer one key, or the passing of a moment."""
        runner = self._runner
        if isinstance(typed, Click):
            name = self._frame.key_at(typed.x, typed.y)
            typed = Key(name) if name else None
        stirred = runner.poll()
        if typed:
            runner.send(typed)
        now = time.monotonic()
        resized = window.size() != (self._display.columns, self._display.rows)
        wanted = self._follow_script(now) or bool(typed) or resized or now >= self._frame_due
        if wanted or stirred or now >= self._looked_at + LOOK_SECONDS:
            self._looked_at = time.monotonic()
            if runner.look() or wanted:
                self._draw()

    def _follow_script(self, now: float) -> bool:
        steps = list(self._script(now - self._started)) if self._script else []
        for step in steps:
            if isinstance(step, Message):
                self._runner.send(step)
            else:
                self._runner.perform([step])
        return bool(steps)

    def _redraw(self) -> None:
        self._painter = Painter(self._display.palette)
        self._draw()

    def _draw(self) -> None:
        view, display = self._runner.view, self._fresh_display()
        if display != self._display:
            self._display, self._painter = display, Painter(display.palette)
            self._runner.send(Resized(display.columns, display.rows))
        self._frame = self._runner.model.render(view, display)
        self._frame_due = self._looked_at + until_tick(view.now, self._frame.lasts)
        window.write(self._painter.paint(self._frame.rows[: display.rows]))

    def _fresh_display(self) -> Display:
        chosen = self._runner.view.settings.background
        palette = replace(self._palette, paper=self._paper if chosen == "auto" else chosen)
        return Display(*window.size(), palette, self._runner.stage)


def until_tick(drawn_at: float, lasts: float) -> float:
    """Frames fall on the clock's tenths, as the stage's do, so that none is skipped."""
    if lasts == math.inf:
        return lasts
    tick = math.ceil((drawn_at + max(lasts, 0.002) - 0.001) / FRAME_SECONDS)
    return tick * FRAME_SECONDS + 0.001 - drawn_at
