"""Take the pictures in docs/pictures: all of them, or those named.

Usage: python -m scripts.pictures [demo device band card svg sheets rooms]
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from scripts import contact_sheet, fitness_sheet, world_sheets
from scripts.pictures import camera
from scripts.pictures.film import Shot, film
from scripts.pictures.gif import save_gif
from tama.base.home import Home
from tama.demo.script import SCRIPT, Stagehand
from tama.root import ROOT
from tama.settings import Settings
from tama.sim.state import MINUTE

FOLDER = Path(ROOT, "docs", "pictures")
TAMA = (sys.executable, "-m", "tama")
CELL = 16
"""Twice a usual terminal's, for dense screens."""
MORNING = (*("read", "edit") * 9, "test_fail", "edit", "test_pass", "commit", "read", "edit")


class Studio:
    """A throwaway home, and the real program run in it."""

    def __init__(self, folder: str) -> None:
        self.home = Home(folder, folder)
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self._env = terminal | {"HOME": folder, "TAMA_HOME": folder}

    def raise_pet(self) -> Stagehand:
        """The demo's pet, kept from two days ago until now, when it is a teen."""
        hand = Stagehand(self.home, Settings(), days_ago=2)
        for beat in SCRIPT:
            if beat.step is Stagehand.grow_up and hand.look().status.stage == "teen":
                break
            beat.step(hand)
            hand.skip(beat.seconds)
        hand.hears("session_end")
        hand.keep(int(time.time() - hand.now()) - (len(MORNING) + 1) * MINUTE)
        for mark in MORNING:
            hand.hears("prompt")
            hand.ends(mark)
            hand.skip(MINUTE)
        hand.care("clean")
        hand.skip(time.time() - hand.now())
        return hand

    def run(self, *words: str) -> None:
        subprocess.run([*TAMA, *words], env=self._env, check=True)

    def film(self, command: str, size: tuple[int, int], seconds: float) -> list[Shot]:
        return film([*TAMA, *command.split()[1:]], self._env, size, seconds)

    def still(self, command: str, size: tuple[int, int]) -> Image.Image:
        cells = self.film(command, size, seconds=3)[-1].cells
        while not any(cell.data.strip() for cell in cells[-1]):
            cells.pop()
        return camera.rounded(camera.window(cells, command, CELL), CELL)


def demo(studio: Studio) -> None:
    save_gif(studio.film("tama demo", (100, 24), seconds=120), "tama demo", FOLDER / "demo.gif")


def device(studio: Studio) -> None:
    hand = studio.raise_pet()
    hand.starts("edit", "app.ts")
    hand.care("pat")
    studio.still("tama", (100, 32)).save(FOLDER / "device.png", optimize=True)


def band(studio: Studio) -> None:
    hand = studio.raise_pet()
    hand.subagents("agent_start", "a", "b")
    hand.starts("read", "app.ts")
    hand.care("pat")
    strip = studio.still("tama band", (110, 4))
    hand.ends("read")
    hand.starts("shell", "npm test")
    big, line = studio.still("tama band big", (110, 8)), studio.still("tama band line", (110, 1))
    camera.stacked([strip, big, line], gap=CELL).save(FOLDER / "band.png", optimize=True)


def card(studio: Studio) -> None:
    studio.raise_pet()
    studio.still("tama card", (72, 40)).save(FOLDER / "card.png", optimize=True)


def svg(studio: Studio) -> None:
    studio.raise_pet()
    studio.run("card", "--svg", str(FOLDER / "pet.svg"))


def sheets(_: Studio) -> None:
    contact_sheet.main([])
    fitness_sheet.main()


def rooms(_: Studio) -> None:
    world_sheets.draw_year(FOLDER / "rooms.png")


def main(names: list[str]) -> None:
    subjects = {take.__name__: take for take in (demo, device, band, card, svg, sheets, rooms)}
    if not set(names) <= set(subjects):
        sys.exit(__doc__)
    for name in names or subjects:
        print(name)
        with TemporaryDirectory(prefix="tama-pictures-") as folder:
            subjects[name](Studio(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
