"""What can happen to the pet, and what it is seen doing. TOML files and the log use the values."""

from enum import StrEnum
from typing import Self


class Act(StrEnum):
    """An animation, and its family."""

    family: str

    def __new__(cls, value: str, family: str = "") -> Self:
        act = str.__new__(cls, value)
        act._value_, act.family = value, family
        return act

    # With nothing to do
    IDLE = "idle", "resting"
    DOZE = "doze", "resting"
    SLEEP = "sleep", "resting"
    SICK = "sick", "resting"
    TANTRUM = "tantrum", "resting"
    VACATION = "vacation", "resting"
    GONE = "gone", "resting"

    # Acting out the agent's work
    THINK = "think", "working"
    READ = "read", "working"
    SEARCH = "search", "working"
    EDIT = "edit", "working"
    SHELL = "shell", "working"
    WEB = "web", "working"
    WAVE = "wave", "working"
    RUN = "run", "working"
    FAIL = "fail", "working"

    # On how something went
    JUMP = "jump", "reacting"
    CHEER = "cheer", "reacting"
    TEST_PASS = "test_pass", "reacting"
    TEST_FAIL = "test_fail", "reacting"
    COMMIT = "commit", "reacting"
    PUSH = "push", "reacting"
    POOP = "poop", "reacting"

    # Being looked after
    EAT = "eat", "caring"
    SNACK = "snack", "caring"
    REFUSE = "refuse", "caring"
    CLEAN = "clean", "caring"
    MEDICINE = "medicine", "caring"
    SCOLD = "scold", "caring"
    PAT = "pat", "caring"
    LOOK_LEFT = "look_left", "caring"
    LOOK_RIGHT = "look_right", "caring"

    # The big moments
    HATCH = "hatch", "ceremony"
    GROW = "grow", "ceremony"
    LEAVE = "leave", "ceremony"
    REBOOT = "reboot", "ceremony"

    # The sport that its keeper has just done
    SPORT_RUN = "sport_run", "sport"
    SPORT_CYCLE = "sport_cycle", "sport"
    SPORT_SWIM = "sport_swim", "sport"
    SPORT_OTHER = "sport_other", "sport"


MILESTONE = "The log keeps it for good."
NUDGE = "It sends the keeper outside, so a snooze silences it."
TALE = "Its lines are in data/world/, and not among the quips."


