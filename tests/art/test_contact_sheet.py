from PIL import Image

from scripts.contact_sheet import PAPERS, as_shown, main
from tama.art.canvas import from_grid
from tama.text.colour import rgb


def test_half_blocks_show_every_pixel_and_braille_only_the_lit():
    picture = from_grid("Rr\nrR\n.R\nR.", {"R": "#ff0000", "r": "#00ff00"})
    for style in ("blocks", "braille"):
        image = as_shown(picture, (2, 4), style, "dark", 10)
        for (x, y), (colour, lit) in picture.items():
            shown = colour if lit or style == "blocks" else PAPERS["dark"]
            assert image.getpixel((10 * x + 5, 10 * y + 5)) == rgb(shown)


def test_the_blind_sheets_come_with_their_key(tmp_path):
    main(["--blind", str(tmp_path)])
    key = dict(line.split(" ", 1) for line in (tmp_path / "key.txt").read_text().splitlines())
    assert list(key) == [str(number) for number in range(1, len(key) + 1)]
    assert {"cat", "Egg", "Commitmunk", "Grepossum penguin"} < set(key.values())
    with Image.open(tmp_path / "blocks-1.png") as sheet:
        assert sheet.width > 600
