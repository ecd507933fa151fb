"""The year outside the window: its seasons, weather and festivals."""

from tama.sim import chance
from tama.sim.almanac import SEASONS, Almanac, Season, Weather
from tama.sim.life import latest_pet
from tama.sim.state import HOUR, MINUTE, World, local_day

_MONTHS_FROM_MARCH = (31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 29)
_FOUR_YEARS, _A_MARCH_FIRST = 1461, 11_017
"""Days are counted from 2000-03-01, so that the leap day ends each cycle of four years.

That holds until 2100.
"""
_WEATHER_HOURS = 6
_WEATHER: dict[Season, tuple[Weather, ...]] = {
    "spring": ("clear", "clear", "cloudy", "rain"),
    "summer": ("clear", "clear", "clear", "clear", "cloudy", "rain"),
    "autumn": ("clear", "cloudy", "cloudy", "rain"),
    "winter": ("clear", "cloudy", "snow", "snow"),
}


def month_and_day(day: int) -> tuple[int, int]:
    """Both count from 1."""
    days = (day - _A_MARCH_FIRST) % _FOUR_YEARS
    days -= min(3, days // 365) * 365
    month = 0
    while days >= _MONTHS_FROM_MARCH[month]:
        days, month = days - _MONTHS_FROM_MARCH[month], month + 1
    return (month + 2) % 12 + 1, days + 1


def season(world: World) -> Season:
    """Each is three whole months. In the north, spring begins with March."""
    month, _ = month_and_day(world.day)
    return SEASONS[((month - 3) // 3 + 2 * world.south) % 4]


def hour(world: World) -> int:
    return (world.at + world.offset * MINUTE) // HOUR % 24


def weather(world: World) -> Weather:
    kinds, spell = _WEATHER[season(world)], (world.day * 24 + hour(world)) // _WEATHER_HOURS
    return kinds[chance.draw(0, spell, chance.WEATHER, len(kinds))]


def festival(world: World, almanac: Almanac) -> str:
    """The festival that is on, if any. The pet's hatch day wins over any other."""
    pet = latest_pet(world)
    hatched = local_day(pet.hatched_at, world.offset)
    # A pet that hatched on a leap day has its party every year too.
    hatch_day = month_and_day(hatched + (month_and_day(hatched) == (2, 29)))
    for name, dates in sorted(almanac.festivals.items(), key=lambda each: each[1].month):
        days, first = range(world.day - dates.days + 1, world.day + 1), (dates.month, dates.day)
        if not dates.month:
            days, first = range(max(days.start, hatched + 2), days.stop), hatch_day
        if (dates.month or pet.hatched_at) and first in map(month_and_day, days):
            return name
    return ""
