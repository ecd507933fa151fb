"""A postcard: a place in one season, with the pet drawn in."""

from tama.art.acts.kit import prop_of
from tama.art.canvas import Picture, cropped, moved
from tama.art.world.gallery import Gallery, rim, specks, standing, tiled
from tama.content.atlas import POSTCARD, Place
from tama.sim.almanac import Season
from tama.text.colour import mix

WIDTH, HEIGHT = POSTCARD
_HORIZON = 26
_OUTLINE = "#2b2440"


def postcard(gallery: Gallery, place: str, season: Season, pet: Picture) -> Picture:
    """`POSTCARD` pixels, every one filled. `pet` is a sprite; an empty one leaves the view."""
    where, climate = gallery.atlas.places[place], gallery.atlas.seasons[season]
    picture = gallery.sky(where.sky, season, WIDTH, _HORIZON)
    picture = _filled_down(picture) | _scenery(gallery, where, season)
    if not where.sheltered:
        inks = [gallery.colours(season)[letter] for letter in climate.falling]
        picture |= specks(inks, WIDTH, HEIGHT, 70)
    picture |= standing(gallery.part(climate.token, season), WIDTH - 5, HEIGHT - 1)
    picture |= _stamp(gallery, season)
    body = standing(prop_of(pet), *where.pet)
    # An outline keeps a white pet out of the snow, and a green one out of the grass.
    outline = {at: (mix(picture[at][0], _OUTLINE, 65), False) for at in rim(body) & picture.keys()}
    return cropped(picture | outline | body, WIDTH, HEIGHT)


def _scenery(gallery: Gallery, place: Place, season: Season) -> Picture:
    snowy = gallery.atlas.seasons[season].snowy and not place.sheltered
    snow, picture = (gallery.colours(season)["W"], True), Picture()
    for name, x, y in place.scene:
        part = gallery.part(name, season)
        if name in gallery.atlas.strips:
            picture |= _filled_down(moved(tiled(part, WIDTH, x), 0, y - part.height))
            continue
        pixels = standing(part, x, y)
        picture |= pixels
        if snowy:
            tops = dict(sorted(pixels, reverse=True))
            picture |= {(column, row - 1): snow for column, row in tops.items() if row < y - 2}
    return picture


def _filled_down(picture: Picture) -> Picture:
    """Its last row goes on to the foot of the card, unlit, so that braille shows only edges."""
    last = max(y for _, y in picture)
    foot = {x: (ink, False) for (x, y), (ink, _) in picture.items() if y == last}
    return picture | {(x, y): pixel for x, pixel in foot.items() for y in range(last, HEIGHT)}


def _stamp(gallery: Gallery, season: Season) -> Picture:
    """The stamp shows the season, since some places, such as the Moon, look the same all year."""
    mark = gallery.part(gallery.atlas.seasons[season].stamp, season)
    return moved(gallery.part("stamp").pixels, 1, 1) | standing(mark, 5, 6 + mark.height // 2)
