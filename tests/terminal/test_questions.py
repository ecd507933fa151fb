"""A terminal gets only what it is known to draw."""

import pytest

from tama.settings import Settings
from tama.terminal import questions, tmux
from tama.view.terminals import graphics_of, palette_of

COLOURFUL = {"TERM": "xterm-256color"}


def answers(name="", features="62;22", colours=None, cell="18;9", paper="1e1e/1e1e/2828", step=1):
    return "".join(
        (
            f"\x1bP>|{name}\x1b\\" * bool(name),
            f"\x1b[?{features}c",
            f"\x1b[?1;0;{colours}S" * bool(colours),
            f"\x1b[6;{cell}t" * bool(cell),
            f"\x1b]11;rgb:{paper}\x07" * bool(paper),
            f"\x1b[3;1R\x1b[3;{1 + step}R\x1b[0n",
        )
    )


def medium(terminal, environ=COLOURFUL, **chosen):
    palette = palette_of(environ, settings := Settings(**chosen), terminal)
    cells = "octants" if palette.octants else "braille"
    return graphics_of(terminal, settings) if palette.cell else cells


@pytest.mark.parametrize(
    ("heard", "drawn_in"),
    [
        (answers("kitty(0.41.1)"), "kitty"),
        (answers("kitty(0.26.5)"), "braille"),
        (answers("ghostty 1.1.3"), "kitty"),
        (answers("foot(1.21.0)", "62;4;22", 1024), "sixel"),
        (answers("foot(1.21.0)"), "octants"),
        (answers("foot(1.13.1)"), "braille"),
        (answers("VTE(7802)"), "octants"),
        (answers("VTE(7600)"), "braille"),
        (answers("WezTerm 20240203", "65;4;6"), "sixel"),
        (answers("XTerm(379)", "63;1;2;4", 256), "sixel"),
        (answers("XTerm(379)", "63;1;2;4", 16), "braille"),
        (answers("XTerm(379)", "63;1;2;4", 256, cell=""), "braille"),
        (answers("Zellij(4001)", "62;4"), "braille"),
        (answers("tmux 3.6a", "1;2;4"), "braille"),
        (answers(features="4;6"), "braille"),
        ("", "braille"),
    ],
)
def test_the_best_pixels_are_chosen_unasked(heard, drawn_in):
    assert medium(questions.understood(heard)) == drawn_in


@pytest.mark.parametrize(
    ("clients", "paper", "drawn_in"),
    [
        ("7|kitty(0.41.1)|RGB,sync|9|18", "", "kitty"),
        ("7|kitty(0.41.1)|RGB,sync|9|18\n8|kitty(0.41.1)|RGB,sync|9|18", "", "kitty"),
        ("7|kitty(0.41.1)|RGB,sync|9|18\n8|iTerm2 3.5|RGB|7|15", "", "braille"),
        ("7|foot(1.21.0)|RGB,sixel|9|18", "00/00/00", "sixel"),
        ("7|foot(1.21.0)|RGB,sixel|9|18", "", "octants"),
        ("7||256|0|0", "00/00/00", "braille"),
        ("", "00/00/00", "braille"),
    ],
)
def test_in_tmux_it_is_the_terminal_around_it_that_counts(monkeypatch, clients, paper, drawn_in):
    monkeypatch.setattr(tmux, "clients", lambda: clients)

    assert medium(questions.understood(answers("tmux 3.6a", "1;2;4", paper=paper))) == drawn_in


def test_an_old_tmux_gets_no_octants_since_it_would_drop_them(monkeypatch):
    monkeypatch.setattr(tmux, "clients", lambda: "7|foot(1.21.0)|RGB|9|18")

    assert medium(questions.understood(answers("tmux 3.3a", "1;2"))) == "braille"


@pytest.mark.parametrize("environ", [COLOURFUL | {"NO_COLOR": "1"}, {"TERM": "linux"}])
def test_no_pixels_without_colour_or_on_the_linux_console(environ):
    assert medium(questions.understood(answers("kitty(0.41.1)")), environ) == "braille"


@pytest.mark.parametrize("pixels", ["kitty", "sixel", "octants", "braille"])
@pytest.mark.parametrize("heard", ["", answers("kitty(0.41.1)")])
def test_the_setting_overrules_the_terminal(heard, pixels):
    assert medium(questions.understood(heard), pixels=pixels) == pixels


def test_it_learns_its_paper_and_the_width_of_ambiguous_characters():
    told = questions.understood(answers(paper="ffff/fafa/f0f0", step=2))
    palette = palette_of(COLOURFUL, Settings(), told)

    assert (told.background, palette.paper, palette.wide) == ("#fffaf0", "light", True)
    assert not questions.understood(answers()).wide
