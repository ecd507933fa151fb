"""Text reads on the terminal's own background, and is as wide as it was laid out."""

import re
import unicodedata

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.text.ansi import ROLES, TRUE_COLOUR, Ink, Palette
from tama.text.colour import contrast
from tama.text.spans import Span, cells

PAPERS = {"light": ("#ffffff", "#fdf6e3", "#eeeeee"), "dark": ("#000000", "#1e1e28", "#282c34")}


def ink_of(span, palette):
    screen = pyte.Screen(4, 1)
    pyte.Stream(screen).feed(Ink(palette).row([span]))
    return "#" + screen.buffer[0][0].fg


def test_contrast_is_the_ratio_that_wcag_defines():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("colours", [TRUE_COLOUR, 256])
@pytest.mark.parametrize("paper", PAPERS)
def test_text_and_braille_have_a_contrast_of_four_and_a_half(paper, colours):
    spans = [Span("ctx", role) for role in ROLES]
    spans += [Span("⣿", coat, bold=True) for coat in ("#ffffff", "#ffd23f", "#2b2640")]
    inks = [ink_of(span, Palette(colours, paper)) for span in spans]

    assert min(contrast(ink, each) for ink in inks for each in PAPERS[paper]) >= 4.5


@given(st.text("a é猫。♥♡─╭│★✦▀▄█▌■·…“”→●⣿×"))
def test_where_ambiguous_characters_are_wide_a_row_keeps_its_width_and_its_chinese(text):
    written = Ink(Palette(0, wide=True)).row([Span(text)])

    assert sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in written) == cells(text)
    assert re.findall("[猫。]", written) == re.findall("[猫。]", text)
