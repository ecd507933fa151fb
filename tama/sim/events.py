"""Everything that can happen to the pet. Events are the truth; a world is only their fold.

They are stored and travel between machines, so they hold nothing private. The hook writes the
same shapes as plain JSON. A change here is a change of the save's format.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tama.settings import Choices
from tama.sim.state import Gifts, Identity, Reading, World

Amount = Annotated[int, Meta(ge=0, le=1 << 40)]
Side = Literal["", "left", "right"]


class Event(Struct, kw_only=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    """The ledger fills these in: an event that has no time is stamped with the present."""

    at: int = 0
    offset: int = 0
    """Minutes east of UTC, which decides night and day."""
    origin: str = ""
    """The data folder where it happened."""
    number: int = 0
    """Its place among the events of that origin, from 1."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


# What coding agents do


class SessionEvent(Event, kw_only=True):
    session: str = ""
    """A short hash of the host's id for the coding session."""


class SessionStart(SessionEvent, tag="session_start"): ...


class SessionEnd(SessionEvent, tag="session_end"): ...


class Prompt(SessionEvent, tag="prompt"): ...


class NeedsYou(SessionEvent, tag="needs_you"): ...


class AgentStart(SessionEvent, tag="agent_start"): ...


class AgentEnd(SessionEvent, tag="agent_end"): ...


class TurnEnd(SessionEvent, tag="turn_end"):
    tokens: Amount = 0


class Call(SessionEvent, tag="call"):
    """A finished tool call."""

    marks: list[str]
    witness: str = ""
    """Who reports a commit or push: `agent`, `shell` or `git`. All three may see the same one."""
    took: Amount = 0
    counted: bool = False
    """It is the result of a call that was counted when it went into the background."""


# What the keeper does to one pet


class PetEvent(Event, kw_only=True):
    pet: str = ""
    """Its `uid`. Left empty, the ledger names the pet that was last seen at home."""


class Care(PetEvent): ...


class Feed(Care, tag="feed"): ...


class Snack(Care, tag="snack"): ...


class Clean(Care, tag="clean"): ...


class Medicine(Care, tag="medicine"): ...


class Lights(Care, tag="lights"): ...


class Scold(Care, tag="scold"): ...


class Pat(Care, tag="pat"): ...


class Talk(Care, tag="talk"): ...


class Play(Care, tag="play"):
    """One round of left or right."""

    guess: Side = ""


class Rename(PetEvent, tag="name"):
    name: str


class Wear(PetEvent, tag="wear"):
    look: str


class Hat(PetEvent, tag="hat"):
    thing: str
    """Empty takes it off."""


class Recall(PetEvent, tag="recall"): ...


# Everything else


class Egg(Event, tag="egg"):
    """A new pet. An adopted one comes with the date on which it first hatched."""

    uid: str
    identity: Identity
    wearing: str = ""
    hatched_at: int = 0
    adult: str = ""
    """The form that an adopted pet arrives in."""


class Arrival(Event, tag="arrival"):
    """The world of an export."""

    world: World
    guest: bool = False
    """Its pet waits in the hall, if another is at home."""


class Keep(Event, tag="keep"):
    """Gifts that the keeper has already seen. This keeps them if a replay would not earn them."""

    gifts: Gifts


class Arrange(Event, tag="arrange"):
    """A thing comes to the best spot or goes in the cupboard. Without one, both are undone."""

    thing: str = ""
    shown: bool = True


class Hemisphere(Event, tag="hemisphere"):
    south: bool


class Choose(Event, tag="choose"):
    """Only the settings in `keys` change, so two machines can each change one."""

    choices: Choices
    keys: list[str]


class Pause(Event, tag="pause"):
    on: bool


class Vacation(Event, tag="vacation"):
    on: bool
    until: Amount = 0


class Snooze(Event, tag="snooze"):
    until: Amount


class Outdoor(Event, tag="outdoor"):
    minutes: Amount


class Fitness(Event, tag="fitness"):
    reading: Reading | None = None


class Hopped(Event, tag="hopped"):
    """A score at Bug Hop. Only the highest is kept, and it earns nothing."""

    score: Amount


class Prestige(Event, tag="prestige"): ...


class TipRead(Event, tag="tip_read"):
    tip: str


class LeapUndone(Event, tag="leap_undone"):
    """The clock had leapt ahead by so many seconds, and is right again. See `wrong_clock`."""

    seconds: Amount


class SetBack(Event, tag="set_back"):
    """The clock has gone back to before anything that can be folded again."""


AnyEvent = (
    SessionStart | SessionEnd | Prompt | NeedsYou | AgentStart | AgentEnd | TurnEnd | Call
    | Feed | Snack | Clean | Medicine | Lights | Scold | Pat | Play | Rename | Wear | Recall
    | Egg | Arrival | Keep | Choose | Pause | Vacation | Snooze | Outdoor | Fitness | Prestige
    | TipRead | LeapUndone | SetBack | Hat | Arrange | Hemisphere | Talk | Hopped
)  # fmt: skip

KINDS: dict[str, type[Event]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyEvent)}
