"""Wearing a Codex pet, and drawing ours as one."""

import copy
import io
import random
from collections.abc import Iterator
from functools import cache, partial

from PIL import Image, ImageDraw

from scripts.bench import hooks, surfaces
from scripts.bench.setting import Bench
from scripts.bench.timing import Row
from tama.codex.geometry import CELL, COLUMNS, ROWS

_INKS = "#e04040 #40c040 #208020 #4060e0 #e0d040 #a040c0 #40d0d0 #f09020 #f0a0c0"
COATS = dict(zip(ROWS, _INKS.split(), strict=True))


@cache
def painted_sheet(rows: int = len(ROWS), kind: str = "WEBP", freckles: int = 0) -> bytes:
    """A blob with a coat for each row, which lies down in `failed`. Freckles make it costly."""
    image, dice = Image.new("RGBA", (COLUMNS * CELL[0], rows * CELL[1])), random.Random(0)
    pen = ImageDraw.Draw(image)
    for row, (name, count) in enumerate(ROWS.items()):
        for column in range(count):
            x, y = column * CELL[0], row * CELL[1]
            top = y + (120 if (name, column) == ("failed", 4) else 5 + 4 * column)
            pen.ellipse((x + 12, top, x + 179, y + 202), COATS[name])
            for _ in range(freckles):
                left, high = x + dice.randrange(35, 145), dice.randrange(top + 25, y + 170)
                pen.ellipse((left, high, left + 12, high + 12), f"#{dice.getrandbits(24):06x}")
            for eye in (70, 120):
                pen.rectangle((x + eye, top + 30, x + eye + 20, top + 56), "#101010")
    file = io.BytesIO()
    image.save(file, kind, lossless=True, method=0, quality=0)
    return file.getvalue()


def codex_pets(bench: Bench) -> Iterator[Row]:
    user = bench.pet_left("painted", 0)
    (user / "blob").mkdir()
    (user / "blob/pet.json").write_text("{}")
    (user / "blob/spritesheet.webp").write_bytes(painted_sheet(freckles=300))
    bench.run(user, "install", "codex", "--yes")
    for words, most in (("theme export out --yes", 50), ("theme use ./blob", 100), ("feed", 8)):
        cost = bench.in_floors(partial(bench.run, user, *words.split()))
        yield Row(f"tama {words}: Codex pet", cost.wait, "× floor", most)
    yield from hooks.status_line_of(bench, user, "Codex pet")
    wearing = copy.copy(bench)
    wearing.new_pet = user
    yield from (row._replace(what=f"{row.what}: Codex pet") for row in surfaces.in_pixels(wearing))
