"""Everything that the simulation remembers. This is the save's snapshot and the export.

A change here is a change of the save's format. Give each date the type `Instant` or `Day`, and
`wrong_clock` takes care of it.
"""

from typing import Annotated, Literal, TypeVar

from msgspec import Struct, convert, field, msgpack
from msgspec.structs import astuple

from tama.settings import Choices
from tama.sim.almanac import Season

MINUTE, HOUR, DAY = 60, 3600, 86_400
MINUTES_A_DAY = 1440

POINT = 120_000
"""One of a meter's hundred points. It is large so that a minute's drain is a whole number."""
FULL = 100 * POINT

Stage = Literal["egg", "baby", "child", "teen", "adult"]
Reason = Literal["cloud", "retired", "swapped", "import"]
Personality = Literal["earnest", "sarcastic", "chill"]

Instant = Annotated[int, "instant"]
"""Seconds since the epoch; 0 is never."""
Day = Annotated[int, "day"]
"""Local days since 1970-01-01; 0 is never."""
Gifts = dict[str, dict[str, Instant]]
"""For each kind, such as `looks` or `keepsakes`, what the keeper has and since when."""
Facts = dict[str, int | str]
"""What a quip may mention."""


class Strict(Struct, forbid_unknown_fields=True):
    """Refuses unknown fields. They are a newer tama's, and saving without them would lose them."""


class Identity(Strict):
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


class Work(Strict):
    """The work that one pet has watched."""

    calls: int = 0
    marks: dict[str, int] = {}
    turns: int = 0
    night_turns: int = 0
    tokens: int = 0


class Departure(Strict):
    at: Instant
    reason: Reason


class Stop(Strict):
    at: Instant
    place: str


class Trip(Strict):
    since: Instant
    season: Season
    stops: list[Stop] = []
    """Each is further from home, and is reached only if the keeper stays away until then."""
    postscript: str = ""
    """What else it will talk about: a leaning, or the season."""


class Stay(Strict):
    """A visit, from a guest or from a neighbour in the hall of fame."""

    who: str
    since: Instant
    day: Day


class Pet(Strict):
    uid: str
    """Random, so that it names this pet alone on every machine. Two pets can share an identity."""
    identity: Identity
    weight: int
    laid_at: Instant
    home_since: Day
    """The day on which it was laid or last came back."""
    hatched_at: Instant = 0
    stage: Stage = "egg"
    form: str = "egg"
    wearing: str = ""
    hat: str = ""
    """A thing of the keeper's that it has on."""
    in_costume: bool = True
    """False for an adult from before there were costumes, until its keeper changes its look."""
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
    resting: bool = False
    """Left alone in gentle mode: it needs nothing until it is woken."""
    trip: Trip | None = None
    """While it is out it needs nothing, and counts as napping."""

    calling: str = ""
    called_for: int = 0
    """Minutes of calling in gentle mode, since it was last seen to."""
    waited: int = 0
    """Minutes of calling, awake, with the keeper there."""
    forgiving: int = 0
    """Awake minutes in which no further mistake is counted."""
    mistakes: int = 0
    tantrums_ended: int = 0
    neglect: int = 0
    """In half minutes, because it falls at half the rate that it rises."""
    warned_for: int | None = None
    """Minutes since it warned that it may leave."""
    warning_heard: bool = False
    """The keeper has been there since the warning, and `warned_for` counts from then."""

    patted_at: Instant = 0
    rounds_played: int = 0
    game: list[bool] = []
    """The rounds of the game in progress, true for each one that the keeper won."""
    work: Work = field(default_factory=Work)
    healthy_days: list[Day] = []
    size: int = 0
    departures: list[Departure] = []


class Diary(Strict, array_like=True):
    """One day's totals, for recaps."""

    day: Day
    calls: int = 0
    edits: int = 0
    tests_passed: int = 0
    tests_failed: int = 0
    commits: int = 0
    pushes: int = 0
    turns: int = 0
    care: int = 0
    origin: str = ""


def added_up(day: int, pages: list[Diary]) -> Diary:
    """One page for what several machines wrote on that day."""
    counts = (astuple(page)[1:-1] for page in pages)
    return convert([day, *map(sum, zip(*counts, strict=True))], Diary)


class Keeper(Strict):
    """What belongs to the person and passes from pet to pet."""

    xp: int = 0
    prestige: int = 0
    streak: int = 0
    active_day: Day = 0
    failures: int = 0
    """Failed calls in a row."""
    red_runs: int = 0
    """Failed test runs since the last green one."""
    work_xp: tuple[Day, int] = (0, 0)
    """What work has earned on the last day on which it earned any."""
    left_day: Day = 0
    back_day: Day = 0
    """The last days on which a trip began and ended."""
    favourites: list[str] = []
    cupboard: list[str] = []
    """The things that the keeper has brought forward in the room, and put away."""
    gifts: Gifts = {}
    totals: dict[str, int] = {}
    pages: list[Diary] = []
    """A page for each day and origin, oldest first."""

    @property
    def album(self) -> dict[str, int]:
        """The forms and species ever reached."""
        return self.gifts.get("looks", {})

    @property
    def keepsakes(self) -> dict[str, int]:
        """Every thing that it owns: finds, mementos and furnishings too."""
        return self.gifts.get("keepsakes", {})

    @property
    def diary(self) -> list[Diary]:
        """A page for each day, with the work of every machine."""
        days: dict[int, list[Diary]] = {}
        for page in self.pages:
            days.setdefault(page.day, []).append(page)
        return [added_up(day, pages) for day, pages in days.items()]


