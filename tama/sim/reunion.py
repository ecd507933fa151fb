"""Joining two worlds that have lived apart, losing nothing of either and counting nothing twice."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import astuple, replace

from tama.settings import Choices
from tama.sim import clock, hall, keeper, wrong_clock
from tama.sim.life import Life
from tama.sim.rules import Rulebook
from tama.sim.state import Diary, Pet, Share, Work, World, copy_of

Counts = dict[str, int]


def joined(later: World, earlier: World, book: Rulebook) -> World:
    life = Life(copy_of(later), book)
    take_in(life, copy_of(earlier))
    return life.world


def take_in(life: Life, other: World, *, guest: bool = False) -> None:
    """Make the other world part of this one, as of this one's clock. It is used up.

    Its pet moves in, unless we have a copy that has lived further or it comes only as a `guest`.
    """
    here = life.world
    if other.at > here.at:
        other = wrong_clock.moved(other, here.at - other.at, min(0, here.day - other.day))
    ours = {pet.uid: _how_far(pet, here) for pet in here.everyone}
    further = {pet.uid for pet in other.everyone if _how_far(pet, other) > ours.get(pet.uid, ())}
    # The time since they parted passes for a pet that moves in, but not for one that has been
    # looked after here meanwhile.
    moves_in = other.pet.uid in further if other.pet else not here.generation
    moves_in &= not (guest and here.pet)
    lives_here = here.pet and other.pet and here.pet.uid == other.pet.uid
    if moves_in and not lives_here:
        life.world = other
        clock.advance(life, here.at, here.offset)
    world = life.world = replace(
        life.world,
        event_at=here.at,
        zone_origin=here.zone_origin,
        south=here.south,
        paused=here.paused,
        generation=max(here.generation, other.generation),
        days_away=sorted({*here.days_away, *other.days_away}),
        said=_highest(here.said, other.said),
        reading=here.reading or other.reading,
    )
    leading, following = (other, here) if moves_in else (here, other)
    world.choices = _choices(leading.choices, following.choices)
    world.vacation, world.vacation_until = leading.vacation, leading.vacation_until
    _gather_pets(life, leading, following, further, other)
    _add_up(life, here, other)


def _how_far(pet: Pet, world: World) -> tuple[int, ...]:
    """Of two copies of one pet, the one that has lived further is greater."""
    return pet.work.calls, world.present_at if pet is world.pet else pet.departures[-1].at


def _choices(leading: Choices, following: Choices) -> Choices:
    """A setting that only one side has changed keeps that value."""
    chosen = msgspec.to_builtins(following) | msgspec.to_builtins(leading)
    return replace(Choices(**chosen), mode=leading.mode)


def _gather_pets(
    life: Life, leading: World, following: World, further: set[str], other: World
) -> None:
    """One copy of each pet. The leading side's is at home, and the other's waits in the hall."""
    world, best = life.world, dict[str, Pet]()
    for side in leading, following:
        for pet in side.everyone:
            if (pet.uid in further) == (side is other):
                best[pet.uid] = pet
    for uid, pet in best.items():
        copies = [(side, p) for side in (leading, following) for p in side.everyone if p.uid == uid]
        pet.age = max(copy.age for _, copy in copies)
        pet.work = _work(_sum_up([_part_of(side, copy) for side, copy in copies]))
    # A pet that has left since the older copy was made stays where it is.
    at_home = [side.pet for side in (leading, following) if side.pet]
    stayed = [best[pet.uid] for pet in at_home]
    world.pet = next((pet for pet in stayed if any(pet is each for each in at_home)), None)
    world.hall = [pet for pet in best.values() if pet is not world.pet]
    for pet in world.hall:
        if any(pet is resident for resident in at_home):
            hall.see_off(pet, world.at, "import")
    world.hall.sort(key=lambda pet: pet.departures[-1].at)
    if at_home and not world.pet and at_home[-1] is not other.pet:
        hall.bring_home(life, best[at_home[-1].uid])


def _part_of(world: World, pet: Pet) -> tuple[Counts, dict[str, Counts]]:
    shares = {origin: share.work.get(pet.uid, Work()) for origin, share in world.shares.items()}
    return _counts(pet.work), {origin: _counts(work) for origin, work in shares.items()}


def _add_up(life: Life, here: World, other: World) -> None:
    world, sides = life.world, (here, other)
    one, two = here.keeper, other.keeper
    ahead, behind = sorted(sides, key=lambda s: (s.keeper.prestige, s.keeper.xp), reverse=True)
    unseen_xp = sum(
        max(0, share.xp - ahead.shares.get(origin, Share()).xp)
        for origin, share in behind.shares.items()
    )
    totals = _sum_up(
        [
            (s.keeper.totals, {origin: part.totals for origin, part in s.shares.items()})
            for s in sides
        ]
    )
    latest = max(one, two, key=lambda each: (each.active_day, each.streak))
    world.keeper = replace(
        ahead.keeper,
        streak=latest.streak,
        active_day=latest.active_day,
        left_day=max(one.left_day, two.left_day),
        back_day=max(one.back_day, two.back_day),
        favourites=one.favourites or two.favourites,
        cupboard=one.cupboard if one.favourites else one.cupboard or two.cupboard,
        gifts=one.gifts,
        pages=_pages([*one.pages, *two.pages]),
    )
    shares = [*here.shares.items(), *other.shares.items()]
    world.shares = dict(sorted(shares, key=lambda item: item[1].number))
    life.share = Share()  # A throwaway, since the origins' shares hold all this already.
    keeper.keep(life, two.gifts)
    for measure, total in totals.items():
        keeper.record(life, measure, total)
    keeper.earn(life, unseen_xp)


def _sum_up(copies: list[tuple[Counts, dict[str, Counts]]]) -> Counts:
    """Each copy is its totals, and each origin's part of them.

    Every origin counts once, as far as any copy has heard of it. What no origin accounts for,
    such as a record or what was counted by tama 1.0.0, is the highest that any copy has.
    """
    parts: dict[str | None, Counts] = {}
    for totals, shares in copies:
        rest = {key: n - sum(s.get(key, 0) for s in shares.values()) for key, n in totals.items()}
        for origin, part in (None, rest), *shares.items():
            parts[origin] = _highest(parts.get(origin, {}), part)
    return {key: sum(part.get(key, 0) for part in parts.values()) for key in parts[None]}


def _counts(work: Work) -> Counts:
    counts: Counts = msgspec.structs.asdict(work)
    del counts["marks"]
    return counts | {f"mark {mark}": n for mark, n in work.marks.items()}


def _work(counts: Counts) -> Work:
    marks = {key.removeprefix("mark "): n for key, n in counts.items() if key.startswith("mark ")}
    return Work(marks=marks, **{key: n for key, n in counts.items() if " " not in key})


def _pages(pages: Iterable[Diary]) -> list[Diary]:
    fullest: dict[tuple[int, str], Diary] = {}
    for page in pages:
        known = fullest.get((page.day, page.origin), page)
        fullest[page.day, page.origin] = Diary(*map(max, astuple(page), astuple(known)))
    return [fullest[key] for key in sorted(fullest)]


def _highest(one: Counts, other: Counts) -> Counts:
    return {key: max(one.get(key, 0), other.get(key, 0)) for key in one | other}
