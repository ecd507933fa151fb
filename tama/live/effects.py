"""What a surface can ask for, as values. `errands` carries them out, and some have an answer."""

from typing import TYPE_CHECKING

from msgspec import Struct

from tama.content.theme import Theme
from tama.live.game import Game
from tama.sim.events import KINDS, Event, Side

if TYPE_CHECKING:
    from tama.install.offers import Offer


class Effect(Struct, frozen=True):
    pass


class RecordEvent(Effect, frozen=True):
    event: Event


class Configure(Effect, frozen=True):
    key: str
    text: str


class Say(Effect, frozen=True):
    """A line of text, in plain mode."""

    text: str


class Quit(Effect, frozen=True):
    pass


class LayEgg(Effect, frozen=True):
    pass


class Invite(Effect, frozen=True):
    """To a game of left or right. Answered with `Played`."""


class Guess(Effect, frozen=True):
    """Answered with `Played`."""

    game: Game
    side: Side


class Fetch(Effect, frozen=True):
    """What a view leaves out. Answered with `Fetched`, which says again what it is for."""

    purpose: str
    entries: int
    """How many of the log's newest."""


class Browse(Effect, frozen=True):
    """A `Fetch` for a page with pictures. Answered with `Browsed`."""

    purpose: str
    theme: Theme


class SaveFile(Effect, frozen=True):
    """In the downloads folder, or else in the home folder. Answered with `Saved`."""

    name: str
    text: str


class Visit(Effect, frozen=True):
    """The keeper is looking. Answered with `Returned` if they had been away."""


class GoToAgent(Effect, frozen=True):
    """To the one that has waited longest."""


class CheckAgents(Effect, frozen=True):
    """Answered with `Checked`."""


class FindAgents(Effect, frozen=True):
    """Answered with `AgentsFound`."""


class ConnectAgents(Effect, frozen=True):
    """Answered with `AgentsConnected`."""

    offers: "tuple[Offer, ...]"


def giving(command: str) -> Effect:
    """What a care key asks for."""
    return Invite() if command == "play" else RecordEvent(KINDS[command]())
