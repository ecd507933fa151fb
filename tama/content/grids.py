"""Checks on text grids and their palettes. Each raises a `ContentError` that names the place."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from tama.content.loader import ContentError
from tama.content.mistakes import did_you_mean
from tama.content.species import MARKERS, Body, Cast, Form, Palette, Species
from tama.text.spans import cells
from tama.text.words import tr

LARGEST_BODY = (24, 16)
LARGEST_MINI = (8, 8)
LARGEST_PART = (12, 6)
LARGEST_EYE = (5, 5)


def check_colour(key: str, colour: str) -> None:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ContentError(key, tr('"{colour}" is not a colour like #ff8800', colour=colour[:20]))


def check_palette(key: str, palette: Palette) -> None:
    for letter, colour in palette.items():
        if len(letter) != 1 or letter in ". ":
            problem = tr("a palette's key is one character, and not a dot")
            raise ContentError(f"{key}.{letter[:20]}", problem)
        check_colour(f"{key}.{letter}", colour)


def check_grid(key: str, grid: str, letters: str | Palette, largest: tuple[int, int]) -> None:
    for problem in grid_problems(grid, letters, largest):
        raise ContentError(key, problem)


def grid_problems(grid: str, letters: str | Palette, largest: tuple[int, int]) -> Iterator[str]:
    """Every mistake. `letters` may be used beside the dot; `largest` is a width and a height."""
    rows = [line.strip() for line in grid.splitlines() if line.strip()]
    if not "".join(rows).strip("."):
        yield tr("the grid has no pixels")
        return
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    if usual > largest[0] or len(rows) > largest[1]:
        size, most = f"{usual}×{len(rows)}", "{}×{}".format(*largest)
        yield tr("the grid is {size}; the largest is {most}", size=size, most=most)
        return
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            yield tr("row {row} is {got} wide, not {want}", row=number, got=len(row), want=usual)
        for char in dict.fromkeys(row):
            if char.isspace():
                yield tr("row {row} has a space; a clear pixel is a dot", row=number)
            elif char != "." and char not in letters:
                yield tr('row {row} has "{char}", which the palette lacks', row=number, char=char)


def check_lit(key: str, grid: str, letters: str | Palette) -> None:
    if all(letter.islower() for letter in letters if letter in grid):
        raise ContentError(key, tr("draw the body in upper-case letters; braille shows no others"))


def check_body(key: str, body: Body) -> None:
    check_palette(f"{key}.palette", body.palette)
    _check_body_grid(f"{key}.grid", body.grid, body.palette, LARGEST_BODY)
    check_colour(f"{key}.shiny", body.shiny)
    for field, letters in (("coat", body.coat), ("accent", body.accent)):
        for letter in letters:
            if letter not in body.palette:
                raise ContentError(f"{key}.{field}", tr('the palette lacks "{char}"', char=letter))


def check_cast(cast: Cast) -> None:
    check_palette("palette", cast.palette)
    for name, species in cast.species.items():
        _check_species(f"species.{name}", species, cast)
    for name, form in cast.forms.items():
        _check_form(f"forms.{name}", form, cast)
    for role, name in asdict(cast.lineage).items():
        if name not in cast.forms:
            problem = tr('nothing is called "{name}"', name=name[:20])
            raise ContentError(f"lineage.{role}", problem + did_you_mean(name, list(cast.forms)))
    for table, parts in (("hats", cast.hats), ("paths", cast.paths)):
        for name, part in parts.items():
            check_palette(f"{table}.{name}.palette", part.palette)
            check_grid(f"{table}.{name}.grid", part.grid, cast.palette | part.palette, LARGEST_PART)
    for name, tint in cast.colours.items():
        check_colour(f"colours.{name}.colour", tint.colour)
    for name, grid in cast.faces.items():
        check_grid(f"faces.{name}", grid, cast.palette, LARGEST_EYE)
    for name, grid in cast.extras.items():
        check_grid(f"extras.{name}", grid, cast.palette, LARGEST_BODY)


def _check_form(key: str, form: Form, cast: Cast) -> None:
    if form.grid or not (form.costume or form.stage in ("child", "teen")):
        check_body(key, form)
    if form.emoji:
        _check_emoji(f"{key}.emoji", form.emoji)
    check_palette(f"{key}.palette", form.palette)
    for name, part in form.costume.items():
        letters = cast.palette | form.palette
        check_grid(f"{key}.costume.{name}.grid", part.grid, letters, LARGEST_BODY)


def _check_species(key: str, species: Species, cast: Cast) -> None:
    _check_emoji(f"{key}.emoji", species.emoji)
    if species.grid or not species.like:
        check_body(key, species)
        palette = species.palette
    else:
        drawn = [name for name, form in cast.forms.items() if form.grid]
        if species.like not in drawn:
            problem = tr('no form called "{name}" has a grid', name=species.like[:20])
            raise ContentError(f"{key}.like", problem + did_you_mean(species.like, drawn))
        palette = cast.forms[species.like].palette
    if species.grown:
        _check_body_grid(f"{key}.grown", species.grown, palette, LARGEST_BODY)
    if species.mini:
        _check_body_grid(f"{key}.mini", species.mini, palette, LARGEST_MINI)


def _check_body_grid(key: str, grid: str, palette: Palette, largest: tuple[int, int]) -> None:
    check_grid(key, grid, "".join((*palette, *MARKERS)), largest)
    check_lit(key, grid, palette)


def _check_emoji(key: str, emoji: str) -> None:
    """Terminals disagree on the width of anything longer, which would break the layout."""
    if len(emoji) != 1 or cells(emoji) != 2:
        raise ContentError(key, tr("use one emoji that is a single wide character, like 🐱"))
