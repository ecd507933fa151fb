"""kitty's graphics, with placeholders: an image is sent once, and then shown by printing text.

tmux and the scrollback therefore move and erase a picture as they do any other text.
"""

import base64
import zlib
from collections.abc import Sequence
from functools import lru_cache

from tama.text.bitmap import Bitmap
from tama.text.spans import Row, Span

PLACEHOLDER = "\U0010eeee"
_MARK_RUNS = """
    305 30d-30e 310 312 33d-33f 346 34a-34c 350-352 357 35b 363-36f 483-487 592-595 597-599 59c-5a1
    5a8-5a9 5ab-5ac 5af 5c4 610-617 657-65b 65d-65e 6d6-6dc 6df-6e2 6e4 6e7-6e8 6eb-6ec 730 732-733
    735-736 73a 73d 73f-741 743 745 747 749-74a 7eb-7f1 7f3 816-819 81b-823 825-827 829-82d
"""
MARKS = [
    chr(point)
    for run in _MARK_RUNS.split()
    for point in range(int(run[:3], 16), int(run[-3:], 16) + 1)
]
"""The start of the protocol's table of combining marks, which stand for 0, 1, 2 and so on."""
_COLOURS = range(16, 256)
"""An image's number is one of these colours, which tmux never alters, and a mark."""
_NUMBERS = len(_COLOURS) * len(MARKS)
_CHUNK = 4096


class Kitty:
    """A live view's images are numbered from `first` on, and each frame's replace the last's.

    So the terminal holds one frame, even of a view that was killed and opened again.
    """

    def __init__(self, first: int, *, through_tmux: bool) -> None:
        self._first, self._through_tmux = first, through_tmux
        self._held: dict[int, Bitmap] = {}

    def frame(self, rows: Sequence[Row]) -> tuple[list[Row], str]:
        """The rows as text, and the commands that bring the terminal's images up to date."""
        return self._shown(rows, dict(enumerate(_bitmaps(rows), self._first)))

    def page(self, rows: Sequence[Row]) -> tuple[Sequence[Row], str, list[str]]:
        """These stay in the scrollback. Numbered by content, a picture is held only once."""
        numbered: dict[int, Bitmap] = {}
        for bitmap in _bitmaps(rows):
            number = zlib.crc32(bitmap.pixels + b"".join(bitmap.colours)) % _NUMBERS
            while numbered.setdefault(number, bitmap) != bitmap:
                number = (number + 1) % _NUMBERS
        return *self._shown(rows, numbered), [""] * len(rows)

    def _shown(self, rows: Sequence[Row], numbered: dict[int, Bitmap]) -> tuple[list[Row], str]:
        held, self._held = self._held, numbered
        commands = [_command(f"a=d,d=I,i={_id(number)}") for number in held.keys() - numbered]
        commands += [_upload(n, bitmap) for n, bitmap in numbered.items() if held.get(n) != bitmap]
        codes = "".join(commands)
        if codes and self._through_tmux:
            codes = "\x1bPtmux;" + codes.replace("\x1b", "\x1b\x1b") + "\x1b\\"
        numbers = {bitmap: number for number, bitmap in numbered.items()}
        return [
            [
                _placeholders(numbers[at.bitmap], at.row, at.column, len(span.text))
                if (at := span.patch)
                else span
                for span in row
            ]
            for row in rows
        ], codes


def _bitmaps(rows: Sequence[Row]) -> list[Bitmap]:
    return list({span.patch.bitmap: None for row in rows for span in row if span.patch})


def _colour_and_mark(number: int) -> tuple[int, int]:
    mark, colour = divmod(number % _NUMBERS, len(_COLOURS))
    return _COLOURS[colour], mark


def _id(number: int) -> int:
    colour, mark = _colour_and_mark(number)
    return mark << 24 | colour


@lru_cache(256)
def _placeholders(number: int, row: int, column: int, count: int) -> Span:
    """Past the end of the marks, a cell that names only its row follows the one on its left."""
    colour, mark = _colour_and_mark(number)
    cells = (
        PLACEHOLDER + MARKS[row] + (MARKS[x] + MARKS[mark] if x < len(MARKS) else "")
        for x in range(column, column + count)
    )
    return Span("".join(cells), str(colour))


def _upload(number: int, bitmap: Bitmap) -> str:
    data = base64.b64encode(bitmap.png()).decode()
    keys = f"a=T,U=1,f=100,i={_id(number)},p=1,c={bitmap.columns},r={bitmap.rows},"
    return "".join(
        _command(f"{'' if at else keys}m={int(at + _CHUNK < len(data))}", data[at : at + _CHUNK])
        for at in range(0, len(data), _CHUNK)
    )


def _command(keys: str, data: str = "") -> str:
    """`q=2` asks for no reply, which would arrive as keys."""
    return f"\x1b_G{keys},q=2;{data}\x1b\\"
