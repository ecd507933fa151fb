"""The sheets for what the keeper has collected: room, postcards, wardrobe, album and recap."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from tama.device.panel import Choice
from tama.device.sheet import Outcome, Page, Sheet, Space
from tama.live.effects import Effect, RecordEvent, SaveFile
from tama.live.surface import Browsed
from tama.pages import room as pages
from tama.pages.album import album
from tama.pages.blocks import Block, Drawing, Note
from tama.pages.portrait import Easel
from tama.pages.recap import facts, text
from tama.sim import events
from tama.sim.almanac import COVERINGS
from tama.sim.life import latest_pet
from tama.text.ansi import Palette
from tama.text.spans import Row
from tama.text.words import run_on, tr
from tama.view import collection, world_words
from tama.view.looks import look_of
from tama.view.model import View


class Browsing(Sheet, frozen=True):
    widths: ClassVar[tuple[int, int]] = (64, 84)

    of: Browsed

    def easel(self, room: Space) -> Easel:
        return Easel(self.of.stage, room.columns, room.palette)


class Scroll(Browsing, frozen=True):
    """A printed page, to scroll through. It is long, so it is drawn only once."""

    drawn: dict[tuple[int, Palette], list[Row]] = field(default_factory=dict)

    def page(self, view: View, room: Space) -> Page:
        of, easel, key = self.of, self.easel(room), (room.columns, room.palette)
        if key not in self.drawn:
            self.drawn[key] = room.lay_out(
                album(of.world, of.library, easel, every_goal=room.plain)
                if of.purpose == "album"
                else text.told(
                    facts.recap(view, of.world, of.library, of.entries, "week"), of.library, easel
                )
            )
        return Page(tr("Album") if of.purpose == "album" else tr("Recap"), self.drawn[key])

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        return (None, ()) if key == "enter" else None


class Carousel(Browsing, frozen=True):
    """One item at a time, and keys that do something with it."""

    items: Sequence[str]
    number: int = 0

    @property
    def item(self) -> str:
        return self.items[self.number] if self.items else ""

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        step = {"i": 1, "right": 1, "tab": 1, "left": -1}.get(key)
        if step:
            return replace(self, number=(self.number + step) % max(1, len(self.items))), ()
        effects = self.act(key, view) if self.items else ()
        return (self, effects) if effects else None

    def act(self, key: str, view: View) -> Sequence[Effect]:
        raise NotImplementedError

    def framed(self, title: str, blocks: list[Block], room: Space, *keys: Choice) -> Page:
        if not self.items:
            return Page(title, room.lay_out(blocks))
        turning = [Choice("left", tr("back")), Choice("i" if room.plain else "right", tr("next"))]
        place = f"{self.number + 1}/{len(self.items)}"
        return Page(title, room.lay_out(blocks), keys=[*turning, *keys], aside=place)


class Rearranging(Carousel, frozen=True):
    def page(self, view: View, room: Space) -> Page:
        library, atlas, thing = self.of.library, self.of.library.atlas(), self.item
        words, shown = pages.who_is_in(view, library)[:1], view.home.room
        if thing:
            where = "" if thing in shown.things else tr("It is in the cupboard.")
            label = tr("{name}: ", name=library.name_of_thing(thing))
            words.append(Note(label + run_on(world_words.hint(atlas, thing), where)))
            # The pet holds up the chosen thing, which may have found no place in the room.
            shown = replace(shown, using=thing * (atlas.things[thing].spot not in COVERINGS))
            view = replace(view, home=replace(view.home, room=shown))
        rows = max(4, min(pages.ROOM_ROWS, room.rows - 3))
        picture = pages.room_drawing(view, library, self.easel(room), rows)
        keys = Choice("b", tr("best spot")), Choice("x", tr("put away"))
        return self.framed(tr("Room"), [picture, *words], room, *keys)

    def act(self, key: str, view: View) -> Sequence[Effect]:
        return [RecordEvent(events.Arrange(self.item, key != "x"))] * (key in ("b", "enter", "x"))


class Postcards(Carousel, frozen=True):
    widths: ClassVar[tuple[int, int]] = (64, 64)

    saved: tuple[str, str] = ("", "")
    """The postcard that was saved last, and where."""

    def page(self, view: View, room: Space) -> Page:
        of, blocks = self.of, list[Block]([Note(pages.no_postcards(), "dim")])
        if self.item:
            rows = max(4, room.rows - 3)
            blocks = pages.postcard_page(
                self.item, view, of.world, of.library, self.easel(room), rows
            )
            if self.saved[0] == self.item:
                blocks[-1] = Note(tr("Wrote {path}", path=self.saved[1]), "good")
        return self.framed(tr("Postcards"), blocks, room, Choice("v", tr("save as SVG")))

    def act(self, key: str, view: View) -> Sequence[Effect]:
        if key != "v":
            return ()
        of = self.of
        document = pages.postcard_document(self.item, view, of.world, of.library, of.stage)
        return [SaveFile(f"tama-{self.item}.svg", document)]


class Wardrobe(Carousel, frozen=True):
    """Its own look, which is the empty name, then its hats, and then the other looks."""

    widths: ClassVar[tuple[int, int]] = (40, 48)

    def page(self, view: View, room: Space) -> Page:
        of, status, item = self.of, view.status, self.item
        hat, wearing = self._outfit(view)
        pet = replace(latest_pet(of.world), hat=hat, wearing=wearing)
        easel, name = self.easel(room), of.library.name_of(item) if item else tr("Its own look")
        figure = easel.pet(look_of(pet, of.world, of.library), "happy")
        if (hat, wearing) == (status.hat or "", status.wearing or ""):
            name = tr("{thing} (worn now)", thing=name)
        rows = easel.rows(figure, room.columns, max(4, min(13, room.rows - 2)))
        blocks: list[Block] = [Drawing(rows), Note(name, bold=True)]
        return self.framed(tr("Wardrobe"), blocks, room, Choice("w", tr("wear")))

    def act(self, key: str, view: View) -> Sequence[Effect]:
        if key not in ("w", "enter") or view.status.state == "departed":
            return ()
        return [RecordEvent(event) for event in collection.dressing(self.item, self.of.library)]

    def _outfit(self, view: View) -> tuple[str, str]:
        """Its hat and its look, with the item on."""
        if self.item in self.of.library.book.almanac.things:
            return self.item, view.status.wearing or ""
        return (view.status.hat or "") if self.item else "", self.item


def after_saving(sheet: Sheet | None, path: str) -> Sheet | None:
    return replace(sheet, saved=(sheet.item, path)) if isinstance(sheet, Postcards) else None


def opened(of: Browsed) -> Sheet:
    world, library = of.world, of.library
    owned = collection.collected(world, library)
    match of.purpose:
        case "room":
            dates = owned["keepsakes"] | owned["finds"]
            return Rearranging(of, sorted(dates, key=dates.__getitem__, reverse=True))
        case "postcards":
            return Postcards(of, [*owned["postcards"]][::-1])
        case "wardrobe":
            return Wardrobe(of, ["", *collection.wardrobe(world, library)])
    return Scroll(of)
