"""The simulation's front door: a world and events in, a world and what happened out."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from tama.occasions import Occasion
from tama.sim import (
    body,
    care,
    clock,
    events,
    growth,
    hall,
    keeper,
    musing,
    needs,
    room,
    screen_time,
    speech,
    tiers,
    trips,
    work,
)
from tama.sim.events import Event
from tama.sim.life import Happening, Life
from tama.sim.rules import Rulebook
from tama.sim.state import DAY, HOUR, Pet, Share, World, copy_of, local_day

Outcome = tuple[World, list[Happening]]

TOO_LATE = HOUR
"""An event that is this far behind the pet's clock has missed its moment."""
UTC_WAITS = 7 * DAY


def fold(world: World, stream: Iterable[Event], book: Rulebook) -> Outcome:
    """Live through the events in order. One that the world already has is passed over."""
    life = Life(copy_of(world), book)
    for event in stream:
        if not 0 < event.number <= life.world.has(event.origin):
            _live_to(life, event)
            _apply(life, event)
    return life.world, life.happenings


def look(world: World, moment: Event, book: Rulebook) -> Outcome:
    """The world as it would be at that time and origin, if nothing else happened."""
    life = Life(copy_of(world), book)
    _live_to(life, moment)
    return life.world, life.happenings


def _live_to(life: Life, event: Event) -> None:
    life.event, life.share = event, None
    if not life.world.generation:
        day = local_day(event.at, event.offset)
        life.world = replace(life.world, at=event.at, day=day, zone_origin=event.origin)
    if isinstance(event, events.SetBack) or life.world.behind[0]:
        from tama.sim import wrong_clock

        life.world = wrong_clock.follow(life.world, event, life.rules.time)
    if _takes_the_zone(life.world, event):
        life.world.zone_origin = event.origin
    at_home = event.origin == life.world.zone_origin
    clock.advance(life, event.at, event.offset if at_home else life.world.offset)


def _takes_the_zone(world: World, event: Event) -> bool:
    """Night and day follow the machine where the keeper was last present.

    Servers keep UTC wherever their keeper sits, so UTC waits until the other machine falls silent.
    """
    if event.origin == world.zone_origin or event.at < world.at:
        return False
    home = world.shares.get(world.zone_origin)
    if not home or event.at - home.at > UTC_WAITS:
        return True
    return event.offset != 0 and isinstance(event, events.Prompt | events.Care)


def _apply(life: Life, event: Event) -> None:
    world = life.world
    life.share = share = world.shares.setdefault(event.origin, Share())
    share.number, share.at, world.event_at = event.number, world.at, world.at
    missed = event.at < world.at - TOO_LATE
    if not missed and isinstance(event, events.Prompt | events.SessionStart | events.PetEvent):
        speech.greet(world, life.rules.voice)
    if world.pet and not missed and _is_company(life, event):
        _greet(life, world.pet)
    if isinstance(event, events.SessionEvent):
        if missed:
            work.count(life, event, felt=False)
        else:
            work.watch(life, event)
    elif isinstance(event, events.Care):
        if not missed:
            care.give(life, event)
    elif handler := _HANDLERS.get(type(event)):
        handler(life, event)
    if (pet := life.world.pet) and not life.away:
        growth.grow_if_ready(life, pet)
        needs.notice(life, pet)
        if not missed and isinstance(event, events.Prompt):
            musing.begin_the_day(life, pet)


def _is_company(life: Life, event: Event) -> bool:
    """Whether it shows that the keeper, or at least their agent, is back."""
    if isinstance(event, events.Vacation):
        return life.world.vacation and not event.on
    about_it = events.SessionEvent | events.PetEvent | events.Egg | events.Hopped
    return (
        isinstance(event, about_it) and not life.away and not isinstance(event, events.SessionEnd)
    )


def _greet(life: Life, pet: Pet) -> None:
    if trip := pet.trip:
        trips.come_home(life, pet, trip)
    room.answer_the_door(life, pet)
    if trip:
        body.wake(pet)


