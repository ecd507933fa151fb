"""The script that takes the README's pictures."""

import os
import shutil

import pytest
from PIL import Image

from scripts.pictures.camera import Shot, Terminal, running
from scripts.pictures.gif import save_gif
from scripts.pictures.studio import Studio

XTERM = Terminal(40, 4, points=10, has_pixels=False)
ORANGE = (255, 140, 60)
needs_xterm = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xterm")), reason="needs Xvfb and xterm"
)


def test_a_pet_is_raised_for_its_picture_until_this_moment(tmp_path):
    status = Studio(str(tmp_path)).raise_pet("adult", days=10).look().status
    assert (status.name, status.stage, status.state) == ("Pixel", "adult", "awake")
    assert round(status.age_minutes / (24 * 60)) in (10, 11)


@needs_xterm
def test_the_photograph_is_of_what_a_real_terminal_drew():
    with running(["printf", r"\033[48;2;255;140;60m egg "], os.environ, XTERM) as camera:
        shots = (camera.still() for _ in range(2000))
        assert any(shot.getpixel((2, 2)) == ORANGE for shot in shots)


@needs_xterm
def test_a_program_that_fails_is_not_photographed():
    with pytest.raises(RuntimeError, match="exited with 1"), running(["false"], os.environ, XTERM):
        pass


def test_a_gif_keeps_each_frames_time_and_the_colours_of_the_art(tmp_path):
    shots = [
        Shot(seconds, Image.new("RGB", (200, 40), colour))
        for seconds, colour in ((0, ORANGE), (0.1, ORANGE), (0.4, "white"))
    ]
    save_gif(shots, "tama demo", tmp_path / "demo.gif")
    with Image.open(tmp_path / "demo.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (2, 400)
        assert gif.convert("RGB").getpixel((25, 60)) == pytest.approx(ORANGE, abs=4)
