"""Terminals in miniature, which decode what the encoders wrote back into pixels."""

import base64
import io
import re
import unicodedata

import pyte
from PIL import Image

from tama.terminal.kitty import MARKS, PLACEHOLDER

CLEAR = (0, 0, 0, 0)
_PIECES = re.compile(r"(\x1b_G.*?\x1b\\|\x1bP0;1q.*?\x1b\\)", re.DOTALL)
_IN_TMUX = re.compile(r"\x1bPtmux;((?:[^\x1b]|\x1b\x1b)*)\x1b\\")


def expected(picture, size, scale):
    """The picture as squares on the bottom left corner, without what repeats its edges."""
    across, down = size[0] // scale, size[1] // scale
    image = Image.new("RGBA", (across, down))
    for (x, y), (colour, _) in picture.items():
        if 0 <= x < across and 0 <= y < down:
            image.putpixel((x, y), (*bytes.fromhex(colour[1:]), 255))
    return image.resize((across * scale, down * scale), Image.Resampling.NEAREST)


def image_of(bitmap):
    rgba = b"".join(bitmap.colours[number] for number in bitmap.pixels)
    return Image.frombytes("RGBA", (bitmap.width, bitmap.height), rgba)


def from_sixel(text):
    width, height, body = re.fullmatch(r'\x1bP0;1q"1;1;(\d+);(\d+)(.*)\x1b\\', text).groups()
    image, colours, ink, x, y = Image.new("RGBA", (int(width), int(height))), {}, None, 0, 0
    for number, shares, times, char in re.findall(r"#(\d+)(;[\d;]+)?|(?:!(\d+))?(.)", body):
        if shares:
            colours[number] = (*(round(int(n) * 2.55) for n in shares.split(";")[2:]), 255)
        elif number:
            ink = colours[number]
        elif char in "$-":
            x, y = 0, y + 6 * (char == "-")
        else:
            end = x + int(times or 1)
            for line in (y + bit for bit in range(6) if ord(char) - 63 >> bit & 1):
                assert end <= image.width
                assert line < image.height
                image.paste(ink, (x, line, end, line + 1))
            x = end
    return image


class Screen(pyte.Screen):
    """Sixels stay on a cell until it is written to; kitty's images show where text names them."""

    def __init__(self, columns, rows, cell):
        self.cell, self.images, self.sixels = cell, {}, {}
        super().__init__(columns, rows)
        self._stream, self._upload = pyte.Stream(self), None

    def feed(self, text):
        text = _IN_TMUX.sub(lambda found: found[1].replace("\x1b\x1b", "\x1b"), text)
        for piece in _PIECES.split(text):
            if piece.startswith("\x1b_G"):
                self._kitty(*piece[3:-2].split(";"))
            elif piece.startswith("\x1bP"):
                self._sixel(from_sixel(piece))
            else:
                self._stream.feed(piece)

    def draw(self, text):
        """pyte loses the marks of a placeholder that have no width of their own."""
        for char in text:
            if unicodedata.combining(char):
                line, x = self.buffer[self.cursor.y], self.cursor.x - 1
                line[x] = line[x]._replace(data=line[x].data + char)
            else:
                self.sixels.pop((self.cursor.x, self.cursor.y), None)
                super().draw(char)

    def erase_characters(self, count=1):
        for x in range(self.cursor.x, self.cursor.x + count):
            self.sixels.pop((x, self.cursor.y), None)
        super().erase_characters(count)

    def erase_in_display(self, *how, **named):
        self.sixels.clear()
        super().erase_in_display(*how, **named)

    def picture(self):
        across, down = self.cell
        whole = Image.new("RGBA", (self.columns * across, self.lines * down))
        for (x, y), tile in (self.sixels | dict(self._placed())).items():
            whole.paste(tile, (x * across, y * down))
        return whole

    def _placed(self):
        for y in range(self.lines):
            column = high = None
            for x in range(self.columns):
                char = self.buffer[y][x]
                if char.data.startswith(PLACEHOLDER):
                    row, *rest = map(MARKS.index, char.data[1:])
                    column, high = rest or (column + 1, high)
                    (image,) = (
                        image
                        for number, image in self.images.items()
                        if (number >> 24, pyte.graphics.FG_BG_256[number & 255]) == (high, char.fg)
                    )
                    yield (x, y), self._tile(image, column, row)

    def _tile(self, image, column, row):
        across, down = self.cell
        return image.crop((column * across, row * down, (column + 1) * across, (row + 1) * down))

    def _sixel(self, image):
        for row in range(image.height // self.cell[1]):
            for column in range(image.width // self.cell[0]):
                at, tile = (
                    (self.cursor.x + column, self.cursor.y + row),
                    self._tile(image, column, row),
                )
                self.sixels[at] = Image.alpha_composite(self.sixels.get(at, tile), tile)

    def _kitty(self, keys, data):
        keys = dict(pair.split("=") for pair in keys.split(","))
        assert keys["q"] == "2"
        assert len(data) <= 4096
        if keys.get("a") == "d":
            del self.images[int(keys["i"])]
            return
        first, before = self._upload or (keys, "")
        self._upload = (first, before + data) if keys["m"] == "1" else None
        if not self._upload:
            image = Image.open(io.BytesIO(base64.b64decode(before + data))).convert("RGBA")
            assert image.size == (int(first["c"]) * self.cell[0], int(first["r"]) * self.cell[1])
            self.images[int(first["i"])] = image
