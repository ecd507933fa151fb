"""What the device has open just now: all that its frame is drawn from, beside the view."""

from msgspec import Struct

from tama.device.layout import sheet_box
from tama.device.panel import Choice
from tama.device.sheet import MARGINS, Sheet, Space
from tama.live.game import Game
from tama.live.hop.player import Hop
from tama.text.words import tr
from tama.view.model import View


class Showing(Struct, frozen=True):
    size: tuple[int, int] = (80, 24)
    plain: bool = False
    sheet: Sheet | None = None
    position: int = 0
    """The sheet's chosen option, or how far it has scrolled."""
    game: Game | None = None
    hop: Hop | None = None
    pressed: str = ""
    pressed_at: float = 0
    connected: bool = True

    @property
    def playing(self) -> bool:
        return bool(self.game and not self.game.ended_at)

    def room(self, sheet: Sheet) -> Space:
        if self.plain:
            return Space(sheet.widths[1], 0, plain=True)
        box = sheet_box(*self.size, sheet.widths)
        return Space(max(8, box.width - MARGINS[0]), max(1, box.height - MARGINS[1]))

    def offers(self, view: View) -> list[Choice]:
        """The keys that only mean something at this point in the pet's life."""
        status = view.status
        if status.state == "departed":
            return [Choice("r", tr("bring it home")), Choice("n", tr("lay a new egg"))]
        return (
            [] if self.connected or status.work.calls else [Choice("a", tr("connect your agent"))]
        )
