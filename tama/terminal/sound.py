"""Chirps, through the system's player or else the bell. Nothing here waits for a sound."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from tama.files import write_whole
from tama.home import Home
from tama.view.model import View

TUNES = {
    "hatch": ((1047, 70), (1319, 70), (1568, 70), (0, 40), (2093, 180)),
    "grow": ((784, 90), (988, 90), (1175, 90), (1568, 140), (1175, 70), (1568, 240)),
    "call": ((1760, 70), (0, 50), (1760, 70), (0, 50), (2093, 110)),
}
"""Each note is its pitch in hertz, or 0 for a rest, and its milliseconds."""
PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_RATE = 22_050


def tune_for(before: View, view: View) -> str:
    if view.scene.act in TUNES and view.scene.act != before.scene.act:
        return view.scene.act
    return "call" if view.need and view.need != before.need else ""


class Speaker:
    def __init__(self, home: Home, view: View) -> None:
        self._home, self._view = home, view
        self._exit_code: Callable[[], int | None] | None = None

    def follow(self, view: View) -> None:
        tune, self._view = tune_for(self._view, view), view
        if tune and view.settings.sound and not self._exit_code:
            try:
                self._play(self._file(tune))
            except (OSError, RuntimeError):
                _ring()

    def tidy(self) -> None:
        """Collect a player that has ended. Over ssh it has no speaker and fails, so ring."""
        if self._exit_code and (code := self._exit_code()) is not None:
            self._exit_code = None
            if code:
                _ring()

    def _file(self, tune: str) -> str:
        path = os.path.join(self._home.folder(self._home.cache), f"{tune}.wav")
        if not os.path.exists(path):
            write_whole(path, recording(tune), durable=False)
        return path

    def _play(self, path: str) -> None:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(path, winsound.SND_FILENAME | winsound.SND_ASYNC)
            return
        from shutil import which
        from subprocess import DEVNULL, Popen

        if player := next(filter(None, map(which, PLAYERS)), None):
            process = Popen([player, path], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
            self._exit_code = process.poll
        else:
            _ring()


def recording(tune: str) -> bytes:
    """The tune as a WAV file of square waves, like a toy's buzzer."""
    import io
    import wave

    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 1, _RATE, 0, "NONE", ""))
        for hertz, milliseconds in TUNES[tune]:
            half = round(_RATE / hertz / 2) if hertz else 0
            cycle = b"\x98" * half + b"\x68" * half or b"\x80"
            file.writeframes(cycle * (_RATE * milliseconds // 1000 // len(cycle)))
    return buffer.getvalue()


def _ring() -> None:
    with suppress(OSError):
        print("\a", end="", flush=True)
