"""The simulation's front door: a world and events in, a world and what happened out."""

from collections.abc import Callable, Iterable

import msgspec

from tama.signals import CARE, PRESENCE, Event
from tama.sim import body, care, clock, growth, hall, keeper, needs, screen_time, tiers, work
from tama.sim.life import Happening, Life
from tama.sim.rules import Rulebook
from tama.sim.state import Identity, Pet, Reading, World, local_day

Outcome = tuple[World, list[Happening]]


def begin(egg: Event, book: Rulebook) -> Outcome:
    """A new world around its first egg."""
    at = egg.at
    life = Life(World(at, egg.offset, local_day(at, egg.offset), event_at=at, present_at=at), book)
    _lay_egg(life, egg)
    return life.world, life.happenings


def fold(world: World, events: Iterable[Event], book: Rulebook) -> Outcome:
    """Live through the events in order, each no earlier than the one before it."""
    life = Life(_copy(world), book)
    for event in events:
        _move_clock(life, event)
        life.world.event_at = life.world.at
        life.session = event.data.get("session", "")
        _apply(life, event)
        life.session = ""
    return life.world, life.happenings


def look(world: World, at: int, offset: int, book: Rulebook) -> Outcome:
    """The world as it would be at that moment if nothing else happened."""
    return approach(world, Event("look", at, offset, {}), book)


def approach(world: World, event: Event, book: Rulebook) -> Outcome:
    """The world just before the event."""
    life = Life(_copy(world), book)
    _move_clock(life, event)
    return life.world, life.happenings


def _copy(world: World) -> World:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(world), type=World)


def _move_clock(life: Life, event: Event) -> None:
    # An event that was given its time, or that waited in the spool, is merely old. Any other
    # that lies far behind shows that the system's clock has been corrected.
    if not event.data.get("late") and clock.is_set_back(life, event.at):
        clock.set_back(life, event.at, event.offset)
    clock.advance(life, event.at, event.offset)


def _apply(life: Life, event: Event) -> None:
    if event.kind == "call" or event.kind in PRESENCE:
        _watch_work(life, event)
    elif event.kind == "play" or event.kind in CARE:
        _give_care(life, event)
    elif handler := _HANDLERS.get(event.kind):
        handler(life, event)
    if (pet := life.world.pet) and not life.away:
        growth.grow_if_ready(life, pet)
        needs.notice(life, pet)


def _watch_work(life: Life, event: Event) -> None:
    world, kind, data = life.world, event.kind, event.data
    if world.paused:
        return
    if kind == "prompt":
        world.present_at = world.at
    if not life.alone:
        screen_time.note_presence(life)
    if world.vacation:
        return
    work.track_session(life, ended=kind == "session_end")
    if world.pet and kind in ("session_start", "prompt", "call"):
        body.wake(world.pet)
    if kind in ("prompt", "call", "turn_end"):
        keeper.show_up(life)
    if kind == "call":
        work.finish_call(life, data["marks"], data.get("witness", ""), data.get("took", 0))
    elif kind == "turn_end":
        work.end_turn(life, data.get("tokens", 0))
    elif kind == "agent_start":
        keeper.tally(life, "agents")
    elif kind in ("session_start", "needs_you") and work.feels_work(world.pet):
        life.tell("hello" if kind == "session_start" else "needs_you")


def _give_care(life: Life, event: Event) -> None:
    world = life.world
    world.present_at = world.at
    if world.pet:
        care.give(life, world.pet, event.kind, event.data.get("guess", ""))
        if not life.away:
            keeper.show_up(life)
            keeper.today(life).care += 1


def _lay_egg(life: Life, event: Event) -> None:
    """An adopted pet arrives the same way, with the date on which it first hatched."""
    world = life.world
    hall.retire(world, "retired")
    identity = msgspec.convert(event.data["identity"], Identity)
    world.pet = pet = Pet(identity, life.book.grams["egg"], world.at, world.day)
    pet.wearing = event.data.get("wearing", "")
    world.generation += 1
    world.present_at = world.at
    if hatched_at := event.data.get("hatched_at"):
        pet.laid_at = pet.hatched_at = hatched_at
        growth.hatch(life, pet)
        pet.age = max(0, world.at - hatched_at) // 60
    life.tell("adopted" if hatched_at else "laid")
    keeper.add_to_album(life, "egg")


def _recall(life: Life, event: Event) -> None:
    if 0 <= event.data["index"] < len(life.world.hall):
        hall.bring_home(life, event.data["index"])
        life.world.present_at = life.world.at
        life.tell("recalled")
        keeper.tally(life, "recalls")
        keeper.offer_path(life)


def _rename(life: Life, event: Event) -> None:
    if pet := life.world.pet:
        pet.identity.name = event.data["name"]
        life.tell("renamed")


def _wear(life: Life, event: Event) -> None:
    if pet := life.world.pet:
        pet.wearing = event.data["look"]
        life.tell("dressed", thing=pet.wearing or pet.form)


def _vacation(life: Life, event: Event) -> None:
    world = life.world
    world.vacation_ran_out = 0
    if event.data["on"]:
        starting, world.vacation = not world.vacation, True
        world.vacation_until = event.data.get("until", 0)
        clock.note_day_away(life)
        life.tell("vacation_on")
        keeper.tally(life, "vacations", starting)
    elif world.vacation:
        clock.end_vacation(life)


def _steer(life: Life, event: Event) -> None:
    """The settings that the rules depend on."""
    world = life.world
    world.gentle, world.paused = event.data["gentle"], event.data["paused"]
    world.screen.nag = event.data["nag"]
    clock.note_day_away(life)
    if world.gentle and world.pet:
        world.pet.warned_for = None


def _snooze(life: Life, event: Event) -> None:
    life.world.screen.snoozed_until = event.data["until"]
    if event.data["until"]:
        life.tell("snooze")


def _fitness(life: Life, event: Event) -> None:
    reading = msgspec.convert(event.data, Reading) if "vitality" in event.data else None
    tiers.take_reading(life, reading)


_HANDLERS: dict[str, Callable[[Life, Event], None]] = {
    "egg": _lay_egg,
    "recall": _recall,
    "name": _rename,
    "wear": _wear,
    "vacation": _vacation,
    "steer": _steer,
    "snooze": _snooze,
    "fitness": _fitness,
    "outdoor": lambda life, event: screen_time.go_outdoors(life, event.data["minutes"]),
    "prestige": lambda life, _: keeper.prestige(life),
}
