"""The shape of `data/rules.toml`, where each number is explained."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tama.sim.almanac import Almanac

Count = Annotated[int, Meta(ge=1, le=100_000)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Hour = Annotated[int, Meta(ge=0, le=23)]
Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]


class Section(Struct, forbid_unknown_fields=True):
    pass


class TimeRules(Section):
    catch_up_days: Annotated[int, Meta(ge=1, le=366)]
    wrong_clock_hours: Count
    nap_after_minutes: Count
    tucked_hours: Count
    alone_after_minutes: Count
    sleep_slowdown: Count
    echo_seconds: Count
    tip_minutes: Count


class BodyRules(Section):
    food_minutes: Count
    fun_minutes: Count
    sick_food_percent: Count
    sick_fun_percent: Count
    bug_fun_percent: Count
    most_bugs: Annotated[int, Meta(ge=1, le=12)]
    bug_one_in: Count
    meal_bug_minutes: tuple[Count, Count]
    sick_from_bugs: Count
    sick_per_bug: Count
    sick_starving: Count
    sick_overweight: Count
    two_doses_percent: Count
    tantrum_one_in: Count
    tantrum_above: Count
    overweight_percent: Count
    burn_gram_minutes: Count


class NeedRules(Section):
    call_bugs: Count
    patience_minutes: Count
    mistake_gap_minutes: Count
    warn_hours: Count
    leave_hours: Count
    grace_hours: Count
    well_above: Count
    recall_food: Count


class CallMinutes(Section):
    sick: Count
    hungry: Count
    bored: Count
    bugs: Count
    tantrum: Count
    adult_tantrum: Count


class GentleRules(Section):
    call_minutes: CallMinutes
    found_food: Percent
    found_fun: Percent
    patience_minutes: Count
    mistake_gap_minutes: Count
    excused_minutes: Count
    rest_after_hours: Count
    rested_meters: Percent


class TripRules(Section):
    after_hours: Count
    weekend_hours: tuple[Count, Count]
    holiday_hours: tuple[Count, Count]
    dull_hours: Count
    leaning_days: Count
    haunt_lots: Percent


class GuestRules(Section):
    break_minutes: tuple[Count, Count]
    stay_minutes: Count
    neighbour_one_in: Count


class CareRules(Section):
    meal_food: Count
    meal_grams: Count
    snack_fun: Count
    snack_food: Count
    snack_grams: Count
    game_rounds: Annotated[int, Meta(ge=1, le=15)]
    game_wins: Count
    game_won_fun: Count
    game_lost_fun: Count
    game_food_cost: Count
    game_grams_cost: Count
    lightest_below_base: Count
    clean_fun: Count
    needless_medicine_cost: Count
    scold_discipline: Count
    unfair_scold_cost: Count
    pat_fun: Count
    pat_seconds: Count
    pats_to_hatch: Count


class WorkRules(Section):
    edit_food: Count
    pass_fun: Count
    fail_fun_cost: Count
    commit_fun: Count
    commit_food: Count
    push_fun: Count
    squashed_bugs: Count
    epic_squashed_bugs: Count
    night_hours: tuple[Hour, Hour]
    welcome_back_days: Count


class Milestone(Section):
    minutes: Count
    calls: Count


class GrowthRules(Section):
    egg_minutes_with_a_call: Count
    egg_minutes: Count
    neat_teen_mistakes: Count
    neglected_mistakes: Count
    wild_neglected_mistakes: Count
    model_mistakes: Count
    model_tantrums: Count
    owl_turns: Count
    owl_percent: Count
    birthdays: list[Count]
    stages: dict[str, Milestone]
    adults: dict[str, dict[str, Count]]


class Odds(Section):
    percent: Count
    floor: Count


class IdentityRules(Section):
    shiny_one_in: Count
    peak_stat: tuple[Count, Count]
    weak_stat_most: Count
    other_stat_most: Count
    names: Annotated[list[Annotated[str, Meta(min_length=1, max_length=20)]], Meta(min_length=1)]
    rarities: dict[Rarity, Odds]
    traits: dict[str, str]


class LevelRules(Section):
    first_of_day_xp: Count
    streak_xp: Count
    most_streak_xp: Count
    commit_xp: Count
    calls_per_xp: Count
    recovery_xp: Count
    most_work_xp: Count
    curve: Count
    highest: Count
    path_level: Count
    path_stats: Count
    prestige_stats: Count
    loop_coach_level: Count
    clock_coach_level: Count
    worried_after_failures: Count


class GrowthStep(Section):
    days: Annotated[int, Meta(ge=0)]
    healthy_days: Count
    hardware: Literal["mono", "colour", "flat"]


class LoadBySport(Section):
    run: Count
    cycle: Count
    swim: Count
    walk: Count
    hike: Count
    row: Count
    strength: Count
    yoga: Count
    other: Count


class FitnessRules(Section):
    start: Percent
    closes_percent: Percent
    thriving: Percent
    healthy: Percent
    wilting: Percent
    thriving_fun_percent: Count
    healthy_fun_percent: Count
    thriving_sick_percent: Count
    athlete_days: Count
    aged_hours: Count
    stale_days: Count
    readout_minutes: Count
    trimp_percent: Count
    load_percent: LoadBySport
    growth: tuple[GrowthStep, GrowthStep, GrowthStep]


class Nag(Section):
    after_minutes: Count
    from_debt: Count
    repeat_minutes: Count | None = None


class ScreenRules(Section):
    gap_minutes: Count
    tail_minutes: Count
    memory_days: Count
    free_minutes: Count
    light_minutes: Count
    light_rate: Count
    heavy_rate: Count
    break_rate: Count
    break_most: Count
    long_break_minutes: Count
    long_break_rate: Count
    outdoor_rate: Count
    outdoor_most: Count
    longest_outdoor_minutes: Count
    nudge_seconds: Count
    bands: tuple[Count, Count, Count]
    nags: dict[str, Nag]


class VoiceRules(Section):
    pause_minutes: Count
    same_topic_minutes: Count
    musing_minutes: Count
    earshot_minutes: Count
    turn_seconds: Count
    small_talk_minutes: Count
    news_minutes: Count
    long_fight_runs: Count
    holiday_days: Count
    many: Annotated[int, Meta(ge=2)]
    keeps: list[str]
    bubble_only: list[str]
    usual_news: Count
    news: dict[str, Count]
    small_talk: dict[str, Count]

    def weekly(self, topic: str) -> int:
        """How often in a week it may bring that up."""
        return self.small_talk.get(topic) or self.news.get(topic.partition(" ")[0], self.usual_news)


class Rules(Section):
    time: TimeRules
    body: BodyRules
    needs: NeedRules
    gentle: GentleRules
    trips: TripRules
    guests: GuestRules
    care: CareRules
    work: WorkRules
    growth: GrowthRules
    identity: IdentityRules
    levels: LevelRules
    fitness: FitnessRules
    screen: ScreenRules
    voice: VoiceRules


class Lineage(Section):
    """The form that plays each part in growing up, from `species.toml`."""

    baby: str
    child: str
    neat_teen: str
    wild_teen: str
    neglected: str
    model: str
    athlete: str
    night_owl: str


class Rulebook(Struct, frozen=True):
    """Everything that the simulation is handed."""

    rules: Rules
    lineage: Lineage
    grams: dict[str, int]
    """Each form's base weight."""
    almanac: Almanac
    goals: dict[str, list[tuple[int, str]]]
    """For each of the keeper's totals, the things that it earns and at what count."""
