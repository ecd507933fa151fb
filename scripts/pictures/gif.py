"""Shots as a looping GIF."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from scripts.pictures.camera import FRAMES_A_SECOND, Shot
from scripts.pictures.mounting import window

MARGIN = 14
LAST_FRAME_TICKS = 15
SAMPLE_EVERY = 5
OWN_COLOURS = 200


def save_gif(shots: Sequence[Shot], title: str, path: Path) -> None:
    by_tick = {round(shot.seconds * FRAMES_A_SECOND): shot.image for shot in shots}
    ticks = [*by_tick, max(by_tick) + LAST_FRAME_TICKS]
    screens = list(by_tick.values())
    palette = _palette([window(screen, title, MARGIN) for screen in screens[::SAMPLE_EVERY]])
    first, *rest = (
        window(screen, title, MARGIN).quantize(palette=palette, dither=Image.Dither.NONE)
        for screen in screens
    )
    lengths = [(end - start) * 1000 // FRAMES_A_SECOND for start, end in pairwise(ticks)]
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def _palette(frames: Sequence[Image.Image]) -> Image.Image:
    """One for all frames, so that nothing shimmers and only what moves is stored."""
    areas: Counter[Any] = Counter()
    for frame in frames:
        areas.update({colour: area for area, colour in frame.getcolors(1 << 24) or ()})
    colours = [colour for colour, _ in areas.most_common()]
    # The pixel art keeps its own colours. The edges of letters and emoji share the others.
    rare = _strip(colours[OWN_COLOURS:]).quantize(255 - OWN_COLOURS)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*colours[:OWN_COLOURS]), *(rare.getpalette() or ())])
    return palette


def _strip(colours: Sequence[tuple[int, int, int]]) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), bytes(chain(*colours)))
