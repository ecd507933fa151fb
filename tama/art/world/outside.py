"""The window: the hour, the weather and the season."""

from tama.art.canvas import Picture, cropped, moved
from tama.art.scene import Room
from tama.art.world.gallery import Gallery, specks, standing, tiled
from tama.sim.almanac import Season
from tama.text.colour import mix

_SKIES = ((5, "night"), (8, "dawn"), (17, ""), (20, "dusk"), (24, "night"))
"""Each sky, and the hour at which it ends."""
_DAYLIGHT = range(5, 20)


def sky_at(hour: int) -> str:
    return next(sky for until, sky in _SKIES if hour < until)


def view(
    gallery: Gallery, room: Room, season: Season, width: int, height: int, fallen: int
) -> Picture:
    """What the glass shows, once rain or snow has fallen that many rows."""
    colours, sky, clear = gallery.colours(season), sky_at(room.hour), room.weather == "clear"
    wet = room.weather in ("rain", "snow")
    picture = gallery.sky("overcast" if wet and sky != "night" else sky, season, width, height)
    if clear and sky == "night":
        picture |= moved(gallery.part("crescent").pixels, 1, 1)
    elif clear:
        # The sun crosses from left to right, and is highest at midday.
        along = (room.hour - _DAYLIGHT.start) * (width - 5) // (len(_DAYLIGHT) - 1)
        picture |= moved(gallery.part("disc").pixels, along, abs(room.hour - 12) * height // 16)
    elif not wet:
        picture |= moved(gallery.part("cloud").pixels, -2, 1)
    land = moved(tiled(gallery.part("grass", season), width), 0, height - 2)
    land |= standing(
        gallery.part("sapling" if height > 9 else "bush", season), width * 5 // 6, height - 1
    )
    dimmed = 55 if sky == "night" else 0
    picture |= {at: (mix(ink, colours["U"], dimmed), lit) for at, (ink, lit) in land.items()}
    if room.weather == "rain":
        drops = specks([colours["I"]], width, height, 22, 2 * fallen)
        picture |= drops | moved(drops, 0, 1)
    elif room.weather == "snow":
        picture |= specks([colours["W"]], width, height, 12, fallen)
    return cropped(picture, width, height)


def frame(gallery: Gallery, width: int, height: int) -> Picture:
    """The woodwork and the sill, around a view one pixel in from each side."""
    wood, sill = (gallery.colours()["J"], True), (gallery.colours()["T"], True)
    sides = {(x, y): wood for x in (0, width - 1) for y in range(height)}
    lintel = {(x, 0): wood for x in range(width)}
    return sides | lintel | {(x, height - 1): sill for x in range(-1, width + 1)}
