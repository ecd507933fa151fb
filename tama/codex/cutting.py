"""Decoding a Codex pet's sheet, and cutting it into rows of frames."""

import io
import warnings

from PIL import Image

from tama.base.errors import TamaError
from tama.codex.geometry import CELL, COLUMNS, ROWS, SHEETS
from tama.codex.package import Package, SheetGrid
from tama.content.painted import MOST_FRAMES
from tama.text.words import tr

Rows = dict[str, list[Image.Image]]
_SOLID = [0] * 128 + [255] * 128
"""Turns opacity into all or nothing."""
_MOST_CELLS = 256
_ALIASES = {"running-right": "move_right", "waving": "wave", "jumping": "bounce", "failed": "sad"}
"""What the Codex CLI also calls these rows."""


def rows_of(package: Package) -> Rows:
    """Empty cells are left out, and with them a row that has no other."""
    sheet = _decoded(package)
    grid = package.manifest.frame or SheetGrid(*CELL, COLUMNS, sheet.height // CELL[1])
    cells = grid.columns * grid.rows
    across, down = grid.width * grid.columns, grid.height * grid.rows
    if (across, down) not in (sheet.size, SHEETS[0]) or cells > _MOST_CELLS:
        problem = tr("`frame` in pet.json must tile it in at most {most} cells", most=_MOST_CELLS)
        raise TamaError(f"{package.source}: {problem}")
    rows: Rows = {}
    for row, (name, count) in enumerate(ROWS.items()):
        tracks = package.manifest.animations
        track = tracks.get(name) or tracks.get(_ALIASES.get(name, name))
        numbers = track.frames if track else range(row * COLUMNS, cells)[:count]
        if track and max(numbers) >= cells:
            problem = tr("`animations.{name}` in pet.json goes past its last cell", name=name)
            raise TamaError(f"{package.source}: {problem}")
        frames = (_cell(sheet, grid, number) for number in numbers[:MOST_FRAMES])
        if drawn := [frame for frame in frames if outline(frame)]:
            rows[name] = drawn
    if "idle" not in rows:
        raise TamaError(tr("{path} has no pet in its idle row", path=package.source))
    return rows


def outline(frame: Image.Image) -> tuple[int, int, int, int] | None:
    """The left, top, right and bottom of what is drawn, without a faint glow or shadow."""
    return frame.getchannel("A").point(_SOLID).getbbox()


def _decoded(package: Package) -> Image.Image:
    """The size is checked from the header, before any pixel is decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(package.sheet), formats=("PNG", "WEBP"))
            if image.size in SHEETS:
                return image.convert("RGBA")
            size = "{}×{}".format(*image.size)
    except Image.DecompressionBombError:
        size = tr("far too large")
    except (OSError, ValueError, SyntaxError, EOFError):
        problem = tr("{path} is not a whole PNG or WebP picture", path=package.source)
        raise TamaError(problem) from None
    first, second = ("{}×{}".format(*each) for each in SHEETS)
    rule = tr("a Codex pet's sheet is {first} or {second}", first=first, second=second)
    raise TamaError(tr("{path} is {size}; {rule}", path=package.source, size=size, rule=rule))


def _cell(sheet: Image.Image, grid: SheetGrid, number: int) -> Image.Image:
    row, column = divmod(number, grid.columns)
    left, top = column * grid.width, row * grid.height
    return sheet.crop((left, top, left + grid.width, top + grid.height))
