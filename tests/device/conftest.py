import pytest

from tama.art.stage import load_stage
from tama.device.controls import Device
from tama.live.runner import Runner
from tama.live.surface import Display, Key, Opened, Resized
from tama.sim.state import POINT
from tama.text.ansi import Palette
from tama.text.spans import cells, plain
from tests.hands import Hands
from tests.story import shortcut


class Toy:
    """The device as a keeper has it in front of them, without the terminal."""

    def __init__(self, home, clock):
        self.home, self.clock, self.palette = home, clock, Palette()
        self.ledger = Hands(home)
        self.stage = load_stage(home, self.ledger.look().theme)
        self.open()

    def open(self):
        self.ledger = Hands(self.home)
        self.runner = Runner(self.ledger, Device())
        self.resize(80, 24)
        self.runner.send(Opened())

    def resize(self, columns, rows):
        self.size = columns, rows
        self.runner.send(Resized(columns, rows))

    def press(self, *keys):
        for key in keys:
            self.runner.send(Key(key))
            self.runner.look()

    def click(self, words):
        """On the last character of the words, wherever they stand."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        self.press(self.frame.key_at(cells(line[: line.index(words)] + words) - 1, y))

    def wait(self, seconds=0, minutes=0, days=0):
        self.clock.shift(seconds + 60 * minutes + 86_400 * days)
        self.runner.poll()
        self.runner.look()

    def set(self, calls=None, **fields):
        """Put the pet straight into a state that would take days to reach."""
        with shortcut(self.ledger) as world:
            for field, value in fields.items():
                setattr(world.pet, field, value * POINT if field in ("food", "fun") else value)
            world.pet.work.calls = world.pet.work.calls if calls is None else calls
        self.runner.look()

    def elsewhere(self, kind, **data):
        Hands(self.home).act(kind, **data)
        self.wait()

    @property
    def view(self):
        return self.runner.view

    @property
    def status(self):
        return self.view.status

    @property
    def frame(self):
        return self.runner.model.render(self.view, Display(*self.size, self.palette, self.stage))

    @property
    def lines(self):
        return [plain(row) for row in self.frame.rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def reads(self, sentence):
        """Whether its words are all on the screen in order, however they are wrapped."""
        rest = self.text
        for word in sentence.split():
            _, found, rest = rest.partition(word)
            if not found:
                return False
        return True


@pytest.fixture
def egg(home, clock, monkeypatch, tmp_path):
    """The very first run, on a machine with no coding agent."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return Toy(home, clock)


@pytest.fixture
def toy(egg):
    """Pixel has hatched, seen some work and fallen quiet."""
    egg.ledger.act("name", name="Pixel")
    egg.press(*["space"] * 5)
    egg.elsewhere("call", marks=["read"])
    egg.wait(40)
    return egg