class Share(Strict):
    """One origin's part of the totals, so that joining two worlds counts nothing twice."""

    number: int = 0
    """Its last event that is in this world."""
    at: Instant = 0
    xp: int = 0
    totals: dict[str, int] = {}
    work: dict[str, Work] = {}
    """By the pet's `uid`."""


class Outing(Struct, frozen=True, forbid_unknown_fields=True):
    sport: str
    end: Instant
    minutes: int
    load: int


class Reading(Struct, frozen=True, forbid_unknown_fields=True):
    """What the workouts add up to. It reaches the pet as a `fitness` event."""

    vitality: int
    """In thousandths of a point, so 0 to 100,000."""
    data_at: Instant
    """How far the data reaches: the newest workout's end or covered moment."""
    day: Day
    """The last day that `loads` holds."""
    loads: list[int] = []
    """The load of each of the 28 days up to `day`."""
    healthy_days: list[Day] = []
    """The days, of the last 400 with data, whose score is healthy or better."""
    thriving_days: int = 0
    """Days in a row, up to the newest data, on which vitality was thriving."""
    workouts: int = 0
    minutes: int = 0
    sports: int = 0
    """How many different sports there are among all the workouts."""
    recent: list[Outing] = []
    """The workouts of the last week with data, oldest first."""
    points: list[int] = []
    """What each day of `loads` adds to the week. Empty in a reading that 1.0.0 made."""


class ScreenTime(Strict):
    sessions: list[tuple[Instant, Instant]] = []
    """The first and last event of each stretch at the screen."""
    outdoors: list[tuple[Instant, int]] = []
    """When each spell outdoors ended, and its minutes."""
    snoozed_until: Instant = 0
    nudges: int = 0
    """How many have fallen due in the current session."""
    band: int = 0
    strained_day: Day = 0
    """The last day on which debt reached the first band."""
    rested_days: int = 0


class Sighting(Strict):
    """A recent commit or push, and who has reported it."""

    mark: str
    end: Instant
    witnesses: list[str]


class Saying(Strict):
    """Something said, with its turn on the status line."""

    topic: str
    count: int
    facts: Facts
    session: str = ""
    aside: bool = False
    """No bubble has shown it to the keeper yet, so the band says it too when its turn comes."""
    at: Instant = 0
    """0 while it waits for the keeper."""
    until: Instant = 0


class Speech(Strict):
    week: dict[str, list[Instant]] = {}
    """When it has spoken of each topic lately."""
    sayings: list[Saying] = []
    spoke_at: Instant = 0
    heard_at: Instant = 0
    """When the keeper was last there to listen."""
    greeted: Day = 0


class World(Strict):
    """The pet, the hall of fame and the keeper. With its defaults, it is before the first egg."""

    at: Instant = 0
    """The pet's clock."""
    offset: int = 0
    day: Day = 0
    event_at: Instant = 0
    present_at: Instant = 0
    """The keeper's last prompt or care."""
    zone_origin: str = ""
    """The machine whose time zone decides night and day."""
    south: bool = False
    """The hemisphere, which decides the seasons."""
    behind: tuple[int, int] = (0, 0)
    """The seconds and days by which every date here was moved back, to follow the clock."""
    pet: Pet | None = None
    hall: list[Pet] = []
    guest: Stay | None = None
    """The latest, who may have gone since."""
    generation: int = 0
    keeper: Keeper = field(default_factory=Keeper)
    shares: dict[str, Share] = {}
    choices: Choices = Choices()
    paused: bool = False
    vacation: bool = False
    vacation_until: Day = 0
    """The day on which the vacation ends; 0 when it has no end."""
    days_away: list[Day] = []
    sessions: dict[str, Instant] = {}
    """The last event of each open coding session."""
    sightings: list[Sighting] = []
    reading: Reading | None = None
    screen: ScreenTime = field(default_factory=ScreenTime)
    tips: dict[str, Instant] = field(default_factory=lambda: {"debt": 0})
    """What has yet to be explained by a command, and when the status line began to show it."""
    said: dict[str, int] = {}
    """How often it has spoken of each topic, so that no quip repeats early."""
    speech: Speech = field(default_factory=Speech)

    @property
    def gentle(self) -> bool:
        return self.choices.mode == "gentle"

    @property
    def everyone(self) -> list[Pet]:
        return [*self.hall, self.pet] if self.pet else self.hall

    def has(self, origin: str) -> int:
        """How many of that origin's events are in it."""
        return self.shares[origin].number if origin in self.shares else 0


R = TypeVar("R", bound=Strict)


def copy_of(record: R) -> R:
    """A deep copy. The round trip through bytes is many times quicker than `copy.deepcopy`."""
    return msgpack.decode(msgpack.encode(record), type=type(record))


def points(meter: int) -> int:
    """A meter as 0 to 100. It rounds up, so 0 means empty."""
    return -(-meter // POINT)


def local_day(at: int, offset: int) -> int:
    return (at + offset * MINUTE) // DAY


def weekday(day: int) -> int:
    """Monday is 0."""
    return (day + 3) % 7
