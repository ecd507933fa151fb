"""Draw the pet's fitness, and the shipped themes, as a terminal would.

python -m scripts.fitness_sheet    writes fitness.png and themes.png in docs/pictures
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from scripts.contact_sheet import LABEL_HEIGHT, LABEL_INK, PAPERS, as_shown
from tama.art.scene import Look, Mini, Monitor, Scene
from tama.art.stage import Stage, load_stage
from tama.base.home import Home
from tama.content.theme_files import load_theme, theme_names
from tama.occasions import Act
from tama.root import ROOT

ZOOM, GAP, WIDTH = 4, 16, 56
SHOWN = (("blocks", "dark", 22), ("braille", "dark", 16), ("blocks", "light", 22))
"""The style, paper and height in which each tile is drawn."""
TIERS = {"thriving": 92, "healthy": 60, "wilting": 28, "dormant": 6}
Tile = tuple[str, Stage, Scene]


def fitness(stage: Stage) -> list[list[Tile]]:
    def tile(label: str, tier: str, hardware: str, size: int = 0, form: str = "nibble") -> Tile:
        monitor = Monitor(hardware, tier, TIERS[tier])
        return label, stage, Scene(Look(form, "fox", tier=tier, size=size), monitor=monitor)

    hardware = ("mono", "colour", "flat")
    sports = {"run": "run", "cycle": "cycle", "swim": "swim", "any other sport": "other"}
    return [
        [tile(tier, tier, "mono") for tier in TIERS],
        [
            *(tile(name, "thriving", name, size) for size, name in enumerate(hardware, 1)),
            tile("Shelldon", "thriving", "mono", form="shelldon"),
        ],
        [
            (name, stage, Scene(Look("nibble", "fox"), Act(f"sport_{act}")))
            for name, act in sports.items()
        ],
    ]


def themes(home: Home) -> list[list[Tile]]:
    stages = {name: load_stage(home, load_theme(home, name)) for name in theme_names(home)}
    look = Look("nibble", "cat")
    scenes = (
        Scene(look, Act.RUN, minis=(Mini(-9),) * 2),
        *(Scene(look, act) for act in (Act.SHELL, Act.WEB, Act.COMMIT)),
    )
    return [[(f"{name}: {s.act}", stage, s) for s in scenes] for name, stage in stages.items()]


def sheet(lines: list[list[Tile]], shown: tuple[tuple[str, str, int], ...]) -> Image.Image:
    across = WIDTH * ZOOM + GAP
    downs = [height * ZOOM + LABEL_HEIGHT + GAP for _, _, height in shown]
    image = Image.new("RGB", (across * len(lines[0]) + GAP, sum(downs) * len(lines)))
    top = 0
    for (style, paper, height), down in zip(shown, downs, strict=True):
        for line in lines:
            image.paste(PAPERS[paper], (0, top, image.width, top + down))
            for column, (label, stage, scene) in enumerate(line):
                left, picture = GAP + column * across, stage.draw(scene, WIDTH, height, 1.2)
                image.paste(
                    as_shown(picture, (WIDTH, height), style, paper, ZOOM), (left, top + GAP)
                )
                place = left + WIDTH * ZOOM // 2, top + GAP + height * ZOOM + 4
                ImageDraw.Draw(image).text(place, label, LABEL_INK, anchor="ma", font_size=12)
            top += down
    return image


def main() -> None:
    with tempfile.TemporaryDirectory() as empty:
        home = Home(empty, empty)
        sheets = {
            "fitness": sheet(fitness(load_stage(home, load_theme(home, ""))), SHOWN),
            "themes": sheet(themes(home), SHOWN[:1]),
        }
    folder = Path(ROOT, "docs", "pictures")
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in sheets.items():
        image.save(folder / f"{name}.png", optimize=True)
        print(folder / f"{name}.png")


if __name__ == "__main__":
    main()
