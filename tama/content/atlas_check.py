"""What the atlas's types cannot say: that each grid can be drawn and each name means something."""

from collections.abc import Collection

from tama.content.atlas import LARGEST, POSTCARD, Atlas, Thing, Voices
from tama.content.grids import LARGEST_PART, check_colour, check_grid, check_palette
from tama.content.language import FACTS, check_text
from tama.content.loader import ContentError
from tama.content.mistakes import did_you_mean
from tama.content.species import Cast
from tama.sim.almanac import TRIPS, VISITS
from tama.sim.identity import PERSONALITIES
from tama.text.words import tr


def check_atlas(atlas: Atlas, cast: Cast) -> None:
    _check_colours(atlas)
    parts, colours = atlas.parts | atlas.halves | atlas.strips, atlas.colours()
    for table in ("parts", "halves", "strips"):
        for name, grid in getattr(atlas, table).items():
            check_grid(f"{table}.{name}", grid, colours, POSTCARD)
    for name, season in atlas.seasons.items():
        _known(f"seasons.{name}", parts, season.stamp, season.token)
        _known(f"seasons.{name}.falling", colours, *season.falling)
    for name, place in atlas.places.items():
        _known(f"places.{name}.scene", parts, *(part for part, _, _ in place.scene))
        _known(f"places.{name}.sky", ("", *atlas.skies), place.sky)
        _check_voices(f"stories.{name}", atlas.stories.get(name, {}))
    _known("stories", atlas.places, *atlas.stories)
    for name, voices in atlas.tales.items():
        _check_voices(f"tales.{name}", voices)
    for name, festival in atlas.festivals.items():
        _known(f"festivals.{name}.garland", atlas.strips, festival.garland)
        _known(f"festivals.{name}.ornament", parts, festival.ornament)
    _known("guests", (*cast.species, *cast.forms), *atlas.guests)
    hats = ("", *cast.hats, *(name for name, thing in atlas.things.items() if thing.worn))
    for name, guest in atlas.guests.items():
        _known(f"guests.{name}.hat", hats, guest.hat)
        _known(f"guests.{name}.drawn_by", atlas.things, *guest.drawn_by)
    _check_things(atlas, cast)


def _check_colours(atlas: Atlas) -> None:
    check_palette("palette", atlas.palette)
    for name, season in atlas.seasons.items():
        check_palette(f"seasons.{name}.palette", season.palette)
        _known(f"seasons.{name}.palette", atlas.palette, *season.palette)
    for sky, colours in atlas.skies.items():
        for colour in colours:
            check_colour(f"skies.{sky}", colour)


def _check_things(atlas: Atlas, cast: Cast) -> None:
    """All things share one set of ids, and those that are worn share it with the hats."""
    seen, colours = set[str](), atlas.colours()
    for table in ("keepsakes", "finds", "mementos", "furnishings"):
        things: dict[str, Thing] = getattr(atlas, table)
        for name, thing in things.items():
            key = f"{table}.{name}"
            if name in seen or (thing.worn and name in cast.hats):
                raise ContentError(key, tr("another thing already has this id"))
            seen.add(name)
            check_grid(f"{key}.grid", thing.grid, colours, LARGEST[thing.spot])
            if thing.worn:
                check_grid(f"{key}.grid", thing.grid, colours, LARGEST_PART)
            for prefix, ids in ((TRIPS, atlas.places), (VISITS, atlas.guests)):
                if thing.measure.startswith(prefix):
                    _known(f"{key}.measure", ids, thing.measure.removeprefix(prefix))
    for use, words in atlas.uses.items():
        check_text(f"uses.{use}", words, ("thing",))


def _check_voices(key: str, voices: Voices) -> None:
    for personality in PERSONALITIES:
        if not voices.get(personality):
            raise ContentError(f"{key}.{personality}", tr("needs a line"))
        for index, line in enumerate(voices[personality]):
            check_text(f"{key}.{personality}[{index}]", line, FACTS)


def _known(key: str, known: Collection[str], *names: str) -> None:
    for name in names:
        if name not in known:
            problem = tr('nothing is called "{name}"', name=name[:24])
            raise ContentError(key, problem + did_you_mean(name, list(known)))