def _lay_egg(life: Life, egg: events.Egg) -> None:
    world = life.world
    hall.retire(world, "retired")
    world.pet = pet = Pet(
        egg.uid, copy_of(egg.identity), life.book.grams["egg"], world.at, world.day
    )
    pet.wearing = egg.wearing
    world.generation += 1
    world.present_at = world.at
    if egg.hatched_at:
        pet.laid_at = pet.hatched_at = egg.hatched_at
        if egg.adult:
            growth.arrive_grown(life, pet, egg.adult)
        else:
            growth.hatch(life, pet)
        pet.age = max(0, world.at - egg.hatched_at) // 60
    life.tell(Occasion.ADOPTED if egg.hatched_at else Occasion.LAID)
    keeper.add_to_album(life, "egg")


def _arrive(life: Life, arrival: events.Arrival) -> None:
    from tama.sim import reunion

    reunion.take_in(life, copy_of(arrival.world), guest=arrival.guest)


def _aimed_at(life: Life, event: events.PetEvent) -> Pet | None:
    return next((pet for pet in life.world.everyone if pet.uid == event.pet), None)


def _recall(life: Life, event: events.Recall) -> None:
    if (pet := _aimed_at(life, event)) and pet is not life.world.pet:
        hall.bring_home(life, pet)
        life.world.present_at = life.world.at
        life.tell(Occasion.RECALLED)
        keeper.tally(life, "recalls")
        keeper.offer_path(life)


def _rename(life: Life, event: events.Rename) -> None:
    if pet := _aimed_at(life, event):
        pet.identity.name = event.name
        if pet is life.world.pet:
            life.tell(Occasion.RENAMED)


def _wear(life: Life, event: events.Wear) -> None:
    if pet := _aimed_at(life, event):
        pet.wearing, pet.in_costume = event.look, True
        if pet is life.world.pet:
            life.tell(Occasion.DRESSED, thing=pet.wearing or pet.form)


def _put_on(life: Life, event: events.Hat) -> None:
    if pet := _aimed_at(life, event):
        pet.hat = event.thing
        if pet is life.world.pet and event.thing:
            life.tell(Occasion.HAT, thing=event.thing)


def _move(life: Life, event: events.Hemisphere) -> None:
    life.world.south = event.south


def _vacation(life: Life, event: events.Vacation) -> None:
    world = life.world
    if event.on:
        starting, world.vacation = not world.vacation, True
        world.vacation_until = event.until
        clock.note_day_away(life)
        life.tell(Occasion.VACATION_ON)
        keeper.tally(life, "vacations", starting)
    elif world.vacation:
        clock.end_vacation(life)


def _choose(life: Life, event: events.Choose) -> None:
    world, known = life.world, event.choices.__struct_fields__
    chosen = {key: getattr(event.choices, key) for key in event.keys if key in known}
    world.choices = replace(world.choices, **chosen)
    if "mode" in chosen:
        world.tips.pop("gentle", None)


def _pause(life: Life, event: events.Pause) -> None:
    life.world.paused = event.on
    clock.note_day_away(life)


def _snooze(life: Life, event: events.Snooze) -> None:
    life.world.screen.snoozed_until = event.until
    if event.until:
        life.tell(Occasion.SNOOZE)


_HANDLERS: dict[type[Event], Callable[[Life, Any], object]] = {
    events.Egg: _lay_egg,
    events.Arrival: _arrive,
    events.Recall: _recall,
    events.Rename: _rename,
    events.Wear: _wear,
    events.Hat: _put_on,
    events.Arrange: room.arrange,
    events.Hemisphere: _move,
    events.Vacation: _vacation,
    events.Choose: _choose,
    events.Pause: _pause,
    events.Snooze: _snooze,
    events.TipRead: lambda life, event: life.world.tips.pop(event.tip, None),
    events.Keep: lambda life, event: keeper.keep(life, event.gifts),
    events.Fitness: lambda life, event: tiers.take_reading(life, event.reading),
    events.Outdoor: lambda life, event: screen_time.go_outdoors(life, event.minutes),
    events.Hopped: lambda life, event: keeper.record(life, "best_hop", event.score),
    events.Prestige: lambda life, _: keeper.prestige(life),
}
