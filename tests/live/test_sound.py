"""Chirps go through the system's player or else the bell, and are never waited for."""

import io
import sys
import threading
import time
import types
import wave

import pytest

from tama.device.controls import Device
from tama.live import sound
from tama.live.runner import Runner
from tests.hands import Hands

unix = pytest.mark.skipif(sys.platform == "win32", reason="the players are shell scripts")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Room:
    """An egg in an open device, and the only players that the machine has."""

    def __init__(self, home, folder):
        self.runner, self.folder = Runner(Hands(home), Device()), folder
        self.runner.ledger.configure("sound", "on")

    def player(self, name, then=""):
        script = self.folder / name
        script.write_text(f'#!/bin/sh\necho "{name} ${{1##*/}}" >> "{self.folder}/heard"\n{then}\n')
        script.chmod(0o755)

    def hatch(self):
        for _ in range(5):
            self.runner.ledger.act("pat")
        self.runner.look()

    @property
    def playing(self):
        return self.runner._speaker.playing

    def heard(self):
        wait_until(lambda: not self.playing)
        self.runner.poll()
        file = self.folder / "heard"
        return file.read_text().splitlines() if file.exists() else []


@pytest.fixture
def room(home, tmp_path, monkeypatch, clock):
    monkeypatch.setenv("PATH", str(tmp_path))
    return Room(home, tmp_path)


@pytest.fixture
def bells(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True

    def count(room):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", terminal)
            room.heard()
        return terminal.getvalue().count("\a")

    return count


@unix
def test_switched_off_it_is_silent(room, bells):
    room.player("afplay")
    room.runner.ledger.configure("sound", "off")

    room.hatch()

    assert (bells(room), room.heard()) == (0, [])


@unix
@pytest.mark.parametrize("player", sound.PLAYERS)
def test_hatching_chirps_through_the_player_of_macos_or_linux(room, bells, player):
    room.player(player)

    room.hatch()

    assert (bells(room), room.heard()) == (0, [f"{player} hatch.wav"])


@unix
def test_growing_and_calling_have_tunes_of_their_own(room, clock):
    room.player("aplay")
    room.hatch()
    room.heard()

    for _ in range(40):
        room.runner.ledger.act("call", marks=["read"])
    clock.shift(3600)
    room.runner.look()
    room.heard()
    clock.shift(30)
    for _ in range(3):
        room.runner.ledger.act("call", marks=["test_fail"])
    room.runner.look()

    assert room.heard() == ["aplay hatch.wav", "aplay grow.wav", "aplay call.wav"]


@unix
def test_a_player_that_fails_gives_way_to_the_next(room, bells):
    room.player("pw-play", then="exit 1")
    room.player("aplay")

    room.hatch()

    assert (bells(room), room.heard()) == (0, ["pw-play hatch.wav", "aplay hatch.wav"])


@unix
def test_with_no_player_the_bell_rings_once(room, bells):
    room.hatch()

    assert (bells(room), bells(room)) == (1, 1)


@unix
def test_the_view_goes_on_while_a_player_plays(room, monkeypatch):
    monkeypatch.setattr(sound, "_PATIENCE", 60)
    done = room.folder / "done"
    room.player("paplay", then=f'until [ -e "{done}" ]; do /bin/sleep 0.05; done')

    room.hatch()
    room.runner.poll()

    assert room.playing
    done.touch()
    assert room.heard() == ["paplay hatch.wav"]


def test_on_windows_it_goes_on_while_winsound_plays(room, monkeypatch):
    played, done = [], threading.Event()
    winsound = types.SimpleNamespace(SND_FILENAME=0x20000, SND_NODEFAULT=2)
    winsound.PlaySound = lambda path, _: played.append(path) or done.wait(60)
    monkeypatch.setitem(sys.modules, "winsound", winsound)
    monkeypatch.setattr(sound, "sys", types.SimpleNamespace(platform="win32"))

    room.hatch()
    wait_until(lambda: played)

    assert room.playing
    done.set()
    assert played[0].endswith("hatch.wav")


@pytest.mark.parametrize("tune", sound.TUNES)
def test_a_tune_is_a_wav_file_as_long_as_its_notes(tune):
    with wave.open(io.BytesIO(sound.recording(tune))) as file:
        seconds = file.getnframes() / file.getframerate()

    assert seconds == pytest.approx(sum(ms for _, ms in sound.TUNES[tune]) / 1000, abs=0.01)
