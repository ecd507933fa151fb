"""The script that takes the README's pictures."""

import subprocess
import sys

import pytest
from PIL import Image, ImageFont

from scripts.pictures.__main__ import Studio
from scripts.pictures.film import FRAME_END, Shot, film
from scripts.pictures.gif import save_gif


def text_of(shot):
    return "\n".join("".join(cell.data for cell in row).rstrip() for row in shot.cells)


def test_the_real_program_is_filmed_with_a_pet_that_was_raised_for_it(tmp_path):
    studio = Studio(str(tmp_path))
    studio.raise_pet().starts("edit", "app.ts")
    (shot,) = studio.film("tama band on --once", (100, 6), seconds=60)
    assert "Pixel · Bytey" in text_of(shot)
    assert "♥ HP" in text_of(shot)


def test_a_program_that_fails_is_not_photographed():
    with pytest.raises(subprocess.CalledProcessError):
        film([sys.executable, "-c", "exit(3)"], {}, (10, 2), seconds=60)


def test_a_gif_keeps_each_frames_time_and_the_colours_of_the_art(tmp_path):
    try:
        ImageFont.truetype("DejaVuSansMono.ttf")
    except OSError:
        pytest.skip("needs DejaVu Sans Mono")

    def shot(seconds, text):
        output = f"\x1b[38;2;255;140;60m{text}".encode() + FRAME_END
        argv = [sys.executable, "-c", f"import os; os.write(1, {output!r})"]
        return Shot(seconds, film(argv, {}, (30, 1), seconds=60)[-1].cells)

    save_gif([shot(0, "█ egg"), shot(0.4, "█ fox")], "tama demo", tmp_path / "demo.gif")
    with Image.open(tmp_path / "demo.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (2, 400)
        assert gif.convert("RGB").getpixel((25, 60)) == pytest.approx((255, 140, 60), abs=4)
