"""A recap as one SVG file, to post."""

from collections.abc import Sequence

from tama.art import svg
from tama.art.figure import HEIGHT
from tama.art.shell_colours import Plastic
from tama.art.sprite import Sprites
from tama.base.days import iso
from tama.content.library import Library
from tama.pages.portrait import keepsake, standing
from tama.pages.recap.facts import SHADES, Recap, Sitter, shades
from tama.pages.svg_document import CELL, box, document, pixels, placed, text
from tama.sim.state import Diary
from tama.text.colour import mix
from tama.text.spans import wrap
from tama.text.words import tr
from tama.view.dates import WEEKDAYS, weekday_name

WIDTH, MARGIN = 800, 48
INNER, MIDDLE = WIDTH - 2 * MARGIN, WIDTH // 2
PAPER, INK, QUIET, NIGHT, GRASS = "#fffaf0", "#35304a", "#7d7690", "#262c52", "#5cc48a"
ACROSS = 5
"""How many portraits stand in a row."""
_STARS = ((70, 40), (150, 92), (236, 30), (590, 26), (668, 88), (742, 44), (30, 130), (766, 140))

Section = tuple[list[str], int]
"""What to draw, from a top of 0, and how tall it is."""


def poster(recap: Recap, library: Library, sprites: Sprites, plastic: Plastic) -> str:
    sections = [
        _sky(recap, sprites, plastic),
        _numbers(recap, plastic),
        _story(recap.story),
        _week(recap.days, plastic) if recap.span == "week" else _year(recap.days, plastic),
        _elders(recap.elders[-ACROSS:], sprites),
        _shelf(recap.keepsakes, library, plastic),
        ([text("tama", (MIDDLE, 4), 14, plastic.shade, room=INNER, bold=True)], 0),
    ]
    parts, top = [], 0
    for drawn, height in sections:
        if drawn:
            parts.append(placed("".join(drawn), 0, top, 1))
            top += height + 30
    return document(WIDTH, top, recap.title, [box(0, 0, WIDTH, top, 28, PAPER), *parts])


def _sky(recap: Recap, sprites: Sprites, plastic: Plastic) -> Section:
    """The title, over a meadow where the pet stands at each of its ages."""
    ground = 250
    return [
        box(0, 0, WIDTH, ground, 28, NIGHT),
        box(0, ground - 30, WIDTH, 96, 0, NIGHT),
        box(0, ground, WIDTH, 66, 0, mix(NIGHT, "#000000", 22)),
        box(0, ground, WIDTH, 5, 0, GRASS),
        box(0, ground + 66, WIDTH, 8, 0, plastic.body),
        *(box(x, y, 4, 4, 0, mix(NIGHT, PAPER, 45)) for x, y in _STARS),
        text(recap.title, (MIDDLE, 76), 38, PAPER, room=INNER, bold=True),
        text(recap.dates, (MIDDLE, 108), 16, mix(plastic.light, PAPER, 50), room=INNER),
        *_row(recap.growth, sprites, ground, 5 if len(recap.growth) > 3 else 7, PAPER),
    ], ground + 74


def _row(sitters: list[Sitter], sprites: Sprites, ground: int, scale: int, ink: str) -> list[str]:
    parts, each = [], INNER // max(len(sitters), ACROSS - 1)
    for index, (sitter, x) in enumerate(zip(sitters, _spread(sitters, each), strict=True)):
        moves = [("open", "stand"), ("open", "breathe")] * 3 + [("happy", "stand")]
        frames = [standing(sprites.pet(sitter.look, *move), 0, HEIGHT) for move in moves]
        living = svg.animation(frames[index:] + frames[:index], 0.7)
        parts += [
            placed(living, x, ground - HEIGHT * scale, scale),
            text(sitter.name, (x, ground + 31), 16, ink, room=each - 8, bold=True),
            text(sitter.date, (x, ground + 50), 12, mix(ink, QUIET, 60), room=each),
        ]
    return parts


