"""Chirps, through the system's player or else the bell. Nothing here waits for a sound."""

import os
import sys
import threading
from contextlib import suppress

from tama.base.files import write_whole
from tama.base.home import Home
from tama.view.model import View

TUNES = {
    "hatch": ((1047, 70), (1319, 70), (1568, 70), (0, 40), (2093, 180)),
    "grow": ((784, 90), (988, 90), (1175, 90), (1568, 140), (1175, 70), (1568, 240)),
    "call": ((1760, 70), (0, 50), (1760, 70), (0, 50), (2093, 110)),
}
"""Each note is its pitch in hertz, or 0 for a rest, and its milliseconds."""
PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_RATE = 22_050
_PATIENCE = 5
"""Seconds before a player that hangs is given up."""


def tune_for(before: View, view: View) -> str:
    if view.scene.act in TUNES and view.scene.act != before.scene.act:
        return view.scene.act
    return "call" if view.need and view.need != before.need else ""


class Speaker:
    """Plays one tune at a time, in a thread. Only the bell is left to the thread that paints."""

    def __init__(self, home: Home, view: View) -> None:
        self._home, self._view = home, view
        self.playing = self._unheard = False

    def follow(self, view: View) -> None:
        tune, self._view = tune_for(self._view, view), view
        if tune and view.settings.sound and not self.playing:
            self.playing = True
            threading.Thread(target=self._perform, args=(tune,), daemon=True).start()

    def ring_if_unheard(self) -> None:
        """There may be no player, or over ssh no speaker."""
        if self._unheard:
            self._unheard = False
            if sys.stdout.isatty():
                print("\a", end="", flush=True)

    def _perform(self, tune: str) -> None:
        try:
            path = os.path.join(self._home.folder(self._home.cache), f"{tune}.wav")
            if not os.path.exists(path):
                write_whole(path, recording(tune), durable=False)
            self._unheard = not _play(path)
        except (OSError, RuntimeError):
            self._unheard = True
        finally:
            self.playing = False


def _play(path: str) -> bool:
    if sys.platform == "win32":
        import winsound

        winsound.PlaySound(path, winsound.SND_FILENAME | winsound.SND_NODEFAULT)
        return True
    from subprocess import SubprocessError, run

    for player in PLAYERS:
        with suppress(OSError, SubprocessError):
            run([player, path], input=b"", capture_output=True, check=True, timeout=_PATIENCE)
            return True
    return False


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
