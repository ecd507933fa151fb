"""The one view model. Every surface is a function of it, so no two can disagree."""

from msgspec import Struct

from tama.art.scene import Room, Scene
from tama.content.theme import Theme
from tama.settings import Settings
from tama.sim.almanac import Season
from tama.sim.state import Outing
from tama.view.activity import Agent


class WorkStatus(Struct, frozen=True):
    calls: int
    edits: int
    tests_passed: int
    tests_failed: int
    commits: int
    pushes: int
    turns: int
    tokens: int


class FitnessStatus(Struct, frozen=True):
    vitality: int | None
    tier: str | None
    load_7d: int
    healthy_days: int
    hardware: str | None


class ScreenStatus(Struct, frozen=True):
    session_minutes: int
    debt: float
    snoozed_until: str | None


class Status(Struct, frozen=True):
    """`tama status --json`. These fields are a public contract: add, but never change."""

    id: str
    name: str
    species: str
    rarity: str
    shiny: bool
    stage: str
    form: str
    body: str
    state: str
    mode: str
    age_minutes: int
    food: int
    fun: int
    discipline: int
    weight: int
    bugs: int
    sick: bool
    need: str | None
    mistakes: int
    work: WorkStatus
    level: int
    xp: int
    prestige: int
    path: str | None
    streak: int
    fitness: FitnessStatus | None
    screen: ScreenStatus
    mood: str
    personality: str
    stats: dict[str, int]
    wearing: str | None
    warning: str | None
    """Set from the moment that it thinks of leaving. Every surface must show it."""
    trip: str | None
    """The id of the place where it has gone."""
    visitor: str | None
    """A guest's id, or the name of a neighbour from the hall of fame."""
    season: Season
    hat: str | None


class AgentStatus(Struct, frozen=True):
    """An item of `tama agents --json`, which is a public contract too."""

    host: str
    project: str
    name: str
    state: str
    why: str | None
    minis: int
    since: str


class Remark(Struct, frozen=True):
    """Something that happened, and what the pet said about it."""

    at: float
    occasion: str
    said: str
    n: int = 0
    thing: str = ""
    session: str = ""


class Names(Struct, frozen=True):
    """Words for the status, in the user's language."""

    form: str
    species: str
    mood: str
    state: str
    feeling: str
    """Its mood while it is awake, and otherwise its state."""
    personality: str
    trait: str
    path: str
    level: str
    """Such as `Lv.6`, or `Lv.3+1 ✦ ⚔` with prestige and a path."""
    age: str
    emoji: str
    face: str
    """Five characters, with • for each eye."""


class Need(Struct, frozen=True):
    """A call for care: a word for it, and the key and the command that help."""

    word: str
    key: str
    command: str


class Progress(Struct, frozen=True):
    """The way to the next stage, which takes both the minutes and the calls."""

    minutes: int
    minutes_needed: int
    calls: int
    calls_needed: int


class Training(Struct, frozen=True):
    points: list[int]
    """The last 28 days, ending today."""
    data_age: int
    """Seconds since the newest data."""
    aged: bool
    """Old enough for the monitor to show its age."""
    fresh: Outing | None
    """A workout that ended lately, for the monitor's readout."""
    better_goal: int | None = None
    has_source: bool = False
    """Whether `tama fit sync` has anything to ask."""

    @property
    def week_points(self) -> int:
        return sum(self.points[-7:])


class HomeLife(Struct, frozen=True):
    room: Room
    note: str
    """What it has left on the door, while it is on a trip."""
    news: str
    """In a few words: where it has gone, or else who is visiting, or else the festival."""
    doing: str
    """What it does with the thing that it is using."""


class View(Struct, frozen=True):
    now: float
    settings: Settings
    theme: Theme
    status: Status
    names: Names
    scene: Scene
    home: HomeLife
    speech: Remark | None
    """What it is saying at this moment."""
    last_word: Remark | None
    """What it has said lately by itself, for a line that is read only now and then."""
    musing: str
    """A thought that is always there, for the card."""
    story: str
    need: Need | None
    progress: Progress | None
    xp_progress: tuple[int, int]
    """XP into this level and XP that it spans; equal at the highest level."""
    overweight: bool
    game: tuple[bool, ...]
    """The rounds so far of a game in progress."""
    best_hop: int
    """The keeper's best score at Bug Hop."""
    training: Training | None
    debt: int
    """The screen debt, if it is worth showing."""
    snooze_minutes: int
    agents: tuple[Agent, ...]
    """Every coding session, the one that waits for the user first."""
    callers: tuple[Agent, ...]
    """Those that wait or have failed. A view of one session has the other sessions' too."""
    focus: Agent | None
    """The one that the pet acts out, or else the one last heard from."""
    coach: tuple[str, ...]
    """The coach's signals for the session in focus, such as `×3`."""
    lively: bool
    """The agent is working or something has just happened, so `auto` shows the whole band."""
    notice: str
    """A recovery or a broken theme, for the user to read."""
    tip: str
    """Which of `wording.TIPS` to show, if any."""
    sync_trouble: str = ""
    """Being offline is ordinary, so only the stats page tells of it."""