def _numbers(recap: Recap, plastic: Plastic) -> Section:
    parts, each = [], (INNER + 12) // 4
    for (label, count), x in zip(recap.numbers, _spread(recap.numbers, each), strict=True):
        parts += [
            box(x - each // 2 + 6, 0, each - 12, 92, 16, mix(PAPER, plastic.body, 22)),
            text(f"{count:,}", (x, 48), 36, INK, room=each - 32, bold=True),
            text(label, (x, 73), 14, mix(INK, QUIET, 60), room=each - 24),
        ]
    return parts, 92


def _story(paragraphs: list[str]) -> Section:
    parts, size, y = [], 17, 8
    for paragraph in paragraphs:
        for line in wrap(paragraph, int(INNER / (size * CELL))):
            parts.append(text(line, (MARGIN, y + 14), size, INK, room=INNER, anchor="start"))
            y += 26
        y += 12
    return parts, y - 16


def _week(days: list[Diary], plastic: Plastic) -> Section:
    amounts = [page.calls + page.care for page in days]
    if not any(amounts):
        return [], 0
    parts, tallest = [], 90
    for page, amount, x in zip(days, amounts, _spread(days, INNER // len(days)), strict=True):
        height = 12 + (tallest - 12) * amount // max(amounts) if amount else 6
        parts += [
            box(
                x - 34,
                tallest - height,
                68,
                height,
                min(8, height / 2),
                _shade(2 * bool(amount), plastic),
            ),
            text(weekday_name(page.day), (x, tallest + 22), 14, QUIET, room=80),
        ]
    return parts, tallest + 26


def _year(days: list[Diary], plastic: Plastic) -> Section:
    """A young friendship leaves the rest of its first year as pale squares to fill."""
    grid, weeks, step = shades(days), 53, 13
    left = MIDDLE - weeks * step // 2
    parts = [
        box(left + week * step, day * step, 11, 11, 3, _shade(grid.get((week, day), -1), plastic))
        for week in range(weeks)
        for day in range(len(WEEKDAYS))
    ]
    start, end = iso(days[0].day), left + max(12, max(grid)[0] + 1) * step - 2
    return [
        *parts,
        text(start, (left, 108), 12, QUIET, room=100, anchor="start"),
        text(tr("today"), (end, 108), 12, QUIET, room=60, anchor="end") * (len(days) > 84),
    ], 110


def _elders(sitters: list[Sitter], sprites: Sprites) -> Section:
    if not sitters:
        return [], 0
    return [
        box(MARGIN, 0, INNER, 166, 16, NIGHT),
        text(tr("In the hall of fame"), (MIDDLE, 26), 13, mix(PAPER, QUIET, 60), room=INNER),
        *_row(sitters, sprites, 102, 4, PAPER),
    ], 166


def _shelf(keys: list[str], library: Library, plastic: Plastic) -> Section:
    parts, top, across = [], 0, 14
    boards = -(-len(keys) // across)
    for board in range(boards):
        line = keys[len(keys) * board // boards : len(keys) * (board + 1) // boards]
        for key, x in zip(line, _spread(line, INNER // across), strict=True):
            parts.append(pixels(standing(keepsake(library, key), 0, 8), x, top, 5))
        length = len(line) * (INNER // across) + 16
        parts.append(box(MIDDLE - length // 2, top + 40, length, 7, 3, plastic.shade))
        top += 62
    return parts, top - 15


def _shade(level: int, plastic: Plastic) -> str:
    """Below 0 is a day outside the story, and 0 a day off."""
    if level <= 0:
        return mix(PAPER, QUIET, 18 if level == 0 else 8)
    return mix(mix(PAPER, plastic.body, 55), plastic.shade, 100 * (level - 1) // (SHADES - 1))


def _spread(things: Sequence[object], each: int) -> list[int]:
    """The middle of each thing, in a row that is centred on the poster."""
    return [MIDDLE + each * (2 * index + 1 - len(things)) // 2 for index in range(len(things))]
