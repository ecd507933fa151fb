"""Trips. A pet that is left alone goes out, and is home the moment its keeper is."""

from tama.occasions import Occasion
from tama.sim import chance, keeper, seasons
from tama.sim.almanac import DISTANCES, TRIPS, Distance, Leaning, postcard_id
from tama.sim.life import Life
from tama.sim.state import DAY, HOUR, MINUTE, Pet, Stop, Trip, World

_SPORTS: dict[str, Leaning] = {"run": "run", "cycle": "cycle", "swim": "swim"}


def may_go(world: World, pet: Pet) -> bool:
    """A teen or an adult may go out once a day, unless it is calling or tucked in."""
    is_free = not pet.trip and world.keeper.left_day < world.day and pet.sleep != "tucked"
    return is_free and pet.stage in ("teen", "adult") and not pet.calling


def set_out(life: Life, pet: Pet) -> None:
    """The whole way is planned now. How far along it the pet gets is up to the keeper."""
    world, rules, leanings = life.world, life.rules.trips, _leanings(life)
    seed, alone_since = chance.seed_of(pet.identity.id), world.at - pet.quiet * MINUTE
    pet.trip = trip = Trip(world.at, seasons.season(world))
    legs = ((0, 0), rules.weekend_hours, rules.holiday_hours)
    for leg, (distance, hours) in enumerate(zip(DISTANCES, legs, strict=True)):
        turn = world.day * len(legs) + leg
        places = _within(life, distance)
        if _has_been_dull(life, max(world.at, alone_since + max(hours) * HOUR)):
            places = _unseen(life, trip, distance) or places
        if lots := [p for p in places for _ in range(_lots(life, trip, p, leanings))]:
            reached = alone_since + chance.between(seed, turn, chance.DISTANCE, hours) * HOUR
            place = chance.pick(seed, turn, chance.PLACE, lots)
            trip.stops.append(Stop(reached if trip.stops else world.at, place))
    trip.postscript = chance.pick(seed, world.day, chance.POSTSCRIPT, [*leanings, trip.season])
    world.keeper.left_day, pet.sleep, pet.game = world.day, "napping", []
    life.tell(Occasion.NOTE)


def place_at(trip: Trip, at: int) -> str:
    """The furthest stop that the pet has reached by then."""
    return [stop.place for stop in trip.stops if stop.at <= max(at, trip.since)][-1]


def come_home(life: Life, pet: Pet, trip: Trip) -> None:
    """With a story and a postcard. A second return in one day brings only the story."""
    world = life.world
    place, days = place_at(trip, world.at), (world.at - trip.since) // DAY
    postcard, pet.trip = postcard_id(place, trip.season), None
    if days >= life.rules.time.catch_up_days:
        life.tell(Occasion.LONG_ABSENCE, n=days, thing=postcard)
    else:
        life.tell(Occasion.HOME, n=days, thing=postcard)
        life.tell(Occasion.POSTSCRIPT, thing=trip.postscript)
    if world.keeper.back_day < world.day:
        world.keeper.back_day = world.day
        if keeper.give(life, "postcards", postcard):
            life.tell(Occasion.POSTCARD, thing=postcard)
        keeper.tick(life, TRIPS + place)


def _within(life: Life, distance: Distance) -> list[str]:
    return [name for name, route in life.book.almanac.places.items() if route.distance == distance]


def _has_been_dull(life: Life, at: int) -> bool:
    """Whether, by then, the album will have gone too long without anything new."""
    gifts = life.world.keeper.gifts.values()
    latest = max((given for kind in gifts for given in kind.values()), default=0)
    return at - latest >= life.rules.trips.dull_hours * HOUR


def _unseen(life: Life, trip: Trip, distance: Distance) -> list[str]:
    """The places that lack this season's postcard: that far, or else further, or else nearer."""
    index = DISTANCES.index(distance)
    for each in (*DISTANCES[index:], *DISTANCES[:index]):
        if places := [p for p in _within(life, each) if not _has_seen(life, trip, p)]:
            return places
    return []


def _leanings(life: Life) -> list[Leaning]:
    """What the keeper has lately done for the pet, and for themselves."""
    world, days = life.world, life.rules.trips.leaning_days
    cared = any(page.care for page in world.keeper.pages if page.day > world.day - days)
    workouts = world.reading.recent if world.reading else []
    found = {_SPORTS.get(w.sport, "other") for w in workouts if w.end > world.at - days * DAY}
    return sorted(found | {"care"} if cared else found)


def _lots(life: Life, trip: Trip, place: str, leanings: list[Leaning]) -> int:
    """The place's weight in the draw. Known places weigh more, so new postcards come slowly."""
    favours = sum(each in leanings for each in life.book.almanac.places[place].favoured_by)
    return (1 + favours) * (life.rules.trips.haunt_lots if _has_seen(life, trip, place) else 1)


def _has_seen(life: Life, trip: Trip, place: str) -> bool:
    return postcard_id(place, trip.season) in life.world.keeper.gifts.get("postcards", {})