class Occasion(StrEnum):
    """Something that the rules report: the act that goes with it, if any, and what else is true."""

    act: Act | None
    traits: tuple[str, ...]

    def __new__(cls, value: str, act: Act | None = None, *traits: str) -> Self:
        occasion = str.__new__(cls, value)
        occasion._value_, occasion.act, occasion.traits = value, act, traits
        return occasion

    FED = "fed", Act.EAT
    FULL = "full", Act.REFUSE
    REFUSE_TANTRUM = "refuse_tantrum", Act.REFUSE
    SNACK = "snack", Act.SNACK
    ROUND_WON = "round_won"
    ROUND_LOST = "round_lost"
    GAME_WON = "game_won", Act.CHEER
    GAME_LOST = "game_lost", Act.REFUSE
    TOO_SICK = "too_sick", Act.REFUSE
    TOO_HUNGRY = "too_hungry", Act.REFUSE
    CLEANED = "cleaned", Act.CLEAN
    ALREADY_CLEAN = "already_clean", Act.REFUSE
    CURED = "cured", Act.MEDICINE
    DOSE_AGAIN = "dose_again", Act.MEDICINE
    NEEDLESS_MEDICINE = "needless_medicine", Act.MEDICINE
    TUCKED = "tucked"
    WOKE = "woke", Act.JUMP
    SCOLDED = "scolded", Act.SCOLD
    SCOLDED_UNFAIRLY = "scolded_unfairly", Act.SCOLD
    PAT = "pat", Act.PAT
    PAT_EGG = "pat_egg", Act.PAT
    STILL_EGG = "still_egg", Act.REFUSE
    ON_VACATION = "on_vacation"
    CALL_SICK = "call_sick"
    CALL_HUNGRY = "call_hungry"
    CALL_BORED = "call_bored"
    CALL_BUGS = "call_bugs"
    CALL_TANTRUM = "call_tantrum"
    BUG = "bug", Act.POOP
    MISTAKE = "mistake"
    MADE_DO = "made_do"
    REST = "rest"
    NAP = "nap"
    WARNING = "warning", None, MILESTONE
    DEPARTED = "departed", Act.LEAVE, MILESTONE
    RECALLED = "recalled", Act.JUMP, MILESTONE
    LAID = "laid", Act.JUMP, MILESTONE
    HATCHED = "hatched", Act.HATCH, MILESTONE
    GREW = "grew", Act.GROW, MILESTONE
    ADULT = "adult", Act.GROW, MILESTONE
    RENAMED = "renamed", Act.JUMP, MILESTONE
    ADOPTED = "adopted", Act.PUSH, MILESTONE
    DRESSED = "dressed", Act.JUMP
    BIRTHDAY = "birthday", Act.COMMIT, MILESTONE
    VACATION_ON = "vacation_on", None, MILESTONE
    VACATION_OFF = "vacation_off", None, MILESTONE
    WELCOME_BACK = "welcome_back", Act.JUMP
    FIRST_WORK = "first_work", Act.COMMIT, MILESTONE
    HELLO = "hello"
    TURN_END = "turn_end"
    LATE_NIGHT = "late_night"
    TEST_PASS = "test_pass", Act.TEST_PASS
    TEST_FAIL = "test_fail", Act.TEST_FAIL
    FIXED = "fixed", Act.TEST_PASS
    COMMIT = "commit", Act.COMMIT
    PUSH = "push", Act.PUSH
    ERROR = "error", Act.FAIL
    NEEDS_YOU = "needs_you"
    LEVEL_UP = "level_up", Act.PUSH, MILESTONE
    STREAK = "streak", Act.CHEER
    STREAK_ENDED = "streak_ended", None, MILESTONE
    PATH = "path", Act.PUSH, MILESTONE
    PRESTIGE = "prestige", Act.COMMIT, MILESTONE
    KEEPSAKE = "keepsake", Act.CHEER, MILESTONE
    WORKOUT = "workout"
    THRIVING = "thriving"
    HEALTHY = "healthy"
    WILTING = "wilting"
    DORMANT = "dormant"
    REBOOT = "reboot", Act.REBOOT
    UPGRADE = "upgrade", Act.GROW, MILESTONE
    TOUCH_GRASS = "touch_grass", None, NUDGE
    DEBT_LOW = "debt_low", None, NUDGE
    DEBT_MID = "debt_mid", None, NUDGE
    DEBT_HIGH = "debt_high", None, NUDGE
    DEBT_CLEAR = "debt_clear", Act.CHEER
    OUTDOOR = "outdoor", Act.CHEER
    SNOOZE = "snooze"
    NOTE = "note", None, TALE
    HOME = "home", Act.JUMP, TALE
    POSTSCRIPT = "postscript", None, TALE
    LONG_ABSENCE = "long_absence", Act.JUMP, MILESTONE, TALE
    POSTCARD = "postcard", Act.JUMP, TALE
    GUEST = "guest", Act.JUMP, TALE
    NEIGHBOUR = "neighbour", Act.JUMP, TALE
    HAT = "hat", Act.JUMP, TALE
    TALK = "talk"


def acts_of(family: str) -> tuple[Act, ...]:
    return tuple(act for act in Act if act.family == family)


def occasions_with(trait: str) -> tuple[Occasion, ...]:
    return tuple(occasion for occasion in Occasion if trait in occasion.traits)


ACT_OF: dict[str, Act] = {occasion: occasion.act for occasion in Occasion if occasion.act}
MILESTONES, NUDGES, TALES = map(occasions_with, (MILESTONE, NUDGE, TALE))
