"""What a live view is made of: messages in, effects and frames out.

A surface is a frozen value. The loop in `tama.terminal` owns the keyboard, the clock and the
screen, so a surface is tested by calling its two methods.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, Self

from msgspec import Struct

from tama.app.absence import Absence
from tama.art.stage import Stage
from tama.content.library import Library
from tama.live.effects import Effect
from tama.live.game import Game
from tama.sim.log import Entry
from tama.sim.state import World
from tama.text.ansi import Palette
from tama.text.spans import Row
from tama.view.model import View

if TYPE_CHECKING:
    from tama.install.offers import Offer


class Message(Struct, frozen=True):
    """Anything that a surface is told."""


class Opened(Message, frozen=True):
    """The first frame is on the screen."""


class Changed(Message, frozen=True):
    """The view differs from the last one in more than its time."""


class Ticked(Message, frozen=True):
    """The view has been brought up to now, as it is before every frame."""


class Resized(Message, frozen=True):
    """Sent before the first frame too."""

    columns: int
    rows: int


class Key(Message, frozen=True):
    """A character, or a name such as `left`, `enter`, `escape` or `space`. A click on a hotspot
    arrives as its key, and in plain mode so does a whole line."""

    name: str


class Played(Message, frozen=True):
    game: Game | None
    """None if the pet will not play. It has said why."""


class Fetched(Message, frozen=True):
    purpose: str
    world: World
    library: Library
    entries: list[Entry]


class Browsed(Fetched, frozen=True):
    stage: Stage


class Saved(Message, frozen=True):
    path: str


class Returned(Message, frozen=True):
    absence: Absence
    library: Library


class Checked(Message, frozen=True):
    connected: bool


class AgentsFound(Message, frozen=True):
    offers: "tuple[Offer, ...]"


class AgentsConnected(Message, frozen=True):
    offers: "tuple[Offer, ...]"


class Display(Struct, frozen=True):
    """What there is to draw on, and the stage that draws the pet in the current theme."""

    columns: int
    rows: int
    palette: Palette
    stage: Stage


class Hotspot(Struct, frozen=True):
    """Cells where a click counts as a key."""

    key: str
    x: int
    y: int
    width: int
    height: int = 1

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Frame(Struct, frozen=True):
    """Rows from the top of the window, none wider than it. The last hotspot lies on top.

    `lasts` is the seconds until it would look different even though the view stays the same.
    """

    rows: Sequence[Row]
    lasts: float = math.inf
    hotspots: Sequence[Hotspot] = ()

    def key_at(self, x: int, y: int) -> str:
        return next((spot.key for spot in reversed(self.hotspots) if spot.holds(x, y)), "")


class Listener(Protocol):
    def update(self, message: Message, view: View) -> tuple[Self, Sequence[Effect]]: ...


class Surface(Listener, Protocol):
    def render(self, view: View, display: Display) -> Frame: ...
