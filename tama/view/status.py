"""The world as the public `Status`."""

import time

from tama.content.library import Library
from tama.settings import Settings
from tama.sim import keeper, room, screen_time, seasons, tiers, trips
from tama.sim.life import latest_pet, level_of
from tama.sim.rules import Rulebook
from tama.sim.state import MINUTE, Pet, World, points
from tama.text.words import tr
from tama.view.activity import Agent
from tama.view.looks import body_of, look_of
from tama.view.model import AgentStatus, FitnessStatus, ScreenStatus, Status, WorkStatus

PECKISH = 25
FEELINGS_LAST = 5 * MINUTE


def status_of(world: World, library: Library, settings: Settings, *, partying: bool) -> Status:
    pet, person, book = latest_pet(world), world.keeper, library.book
    identity, at_home = pet.identity, world.pet is not None and not world.vacation
    return Status(
        id=identity.id,
        name=identity.name,
        species=identity.species,
        rarity=identity.rarity,
        shiny=identity.shiny,
        stage=pet.stage,
        form=pet.form,
        body=body_of(look_of(pet, world, library), library.cast),
        state=_state(world),
        mode="gentle" if world.gentle else "classic",
        age_minutes=pet.age,
        food=points(pet.food),
        fun=points(pet.fun),
        discipline=pet.discipline,
        weight=pet.weight,
        bugs=pet.bugs,
        sick=pet.doses > 0,
        need=pet.calling if at_home and pet.calling else None,
        mistakes=pet.mistakes,
        work=work_of(pet),
        level=level_of(person.xp, book),
        xp=person.xp,
        prestige=person.prestige,
        path=pet.path or None,
        streak=person.streak,
        fitness=_fitness(world, book),
        screen=_screen(world, book),
        mood=_mood(world, book, partying) if at_home and not pet.trip else "happy",
        personality=identity.personality if settings.personality == "own" else settings.personality,
        stats=keeper.stats(pet, person, book.rules.levels),
        wearing=pet.wearing or None,
        warning=_warning(pet) if at_home and pet.warned_for is not None else None,
        trip=trips.place_at(pet.trip, world.at) if pet.trip else None,
        visitor=_visitor(world, book),
        season=seasons.season(world),
        hat=pet.hat or None,
    )


def work_of(pet: Pet) -> WorkStatus:
    marks = ("edit", "test_pass", "test_fail", "commit", "push")
    edits, passed, failed, commits, pushes = (pet.work.marks.get(mark, 0) for mark in marks)
    work = pet.work
    return WorkStatus(work.calls, edits, passed, failed, commits, pushes, work.turns, work.tokens)


def points_until_today(world: World, days: int) -> list[int]:
    reading = world.reading
    return _until_today(world, reading.points or reading.loads, days) if reading else []


def _until_today(world: World, figures: list[int], days: int) -> list[int]:
    """`figures` has one for each day up to the reading's."""
    by_day = dict(enumerate(figures, world.reading.day - len(figures) + 1)) if world.reading else {}
    return [by_day.get(day, 0) for day in range(world.day - days + 1, world.day + 1)]


def _state(world: World) -> str:
    if not world.pet:
        return "departed"
    return "vacation" if world.vacation else world.pet.sleep or "awake"


def _visitor(world: World, book: Rulebook) -> str | None:
    who = room.guest(world, book)
    return next((pet.identity.name for pet in world.hall if pet.uid == who), who or None)


def _warning(pet: Pet) -> str:
    return tr(
        "{name} may leave for the cloud. Give it care, or: tama vacation on, tama mode gentle",
        name=pet.identity.name,
    )


def _mood(world: World, book: Rulebook, partying: bool) -> str:
    pet = latest_pet(world)
    working = any(world.at - at < FEELINGS_LAST for at in world.sessions.values())
    failing = world.keeper.failures >= book.rules.levels.worried_after_failures
    moods = {
        "sick": pet.doses > 0,
        "hungry": points(pet.food) <= PECKISH,
        "bored": not pet.fun,
        "sleepy": bool(pet.sleep),
        "worried": failing and world.at - world.event_at < FEELINGS_LAST,
        "excited": partying,
        "focused": working,
    }
    return next((mood for mood, fits in moods.items() if fits), "happy")


def _fitness(world: World, book: Rulebook) -> FitnessStatus | None:
    if not world.reading:
        return None
    pet, rules = latest_pet(world), book.rules.fitness
    tier = tiers.tier(world, rules)
    return FitnessStatus(
        vitality=world.reading.vitality // 1000 if tier else None,
        tier=tier or None,
        load_7d=sum(_until_today(world, world.reading.loads, 7)),
        healthy_days=len(pet.healthy_days),
        hardware=rules.growth[pet.size - 1].hardware if pet.size else None,
    )


def agent_status(agent: Agent) -> AgentStatus:
    return AgentStatus(
        host=agent.host,
        project=agent.project,
        name=agent.title,
        state=agent.state,
        why=(agent.why or "error") if agent.state == "failed" else None,
        minis=agent.minis,
        since=instant(agent.state_since),
    )


def instant(at: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def _screen(world: World, book: Rulebook) -> ScreenStatus:
    until, rules = world.screen.snoozed_until, book.rules.screen
    return ScreenStatus(
        session_minutes=screen_time.session_minutes(world, rules),
        debt=round(screen_time.debt(world, rules) / screen_time.DEBT_POINT, 2),
        snoozed_until=instant(until) if until > world.at else None,
    )
