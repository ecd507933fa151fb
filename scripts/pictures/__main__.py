"""Take the pictures in docs/pictures: all of them, or those named.

Usage: python -m scripts.pictures [home demo device band characters card svg sheets rooms]

It needs Xvfb, xterm, kitty from 0.28, and the fonts DejaVu Sans Mono and Noto Color Emoji.
"""

import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from scripts import contact_sheet, fitness_sheet, world_sheets
from scripts.pictures.camera import Terminal
from scripts.pictures.gif import save_gif
from scripts.pictures.mounting import side_by_side, windows
from scripts.pictures.studio import Studio
from tama.demo.script import SCRIPT
from tama.root import ROOT

FOLDER = Path(ROOT, "docs", "pictures")
PROGRAMS = ("Xvfb", "kitty", "xterm")
FAVOURITE_PLACES = ("lighthouse", "beach")
CUT_SECONDS = 0.8
"""The film leaves out the terminal's opening, and its return to the shell."""
LOCAL_HOUR = 11
"""So that the sun is in the window, whenever the pictures are taken."""


def save(image: Image.Image, name: str) -> None:
    image.save(FOLDER / f"{name}.png", optimize=True)


def home(studio: Studio) -> None:
    studio.raise_pet("adult", days=200).hears("interrupt")
    studio.run("wear", "bytey")
    studio.run("config", "bubble", "0")  # Its words would hide the window.
    toy = studio.still("tama", Terminal(100, 34))
    commands = [f"tama postcard {place}" for place in FAVOURITE_PLACES]
    cards = {command: studio.still(command, Terminal(60, 30, 13)) for command in commands}
    save(side_by_side(windows({"tama": toy}), windows(cards)), "home")


def demo(studio: Studio) -> None:
    with studio.open("tama demo", Terminal(98, 16, points=12)) as camera:
        time.sleep(CUT_SECONDS)
        shots = list(camera.film(sum(beat.seconds for beat in SCRIPT) - 3 * CUT_SECONDS))
    save_gif(shots, "tama demo", FOLDER / "demo.gif")


def device(studio: Studio) -> None:
    hand = studio.raise_pet()
    hand.subagents("agent_start", "a", "b")
    hand.starts("edit", "app.ts")
    toy = studio.still("tama", Terminal(80, 24))
    save(windows({"tama": toy}), "device")


def band(studio: Studio) -> None:
    hand = studio.raise_pet()
    hand.subagents("agent_start", "a", "b")
    hand.starts("read", "app.ts")
    shots = {"tama band": studio.still("tama band", Terminal(110, 4))}
    hand.ends("read")
    hand.starts("shell", "npm test")
    shots["tama band big"] = studio.still("tama band big", Terminal(110, 8))
    hand.hears("needs_you")
    shots["tama band line"] = studio.still("tama band line", Terminal(110, 1))
    save(windows(shots), "band")


def characters(studio: Studio) -> None:
    hand = studio.raise_pet()
    hand.starts("read", "app.ts")
    shots = {
        f"{command}, in xterm": studio.still(command, Terminal(100, rows, 15, has_pixels=False))
        for command, rows in (("tama", 30), ("tama band", 4))
    }
    save(windows(shots), "characters")


def card(studio: Studio) -> None:
    studio.raise_pet()
    printed = studio.still("tama card", Terminal(72, 40))
    save(windows({"tama card": printed}), "card")


def svg(studio: Studio) -> None:
    studio.raise_pet()
    studio.run("card", "--svg", str(FOLDER / "pet.svg"))


def sheets(_: Studio) -> None:
    contact_sheet.main([])
    fitness_sheet.main()


def rooms(_: Studio) -> None:
    world_sheets.draw_year(FOLDER / "rooms.png")


def main(names: list[str]) -> None:
    takes = (home, demo, device, band, characters, card, svg, sheets, rooms)
    subjects = {take.__name__: take for take in takes}
    if not set(names) <= set(subjects) or not all(map(shutil.which, PROGRAMS)):
        sys.exit(__doc__)
    os.environ["TZ"] = f"STUDIO{time.gmtime().tm_hour - LOCAL_HOUR:+}"
    time.tzset()
    for name in names or subjects:
        print(name)
        with TemporaryDirectory(prefix="tama-pictures-") as folder:
            subjects[name](Studio(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
