"""Draw the pet's world: sheets of places, finds and guests, and the room as a year goes by.

python -m scripts.world_sheets FOLDER            labelled sheets, in pixels and in half blocks
python -m scripts.world_sheets FOLDER --blind    numbered and shuffled, with the key in key.txt
"""

import argparse
import random
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageDraw

from scripts.contact_sheet import LABEL_HEIGHT, LABEL_INK, PAPERS, Entry, as_shown
from scripts.keepers import MONDAY, Habit, Keeper
from tama.art.canvas import Picture, moved, size
from tama.art.scene import Look, Room, Scene
from tama.art.stage import Stage, load_stage
from tama.art.world.postcard import postcard
from tama.base.home import Home
from tama.content.atlas import Thing
from tama.content.cast import load_cast
from tama.content.library import load_library
from tama.content.species import Cast
from tama.content.theme import Theme
from tama.sim import seasons
from tama.sim.almanac import SEASONS, Season
from tama.sim.life import latest_pet
from tama.sim.state import DAY
from tama.view.home_life import guest, home_life
from tama.view.looks import look_of

PET = Look("bytey", "fox")
STYLES = ("pixels", "blocks")
DAYS = (1, 7, 30, 180, 365)
SPRING = MONDAY - 40 * 7 * DAY


def places(stage: Stage, seasons: tuple[Season, ...] = SEASONS) -> list[Entry]:
    pet = stage.kit.sprites.pet(PET, "happy")
    return [
        (f"{place.name}, {season}", postcard(stage.gallery, name, season, pet))
        for name, place in stage.gallery.atlas.places.items()
        for season in seasons
    ]


def things(stage: Stage, table: dict[str, Thing]) -> list[Entry]:
    return [(thing.name, stage.gallery.thing(name).pixels) for name, thing in table.items()]


def hats(stage: Stage) -> list[Entry]:
    return [
        (thing.name, stage.kit.sprites.pet(replace(look, hat=name)))
        for look in (PET, Look("", "duck"), Look("", "slime"))
        for name, thing in stage.gallery.things.items()
        if thing.worn
    ]


def guests(stage: Stage, cast: Cast) -> list[Entry]:
    atlas = stage.gallery.atlas
    return [(name, stage.kit.guests.pet(guest(name, cast, atlas).look)) for name in atlas.guests]


@cache
def year() -> dict[int, Scene]:
    """The room of a simulated keeper who works two hours on weekdays, on some of its days."""
    with tempfile.TemporaryDirectory() as folder:
        library = load_library(Home(folder, folder), "en")
        keeper, scenes = Keeper(library, Habit(60, hours=2, weekends_off=True), 1, SPRING), {}
        for day in range(max(DAYS) + 1):
            keeper.live_day(day)
            if day in DAYS:
                world = keeper.world
                look = look_of(latest_pet(world), world, library)
                room = home_life(world, library, idle=False).room
                scenes[day] = Scene(look, season=seasons.season(world), room=room)
    return scenes


def rooms(stage: Stage, width: int, height: int) -> list[Entry]:
    return [(f"day {day}", stage.draw(scene, width, height, 0)) for day, scene in year().items()]


def draw_year(path: Path) -> None:
    """For the care guide."""
    with tempfile.TemporaryDirectory() as folder:
        stage = load_stage(Home(folder, folder), Theme())
        sheet([*rooms(stage, 94, 56), _a_postcard(stage)], 3, "pixels", 4).save(path, optimize=True)


def _a_postcard(stage: Stage) -> Entry:
    pet = stage.kit.sprites.pet(year()[max(DAYS)].look, "happy")
    return "a postcard", postcard(stage.gallery, "lighthouse", "summer", pet)


def festivals(stage: Stage) -> list[Entry]:
    return [
        (festival.name, stage.draw(Scene(PET, room=Room(festival=name)), 56, 36, 0))
        for name, festival in stage.gallery.atlas.festivals.items()
    ]


def sheet(entries: list[Entry], columns: int, style: str, zoom: int) -> Image.Image:
    """Half blocks go through the product's own cells, at about a terminal's size."""
    width = max(size(picture)[0] for _, picture in entries) + 4
    height = (max(size(picture)[1] for _, picture in entries) + 3) // 2 * 2
    down = height * zoom + LABEL_HEIGHT
    rows = -(-len(entries) // columns)
    image = Image.new("RGB", (columns * width * zoom, rows * down), PAPERS["dark"])
    for index, (label, picture) in enumerate(entries):
        across, tall = size(picture)
        centred = moved(picture, (width - across) // 2, height - tall)
        left, top = index % columns * width * zoom, index // columns * down
        image.paste(_drawn(centred, (width, height), style, zoom), (left, top))
        place = left + width * zoom // 2, top + height * zoom + 4
        ImageDraw.Draw(image).text(place, label, LABEL_INK, anchor="ma", font_size=12)
    return image


def _drawn(picture: Picture, extent: tuple[int, int], style: str, zoom: int) -> Image.Image:
    if style != "pixels":
        return as_shown(picture, extent, style, "dark", zoom)
    image = Image.new("RGB", (extent[0] * zoom, extent[1] * zoom), PAPERS["dark"])
    for (x, y), (ink, _) in picture.items():
        image.paste(ink, (x * zoom, y * zoom, (x + 1) * zoom, (y + 1) * zoom))
    return image


def draw_all(home: Home, folder: Path, *, blind: bool) -> None:
    stage, cast = load_stage(home, Theme()), load_cast(home)
    atlas = stage.gallery.atlas
    sheets: dict[str, tuple[Callable[[], list[Entry]], int]] = {
        "places": (lambda: places(stage, ("summer",)), 4),
        "finds": (lambda: things(stage, atlas.finds), 11),
        "mementos": (lambda: things(stage, atlas.mementos), 9),
        "guests": (lambda: guests(stage, cast), 7),
    }
    if not blind:
        sheets |= {
            "seasons": (lambda: places(stage), 8),
            "hats": (lambda: hats(stage), 11),
            "festivals": (lambda: festivals(stage), 5),
            "rooms": (lambda: rooms(stage, 76, 45), 3),
            "small_rooms": (lambda: rooms(stage, 32, 22), 5),
            "large_rooms": (lambda: rooms(stage, 94, 58), 2),
        }
    folder.mkdir(parents=True, exist_ok=True)
    key = []
    for name, (make, columns) in sheets.items():
        entries = make()
        if blind:
            random.Random(name).shuffle(entries)
            key += [f"{name} {number} {label}\n" for number, (label, _) in enumerate(entries, 1)]
            entries = [(str(number), picture) for number, (_, picture) in enumerate(entries, 1)]
        for style, zoom in zip(STYLES, (5, 8), strict=True):
            sheet(entries, columns, style, zoom).save(folder / f"{name}-{style}.png")
    if blind:
        (folder / "key.txt").write_text("".join(key), encoding="utf-8")


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Draw sheets of the pet's world.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--blind", action="store_true", help="number the pictures, with a key")
    args = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as empty:
        draw_all(Home(empty, empty), args.folder, blind=args.blind)


if __name__ == "__main__":
    main()
