"""Find every mistake in a theme, each with its key and, in a grid, its row."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from tama.content import grids
from tama.content.loader import ContentError, read_table
from tama.content.mistakes import did_you_mean, mistakes
from tama.content.props import EFFECTS, Frames, Props, frames_of
from tama.content.species import MARKERS
from tama.content.theme import CAPTIONS, FACES, LABEL, Hud, Theme
from tama.text.ansi import ROLES
from tama.text.spans import cells
from tama.text.words import tr

Problems = Iterator[ContentError]
Size = tuple[int, int]

MOST_COLOURS, MOST_PROPS, MOST_FRAMES = 64, 80, 8
MOST_IN_SCENE = {"obstacles": 2, "plants": 5, "sky": 3}
LARGEST_PROP = (34, 16)
LARGEST_AS = {
    "effect": (10, 10),
    "ground": (34, 2),
    "obstacles": (10, 5),
    "plants": (12, 12),
    "sky": (16, 8),
}
"""Props in these parts repeat across the stage or must be jumped, so they have to be smaller."""
LONGEST = {"description": 120, "caption": 60, "name": 12, "icon": 2, "frame": 2}


def mistakes_in(path: str, props: Props) -> list[str]:
    """Every mistake in the file, as `key: what is wrong`."""
    table = read_table(path)
    sound = msgspec.convert(_pruned(table, lambda part: part), Theme)
    found = list(mistakes(table, Theme))
    return found if found and sound == Theme() else [*found, *map(str, problems(sound, props))]


def _pruned(table: dict[str, Any], in_place: Callable[[Any], Any]) -> dict[str, Any]:
    """The table without what breaks the schema, so that the rest can still be checked."""
    kept = {}
    for key, value in table.items():

        def at_key(part: Any, key: str = key) -> Any:
            return in_place({key: part})

        if _fits(at_key(value)):
            kept[key] = value
        elif isinstance(value, dict) and _fits(at_key({})):
            kept[key] = _pruned(value, at_key)
    return kept


def _fits(table: dict[str, Any]) -> bool:
    try:
        msgspec.convert(table, Theme)
    except msgspec.ValidationError:
        return False
    return True


def problems(theme: Theme, props: Props) -> Problems:
    """What the schema cannot see: sizes, colours, and names that refer to nothing."""
    if theme == Theme():
        # Some editors empty a file before they write it, and the last theme should outlast that.
        yield ContentError("pet.sprite", tr("missing, and the theme changes nothing else"))
    elif len(theme.palette) > MOST_COLOURS:
        yield _too_many("palette", MOST_COLOURS)
    elif len(theme.props) > MOST_PROPS:
        yield _too_many("props", MOST_PROPS)
    else:
        yield from _text("description", theme.description, LONGEST["description"])
        for letter, colour in theme.palette.items():
            yield from _caught(grids.check_palette, "palette", {letter: colour})
        yield from _drawings(theme, "".join(props.colours(theme.palette)))
        yield from _references(theme, props)
        yield from _oversized(theme, props)
        yield from _captions(theme, props)
        yield from _hud(theme.hud)


def _drawings(theme: Theme, letters: str) -> Problems:
    if sprite := theme.pet.sprite:
        yield from _frames("pet.sprite", sprite, letters + "".join(MARKERS), grids.LARGEST_BODY)
        if not set(sprite).isdisjoint((*letters, *MARKERS)):
            yield from _caught(grids.check_lit, "pet.sprite", sprite, letters)
    if theme.pet.painted and not theme.pet.painted.is_whole():
        yield ContentError("pet.painted", tr("damaged; put the Codex pet on again"))
    if theme.pet.mini:
        yield from _frames("pet.mini", theme.pet.mini, letters, grids.LARGEST_MINI)
    for face, grid in theme.eyes.items():
        yield from _known(f"eyes.{face}", face, FACES)
        yield from _frames(f"eyes.{face}", grid, letters, grids.LARGEST_EYE)
    for name, frames in theme.props.items():
        yield from _frames(f"props.{name}", frames, letters, LARGEST_PROP)


def _frames(key: str, frames: Frames, letters: str, largest: Size) -> Problems:
    if len(frames_of(frames)) > MOST_FRAMES:
        yield _too_many(key, MOST_FRAMES)
        return
    for number, grid in enumerate(frames_of(frames) or [""], 1):
        place = key if isinstance(frames, str) else f"{key}[{number}]"
        for problem in grids.grid_problems(grid, letters, largest):
            yield ContentError(place, problem)


def _references(theme: Theme, props: Props) -> Problems:
    drawn = props.props | theme.props
    yield from _known("scene.ground", theme.scene.ground or "", ["", *drawn])
    for part, most in MOST_IN_SCENE.items():
        names = getattr(theme.scene, part) or []
        if len(names) > most:
            yield _too_many(f"scene.{part}", most)
        for name in names[:most]:
            yield from _known(f"scene.{part}", name, drawn)
    for act, staging in theme.actions.items():
        yield from _known(f"actions.{act}", act, props.actions)
        yield from _known(f"actions.{act}.prop", staging.prop or "", ["", *drawn])
        yield from _known(f"actions.{act}.effect", staging.effect or "", ["", *drawn, *EFFECTS])


def _oversized(theme: Theme, props: Props) -> Problems:
    """Shipped uses count too: redrawing a prop puts the new one wherever the old one was."""
    drawn, scene = props.props | theme.props, theme.scene.over(props.scene)
    uses = {part: getattr(scene, part) for part in MOST_IN_SCENE} | {
        "ground": [scene.ground],
        "effect": [staging.effect for staging in props.staged(theme.actions).values()],
    }
    for part, (width, height) in LARGEST_AS.items():
        for name in dict.fromkeys(uses[part]):
            shapes = [grid.split() for grid in frames_of(drawn.get(name or "", []))]
            if any(len(rows) > height or len(rows[0]) > width for rows in shapes if rows):
                most = f"{width}×{height}"
                problem = tr("too large for {part}; the largest is {most}", part=part, most=most)
                yield ContentError(f"props.{name}", problem)


def _captions(theme: Theme, props: Props) -> Problems:
    for act, caption in theme.captions.items():
        yield from _known(f"captions.{act}", act, (*props.actions, *CAPTIONS))
        for field, text in (("text", caption.text), ("bare", caption.bare)):
            key = f"captions.{act}.{field}"
            yield from _text(key, text, LONGEST["caption"])
            if re.search(r"\{\s*\w+\s*\}", text.replace(LABEL, "")):
                yield ContentError(key, tr("the only placeholder is {name}", name=LABEL))
        if caption.colour:
            yield from _colour(f"captions.{act}.colour", caption.colour)


def _hud(hud: Hud) -> Problems:
    for edge in hud.frame:
        yield from _text("hud.frame", edge, LONGEST["frame"])
    if [cells(mark) for mark in hud.marks] != [1, 1] or "\n" in hud.marks:
        yield ContentError("hud.marks", tr("give two narrow characters: full, then empty"))
    for key, bar in (("hud.hp", hud.hp), ("hud.mp", hud.mp), ("hud.st", hud.st)):
        yield from _text(f"{key}.icon", bar.icon, LONGEST["icon"])
        yield from _text(f"{key}.name", bar.name, LONGEST["name"])
        yield from _colour(f"{key}.colour", bar.colour)


def _text(key: str, text: str, longest: int) -> Problems:
    # Combining marks take no column, so the characters need a limit of their own.
    if "\n" in text or cells(text) > longest or len(text) > 4 * longest:
        yield ContentError(key, tr("keep it to one line of {most} columns", most=longest))


def _colour(key: str, colour: str) -> Problems:
    if colour not in ROLES:
        yield from _caught(grids.check_colour, key, colour)


def _known(key: str, name: str, known: Iterable[str]) -> Problems:
    if name not in known:
        hint = did_you_mean(name[:40], list(known))
        yield ContentError(key, tr('nothing is called "{name}"', name=name[:40]) + hint)


def _too_many(key: str, most: int) -> ContentError:
    return ContentError(key, tr("too many; the most is {most}", most=most))


def _caught(check: Callable[..., None], *arguments: object) -> Problems:
    try:
        check(*arguments)
    except ContentError as problem:
        yield problem
