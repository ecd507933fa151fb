"""The room and the postcards, as the commands print them and the device shows them."""

from msgspec.structs import replace

from tama.art.canvas import Picture
from tama.art.scene import Scene
from tama.art.stage import Stage
from tama.art.viewport import viewport
from tama.art.world.postcard import postcard
from tama.content.atlas import POSTCARD
from tama.content.library import Library
from tama.occasions import Act
from tama.pages.blocks import Block, Drawing, Note
from tama.pages.log import quoted
from tama.pages.portrait import Easel, standing
from tama.pages.postcard_svg import postcard_svg
from tama.sim.almanac import postcard_of
from tama.sim.state import World
from tama.text.words import tr
from tama.view import world_words
from tama.view.dates import date_of
from tama.view.model import View
from tama.view.voice import Voice

ROOM_ROWS = 22
_ROOM = (84, 46)
"""The pixels that it gets where the terminal has real ones."""


def room_scene(view: View) -> Scene:
    """The pet in its room, whatever it is doing."""
    scene = view.scene
    act = Act.IDLE if scene.act not in (Act.SLEEP, Act.DOZE) else scene.act
    return replace(scene, act=act, room=view.home.room, minis=(), monitor=None, pace=0)


def room_drawing(view: View, library: Library, easel: Easel, rows: int = ROOM_ROWS) -> Drawing:
    wanted = _ROOM if easel.palette.cell else (easel.columns, 2 * rows)
    port = viewport(easel.palette, easel.columns, max(1, rows), wanted)
    layers = easel.stage.layers(room_scene(view), *port.size, view.now)
    words = world_words.room_in_words(library.atlas(), view.home.room, view.status.season)
    return Drawing(port.show(*layers), words)


def who_is_in(view: View, library: Library) -> list[Block]:
    """Its note, or its guest, and what it is doing."""
    home, atlas, guest = view.home, library.atlas(), view.status.visitor or ""
    if home.note:
        return [Note(f"{home.news} · {quoted(home.note)}", "info")]
    news = world_words.visiting(atlas, guest) if guest in atlas.guests else home.news
    return [Note(text, "info") for text in (news, home.doing) if text]


def postcard_picture(name: str, view: View, library: Library, stage: Stage) -> Picture:
    where = postcard_of(name, library.book.almanac)
    assert where
    return postcard(stage.gallery, *where, stage.kit.sprites.pet(view.scene.look, "happy"))


def postcard_page(
    name: str, view: View, world: World, library: Library, easel: Easel, rows: int = ROOM_ROWS
) -> list[Block]:
    """The picture in so many rows at most, and under it the title and the story."""
    columns, rows = min(easel.columns, POSTCARD[0]), max(1, min(rows, POSTCARD[1] // 2))
    port = viewport(easel.palette, columns, rows, POSTCARD)
    picture = standing(postcard_picture(name, view, library, easel.stage), *port.size)
    place = library.atlas().places[name.rpartition("-")[0]]
    return [
        Drawing(port.show(picture), place.view),
        Note(f"{library.name_of(name)} · {_sent(name, world)}", bold=True),
        Note(quoted(Voice(world, library).story(name))),
    ]


def postcard_document(name: str, view: View, world: World, library: Library, stage: Stage) -> str:
    picture, story = postcard_picture(name, view, library, stage), Voice(world, library).story(name)
    signature = f"{view.status.name} · {_sent(name, world)}"
    return postcard_svg(picture, library.name_of(name), story, signature)


def _sent(name: str, world: World) -> str:
    return date_of(world.keeper.gifts["postcards"][name])


def no_postcards() -> str:
    return tr("No postcards yet. From its teens, it goes on a trip while you are away.")
