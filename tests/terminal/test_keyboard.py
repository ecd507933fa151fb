"""Whatever the terminal answers, and however it is split, only keys are keys."""

import importlib
import random
import sys
from types import SimpleNamespace

import pytest

from tama.live.surface import Key
from tama.terminal.keyboard import INTERRUPT, Click, meaning
from tama.terminal.sequences import Splitter

NO_KEYS = [
    *("\x1b]11;rgb:dddd/ffff/cccc\x07", "\x1b]11;rgb:dddd/ffff/cccc\x1b\\"),
    *("\x1bP1+r544e=787465726d\x1b\\", "\x1bP>|foot(1.13.1)\x1b\\", "\x1b_Gi=1;OK\x1b\\"),
    *("\x1b[?62;4c", "\x1b[12;40R", "\x1b[1;2R", "\x1b[0n", "\x1b[?2026;2$y", "\x1b[6;20;10t"),
    *("\x1b[200~feed\x1b[A\nscold\x1b[201~", "\x1b[M fd", "\x1b[<0;3;4m", "\x1b[I", "\x1b[[A"),
]
KEYS = {
    "F": Key("f"),
    " ": Key("space"),
    "\r": Key("enter"),
    "猫": Key("猫"),
    "\x1b[D": Key("left"),
    "\x1bOC": Key("right"),
    "\x1b[6~": Key("pgdown"),
    "\x1b[<0;10;5M": Click(9, 4),
    "\x1b[<65;1;1M": Key("down"),
}


def typed(*chunks):
    splitter = Splitter()
    pieces = [piece for chunk in chunks for piece in splitter.feed(chunk)] + splitter.give_up()
    return [key for key in map(meaning, pieces) if key]


def test_keys_are_found_among_answers_wherever_the_pauses_fall():
    chance = random.Random(11)
    for _ in range(500):
        sent = chance.choices([*NO_KEYS, *KEYS], k=6)
        text = "".join(sent)
        cuts = sorted(chance.sample(range(len(text)), chance.randrange(len(text))))
        chunks = [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        assert typed(*chunks) == [KEYS[each] for each in sent if each in KEYS], chunks


def test_esc_is_a_key_when_nothing_belongs_to_it():
    assert typed("\x1b") == [Key("escape")]
    assert typed("\x1b", "f") == [Key("escape"), Key("f")]
    assert typed("\x1bf") == []


@pytest.mark.parametrize("begun", ["\x1b]11;rgb:ff", "\x1b[?6", "\x1b[200~fe"])
def test_an_answer_that_breaks_off_presses_nothing_and_ctrl_c_still_works(begun):
    assert typed(begun) == []
    assert typed(begun, "\x03") == [INTERRUPT]
    assert typed(begun.replace("200~", "2"), "\x1b[D")[-1] == Key("left")


def test_on_windows_a_lone_shift_is_no_key_to_wait_for(monkeypatch):
    waiting = ["\0", "\0", "f", "\0"]
    events = SimpleNamespace(
        peek=lambda: SimpleNamespace(
            Event=SimpleNamespace(KeyEvent=SimpleNamespace(uChar=waiting[0]))
        ),
        read=lambda: waiting.pop(0),
    )
    win32 = SimpleNamespace(ConsoleInput=lambda _: events)
    monkeypatch.setattr("blessed.Terminal.kbhit", lambda *_: bool(waiting))
    monkeypatch.setattr("jinxed.win32", win32, raising=False)
    console = importlib.import_module("tama.terminal.windows_console").Console()
    del sys.modules["tama.terminal.windows_console"]

    assert console.kbhit(0)
    assert events.read() == "f"
    assert not console.kbhit(0)
