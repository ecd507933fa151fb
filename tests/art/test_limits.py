"""Themes and species at their stated limits, past them, and damaged at random."""

import random
import re
import tomllib
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import msgspec
import pytest
import tomli_w

from scripts.bench.themes import largest_table, largest_theme
from tama.art.scene import ACTS, Look, Mini, Monitor, Scene
from tama.art.stage import load_stage
from tama.base.errors import TamaError
from tama.content.loader import shipped
from tama.content.props import load_props
from tama.content.theme import Theme
from tama.content.theme_check import mistakes_in, problems
from tama.content.theme_files import read_theme

ROUNDS = 150
ODD_VALUES = (
    *(0, -1, 1.5, True, [], [""], [[]], {}, {"x": {}}),
    *("", " ", "\n", ".", "k", "B", "@", "=", "B@\n^+", "B\u2028B", "火", "\x1b[2J", "{0}"),
    *("#123456", "rock", "confetti", "egg", "child", "B" * 24, "B\n" * 16),
)


@pytest.fixture(scope="module")
def largest():
    return largest_table()


def act_out(stage, look, acts=ACTS):
    company = {"bugs": 2, "minis": (Mini(0),), "monitor": Monitor("mono", "healthy", 60)}
    for turn, act in enumerate(acts):
        assert stage.draw(Scene(look, act, **company), 90, 16 + turn % 2 * 8, turn % 25 / 10)


def changed(table, keys, change):
    table = deepcopy(table)
    parent = reduce(getitem, keys[:-1], table)
    parent[keys[-1]] = change(parent[keys[-1]])
    return table


def wider(grid):
    return "\n".join(row + row[0] for row in grid.split())


def taller(grid):
    return f"{grid}\n{grid.split()[0]}"


def longer(value):
    return value + value[:1]


def one_more(table):
    return table | {"&": next(iter(table.values()))}


def test_the_largest_theme_is_worn_and_one_byte_more_is_not(tama, home, tmp_path):
    path = tmp_path / "largest.toml"
    path.write_bytes(largest_theme().encode())
    tama("theme", "use", path)
    act_out(load_stage(home, read_theme(home, str(path))), Look("nibble", "cat", "top", size=3))

    path.write_bytes(largest_theme().encode() + b"-")
    assert "over the limit of 1 MB" in tama("theme", "check", path, code=1)


GRIDS = (
    *(("pet", "sprite"), ("pet", "mini", 0), ("eyes", "happy")),
    *(
        ("props", name, 7)
        for name in ("prop0", "effect", "ground", "obstacles0", "plants0", "sky0")
    ),
)
SEQUENCES = (
    *(("description",), ("pet", "mini"), ("props", "prop0")),
    *(("scene", part) for part in ("obstacles", "plants", "sky")),
    *(("captions", "read", "text"), ("captions", "read", "bare")),
    *(("hud", "frame", 0), ("hud", "hp", "icon"), ("hud", "st", "name")),
)


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        *((keys, step) for keys in GRIDS for step in (wider, taller)),
        *((keys, longer) for keys in SEQUENCES),
        (("palette",), one_more),
        (("props",), one_more),
    ],
    ids=lambda value: getattr(value, "__name__", None) or ".".join(map(str, value)),
)
def test_one_step_past_any_limit_is_named_and_nothing_else_is(home, largest, keys, step):
    theme = msgspec.convert(changed(largest, keys, step), Theme)
    places = {re.split(r"[:\[]", str(problem))[0] for problem in problems(theme, load_props(home))}
    assert places == {".".join(key for key in keys if isinstance(key, str))}


def overlay(home, table):
    Path(home.config).mkdir(exist_ok=True)
    Path(home.config, "species.toml").write_bytes(tomli_w.dumps(table).encode())
    # Two overlays of one size may be written within a tick of the file system's clock.
    Path(home.cache, "species").unlink(missing_ok=True)


@pytest.mark.parametrize("step", [wider, taller])
@pytest.mark.parametrize("field", ["grid", "grown", "mini"])
def test_a_species_may_fill_its_grids_and_no_more(home, field, step):
    body, mini = ("B" * 24 + "\n") * 16, ("B" * 8 + "\n") * 8
    slab = {"name": "slab", "emoji": "🧱", "palette": {"B": "#cc6644"}}
    table = {"species": {"slab": slab | {"grid": body, "grown": body, "mini": mini}}}
    overlay(home, table)
    act_out(load_stage(home, Theme()), Look("bytey", "slab"), ("read", "jump"))

    overlay(home, changed(table, ("species", "slab", field), step))
    with pytest.raises(TamaError, match=rf"species\.slab\.{field}: the grid is"):
        load_stage(home, Theme())


def damaged(table, dice):
    """The table with one value, at any depth, made odd. Returns the keys that lead there too."""
    keys, value = [], table
    while value and isinstance(value, dict | list) and (not keys or dice.random() < 0.9):
        keys.append(dice.choice(list(value if isinstance(value, dict) else range(len(value)))))
        value = value[keys[-1]]
    return changed(table, keys, lambda _: dice.choice(ODD_VALUES)), keys


def shipped_table(*names):
    return tomllib.loads(Path(shipped(*names)).read_text(encoding="utf-8"))


def test_a_damaged_theme_is_refused_by_check_and_use_alike_or_can_be_drawn(home, tmp_path):
    orbit, props, outcomes = shipped_table("themes", "orbit.toml"), load_props(home), set()
    for seed in range(ROUNDS):
        dice, path = random.Random(seed), tmp_path / f"{seed}.toml"
        path.write_bytes(tomli_w.dumps(damaged(orbit, dice)[0]).encode())
        outcomes.add(refused := bool(mistakes_in(str(path), props)))
        if refused:
            with pytest.raises(TamaError, match=path.name):
                read_theme(home, str(path))
        else:
            stage = load_stage(home, read_theme(home, str(path)))
            act_out(stage, Look("nibble", "cat"), dice.sample(ACTS, 8))
    assert outcomes == {True, False}


def test_a_damaged_cast_is_refused_or_can_be_drawn(home):
    cast, refusals = shipped_table("species.toml"), []
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        table, (section, *rest) = damaged(cast, dice)
        overlay(home, {section: table[section]})
        try:
            stage = load_stage(home, Theme())
        except TamaError as error:
            refusals.append(str(error))
            continue
        name = rest[0] if rest else ""
        for form in (name, "egg", "bytey"):
            # Whatever was damaged, be it a body, a hat, a tint or a path, this look has it.
            look = Look(form, name, name, name, shiny=True, path=name, cracks=seed % 4)
            act_out(stage, look, dice.sample(ACTS, 3))
    assert 0 < len(refusals) < ROUNDS
    assert all("species.toml: " in refusal for refusal in refusals)
