"""Everything that the simulation remembers. This is the save's snapshot and the export.

Times are seconds since the epoch, and days are local days since 1970-01-01. A new field needs
a default, so that older saves still open.
"""

from typing import Literal

from msgspec import Struct, field

MINUTE, HOUR, DAY = 60, 3600, 86_400
MINUTES_A_DAY = 1440

POINT = 120_000
"""One of a meter's hundred points, cut finely enough that every rate of drain is whole."""
FULL = 100 * POINT

Stage = Literal["egg", "baby", "child", "teen", "adult"]
Personality = Literal["earnest", "sarcastic", "chill"]


class Identity(Struct):
    """What was rolled for an egg. It is stored, so no later change of the tables can alter it."""

    id: str
    name: str
    species: str
    rarity: str
    shiny: bool
    personality: Personality
    stats: dict[str, int]
    hat: str = ""
    colour: str = ""
    trait: str = ""
    story: str = ""
    """An adopted pet's description of itself."""


class Work(Struct):
    """The work that one pet has watched."""

    calls: int = 0
    marks: dict[str, int] = {}
    turns: int = 0
    night_turns: int = 0
    tokens: int = 0


class Departure(Struct):
    at: int
    reason: Literal["cloud", "retired", "swapped", "import"]


class Pet(Struct):
    identity: Identity
    weight: int
    laid_at: int
    home_since: int
    """The day on which it was laid or last came back."""
    hatched_at: int = 0
    stage: Stage = "egg"
    form: str = "egg"
    wearing: str = ""
    path: str = ""
    age: int = 0
    """Minutes since hatching."""
    egg_minutes: int = 0
    egg_pats: int = 0

    food: int = FULL
    fun: int = FULL
    discipline: int = 0
    bugs: int = 0
    digesting: int = 0
    """Minutes until the latest meal becomes a bug."""
    doses: int = 0
    """Medicine still needed; above zero it is sick."""
    tantrum: bool = False
    sleep: Literal["", "napping", "tucked"] = ""
    quiet: int = 0
    """Minutes without work or care."""

    calling: str = ""
    waited: int = 0
    forgiving: int = 0
    """Awake minutes in which no further mistake is counted."""
    mistakes: int = 0
    tantrums_ended: int = 0
    neglect: int = 0
    """In half minutes, because it falls at half the rate that it rises."""
    warned_for: int | None = None
    """Minutes since it warned that it may leave."""

    patted_at: int = 0
    rounds_played: int = 0
    game: list[bool] = []
    """The rounds of the game in progress, true for each one that the keeper won."""
    work: Work = field(default_factory=Work)
    healthy_days: list[int] = []
    size: int = 0
    departures: list[Departure] = []


class Diary(Struct, array_like=True):
    """One day's totals, for recaps."""

    day: int
    calls: int = 0
    edits: int = 0
    tests_passed: int = 0
    tests_failed: int = 0
    commits: int = 0
    pushes: int = 0
    turns: int = 0
    care: int = 0


class Keeper(Struct):
    """What belongs to the person and passes from pet to pet."""

    xp: int = 0
    prestige: int = 0
    streak: int = 0
    lost_streaks: list[tuple[int, int]] = []
    """The last few: the day that was missed, and the streak. The date may prove to be wrong."""
    active_day: int = 0
    failures: int = 0
    """Failed calls in a row."""
    red_runs: int = 0
    """Failed test runs since the last green one."""
    album: list[str] = []
    """The forms and species ever reached."""
    keepsakes: dict[str, int] = {}
    """When each was earned."""
    totals: dict[str, int] = {}
    diary: list[Diary] = []


class Outing(Struct, frozen=True):
    sport: str
    end: int
    minutes: int
    load: int


class Reading(Struct, frozen=True):
    """What the workouts add up to. It reaches the pet as a `fitness` event."""

    vitality: int
    """In thousandths of a point, so 0 to 100,000."""
    data_at: int
    """How far the data reaches: the newest workout's end or covered moment."""
    day: int
    """The last day that `loads` holds."""
    loads: list[int] = []
    """The load of each of the 28 days up to `day`."""
    healthy_days: list[int] = []
    """The days, of the last 400 with data, whose score is healthy or better."""
    thriving_days: int = 0
    """Days in a row, up to the newest data, on which vitality was thriving."""
    workouts: int = 0
    minutes: int = 0
    sports: int = 0
    """How many different sports there are among all the workouts."""
    recent: list[Outing] = []
    """The workouts of the last week with data, oldest first."""


class ScreenTime(Struct):
    sessions: list[tuple[int, int]] = []
    """The first and last event of each stretch at the screen."""
    outdoors: list[tuple[int, int]] = []
    """When each spell outdoors ended, and its minutes."""
    nag: str = "normal"
    snoozed_until: int = 0
    nudges: int = 0
    """How many have fallen due in the current session."""
    band: int = 0
    strained_day: int = 0
    """The last day on which debt reached the first band."""
    rested_days: int = 0


class Sighting(Struct):
    """A recent commit or push, and who has reported it."""

    mark: str
    end: int
    witnesses: list[str]


class Rewind(Struct):
    """The clock was set back from this day. If the new date was the wrong one, it will return."""

    from_day: int
    to: int
    streak: int


class World(Struct):
    at: int
    """The pet's clock."""
    offset: int
    day: int
    event_at: int
    present_at: int
    """The keeper's last prompt or care."""
    pet: Pet | None = None
    hall: list[Pet] = []
    generation: int = 0
    keeper: Keeper = field(default_factory=Keeper)
    gentle: bool = False
    paused: bool = False
    vacation: bool = False
    vacation_until: int = 0
    """The day on which the vacation ends; 0 when it has no end."""
    vacation_ran_out: int = 0
    """The day on which the last vacation ended by itself. The date may prove to be wrong."""
    days_away: list[int] = []
    rewinds: list[Rewind] = []
    sessions: dict[str, int] = {}
    """The last event of each open coding session."""
    sightings: list[Sighting] = []
    reading: Reading | None = None
    screen: ScreenTime = field(default_factory=ScreenTime)
    said: dict[str, int] = {}
    """How often each occasion has come up, so that no quip repeats early."""


def points(meter: int) -> int:
    """A meter as 0 to 100. It rounds up, so 0 means empty."""
    return -(-meter // POINT)


def local_day(at: int, offset: int) -> int:
    return (at + offset * MINUTE) // DAY


def weekday(day: int) -> int:
    """Monday is 0."""
    return (day + 3) % 7
