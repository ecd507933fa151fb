import re
from xml.etree import ElementTree

from tama.art import svg
from tama.art.canvas import from_grid

PALETTE = {"R": "#ff0000", "b": "#0000ff"}
FLAG, DOT = from_grid("RRb.R\n.bbRR", PALETTE), from_grid("R", PALETTE)


def test_the_paths_cover_exactly_the_pixels():
    paths = ElementTree.fromstring(f"<g>{svg.picture(FLAG)}</g>")
    covered = {
        (int(x) + step, int(y)): path.get("fill")
        for path in paths
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
        for step in range(int(length))
    }
    assert covered == {place: colour for place, (colour, _) in FLAG.items()}
    assert len(paths) == 2


def test_a_repeated_frame_is_drawn_once_and_the_first_shows_when_still():
    flag, dot = ElementTree.fromstring(svg.animation([FLAG, FLAG, DOT, FLAG], 0.5))
    assert (flag.get("visibility"), dot.get("visibility")) == ("visible", "hidden")
    assert flag[0].get("values") == "visible;hidden;visible"
    assert dot[0].get("values") == "hidden;visible;hidden"
    assert (flag[0].get("keyTimes"), flag[0].get("dur")) == ("0;0.5;0.75", "2s")


def test_a_still_picture_needs_no_animation():
    assert svg.animation([DOT, DOT], 1) == f"<g>{svg.picture(DOT)}</g>"
