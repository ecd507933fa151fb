"""What the view asks the art to draw. Values only, so that commands can build them cheaply."""

from msgspec import Struct

from tama.occasions import Act, acts_of
from tama.sim.almanac import Season, Use, Weather

POSES = ("stand", "breathe", "squash", "stretch", "slump", "step_left", "step_right")

RESTING, WORKING, REACTING = map(acts_of, ("resting", "working", "reacting"))
CARING, CEREMONIES, SPORTS = map(acts_of, ("caring", "ceremony", "sport"))
ACTS = tuple(Act)
ONE_OFFS = (*REACTING, *CARING, *CEREMONIES, Act.RUN, Act.FAIL)
MOST_MINIS = 6
FAREWELL_SECONDS = 2
"""How long a mini stays after its subagent has ended."""


def seconds_of(act: str) -> float:
    """How long one of `ONE_OFFS` takes to play."""
    return 5 if act in CEREMONIES else 4 if act in (Act.COMMIT, Act.RUN) else 2.5


class Look(Struct, frozen=True):
    """Everything that decides how the pet is drawn, apart from what it is doing."""

    form: str
    """Empty for the plain species, as a child."""
    species: str
    hat: str = ""
    """One of the cast's hats, or a thing that can be worn."""
    colour: str = ""
    """The name of a tint in `species.toml`, from uncommon up."""
    shiny: bool = False
    path: str = ""
    aura: bool = False
    tier: str = ""
    """The vitality tier; empty without fresh fitness data."""
    size: int = 0
    """How many of the three steps of growth it has earned by training."""
    cracks: int = 0
    """How close an egg is to hatching, 0 to 3."""
    whole: bool = False
    """Whether it is the form's whole creature, and not its own species in the form's costume."""


class Monitor(Struct, frozen=True):
    """The heartbeat monitor. `vitality` is 0 to 100, or None when the data is stale."""

    hardware: str
    tier: str
    vitality: int | None


class Mini(Struct, frozen=True):
    """A subagent. `left` is when it ended, or 0 while it runs."""

    joined: float
    left: float = 0
    failed: bool = False


class Visitor(Struct, frozen=True):
    """A guest, or a neighbour from the hall of fame."""

    look: Look
    manner: Use = "admire"


class Room(Struct, frozen=True):
    """The pet's room at one moment. Names are ids in the atlas."""

    things: tuple[str, ...] = ()
    """In order of preference: earlier ones get better spots, and what does not fit is left out."""
    hour: int = 12
    weather: Weather = "clear"
    festival: str = ""
    visitor: Visitor | None = None
    using: str = ""
    """The thing that the pet takes up while it is idle."""


class Scene(Struct, frozen=True):
    """One moment of the pet's life. Times are seconds since the epoch."""

    look: Look
    act: Act = Act.IDLE
    since: float = 0
    face: str = ""
    """Replaces the face that the act would choose."""
    before: Look | None = None
    """What it looked like before a ceremony."""
    bugs: int = 0
    calling: bool = False
    dark: bool = False
    minis: tuple[Mini, ...] = ()
    monitor: Monitor | None = None
    scenery: bool = True
    ceiling: int = 0
    """The rows at the top that a speech bubble covers. Things that it would half hide keep out."""
    pace: int = 100
    """Speed of motion in percent; 0 holds one still frame."""
    season: Season | None = None
    """Without one, it is always summer."""
    room: Room | None = None
    """Drawn behind the pet, in place of the scenery."""
    visitor: Visitor | None = None
    """Where no room is drawn, it stands in the scenery."""
    away: bool = False
    """The pet is on a trip, and its note is in its place."""
