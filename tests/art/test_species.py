from pathlib import Path

import pytest

from tama.art.scene import Look
from tama.art.sprite import Sprites
from tama.base.errors import TamaError
from tama.content.cast import load_cast
from tama.content.grids import grid_problems
from tama.content.theme import FACES

FROG = '''
[species.frog]
name = "frog"
emoji = "🐸"
palette = { G = "#66cc66" }
grid = """
.GGG....GGG.
GGGGGGGGGGGG
GGGGGGGGGGGG
GGGGGGGGGGGG
GGGGGGGGGGGG
.GGGGGGGGGG.
..GGGGGGGG..
GGGG....GGGG
"""
'''


def overlaid(home, text):
    Path(home.config).mkdir(exist_ok=True)
    Path(home.config, "species.toml").write_bytes(text.encode())
    return load_cast(home)


def test_a_new_species_is_one_grid(home):
    sprites = Sprites(overlaid(home, FROG))
    child, bytey, glitchy = (sprites.pet(Look(f, "frog")) for f in ("nibble", "bytey", "glitchy"))
    assert ("#66cc66", True) in child.values()
    assert min(len(bytey), len(glitchy)) > 1.2 * len(child)
    assert bytey != glitchy
    assert len({frozenset(sprites.pet(Look("nibble", "frog"), f).items()) for f in FACES}) == 10
    assert ("#66cc66", True) in sprites.mini(Look("unicorn", "frog"), 0).values()


def test_a_shipped_species_can_be_redrawn_for_all_its_ages(home):
    redrawn = FROG.replace("[species.frog]", '[species.cat]\ngrown = ""\nmini = ""')
    sprites = Sprites(overlaid(home, redrawn))
    assert ("#66cc66", True) in sprites.pet(Look("bytey", "cat")).values()
    assert ("#66cc66", True) in sprites.mini(Look("bytey", "cat"), 0).values()


def test_an_overlay_saved_on_windows_draws_the_same(home):
    clean = Sprites(overlaid(home, FROG)).pet(Look("nibble", "frog"))
    windows = overlaid(home, "\ufeff" + FROG.replace("\n", "\r\n"))
    assert Sprites(windows).pet(Look("nibble", "frog")) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("..GGGGGGGG..", "..GGGGGGGG.", "species.frog.grid: row 7 is 11 wide, not 12"),
        (".GGG....GGG.", ".GGG...GGG.", "species.frog.grid: row 1 is 11 wide, not 12"),
        ("..GGGGGGGG..", "..GGGXGGGG..", 'species.frog.grid: row 7 has "X"'),
        ("GGGG....GGGG", "GGGG    GGGG", "species.frog.grid: row 8 has a space"),
        ("GGGG....GGGG\n", "GGGG....GGGG\n" * 10, "the grid is 12×17; the largest is 24×16"),
        ("G", "g", "species.frog.grid: draw the body in upper-case letters"),
        ("#66cc66", "green", 'species.frog.palette.G: "green" is not a colour'),
        ("{ G =", '{ GG = "#000000", G =', "species.frog.palette.GG: a palette's key is one"),
        ("palette", "pallete", "species.frog.pallete: unknown key; did you mean palette?"),
        ("🐸", "frog", "species.frog.emoji: use one emoji"),
        ('name = "frog"', 'name = "frog"\ncoat = "Z"', 'species.frog.coat: the palette lacks "Z"'),
        ('name = "frog"', 'name = "frog"\nrarity = "odd"', "species.frog.rarity"),
    ],
)
def test_a_mistake_is_named_with_its_place(home, old, new, message):
    with pytest.raises(TamaError) as error:
        overlaid(home, FROG.replace(old, new))
    assert str(error.value).startswith(str(Path(home.config, "species.toml")))
    assert message in str(error.value)


def test_a_borrowed_body_must_exist(home):
    with pytest.raises(TamaError, match=r"species\.crab\.like: .*did you mean shelldon"):
        overlaid(home, '[species.crab]\nlike = "sheldon"')


def test_every_bad_row_can_be_listed():
    assert list(grid_problems("AAA\nAA\nAXA\nAAA", "A", (8, 8))) == [
        "row 2 is 2 wide, not 3",
        'row 3 has "X", which the palette lacks',
    ]


def test_a_users_own_rabbit_is_not_mixed_with_the_shipped_one(home):
    frog = overlaid(home, FROG).species["frog"]
    rabbit = overlaid(home, FROG.replace("species.frog", "species.rabbit")).species["rabbit"]
    assert rabbit == frog


def test_a_form_that_a_user_redrew_is_shown_as_drawn(home):
    redrawn = FROG.replace("species.frog", "forms.unicorn")
    assert ("#66cc66", True) in Sprites(overlaid(home, redrawn)).pet(
        Look("unicorn", "cat")
    ).values()


def test_a_bow_tie_is_still_found_under_its_released_key(home):
    cast = overlaid(home, '[extras]\nbow = "GG.GG"')
    assert cast.forms["bytey"].costume["bow"].grid == "GG.GG"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[lineage]\nmodel = "unicron"', r"lineage\.model: .*did you mean unicorn"),
        ('[forms.unicorn.costume.horn]\nat = "knee"', r"forms\.unicorn\.costume\.horn\.at"),
        ('[forms.unicorn.costume.horn]\ngrid = "Z"', r'costume\.horn\.grid: row 1 has "Z"'),
        ("species = 3", "species: Expected"),
    ],
)
def test_a_mistake_in_a_form_is_named(home, text, message):
    with pytest.raises(TamaError, match=message):
        overlaid(home, text)
