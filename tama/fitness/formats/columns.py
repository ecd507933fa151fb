"""The rows of a CSV file, with its columns found by name or by place."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tama.fitness.sports import plain_words
from tama.fitness.values import is_day_first
from tama.fitness.workout import Findings
from tama.text.words import tr

Columns = dict[str, list[int]]
"""Where each figure may stand. A name can repeat, and any copy can be blank."""


def column_names(header: list[str]) -> list[str]:
    return [plain_words(re.sub("<[^<>]*>", "", cell)) for cell in header]


def find_columns(names: list[str], spellings: dict[str, str]) -> Columns:
    """`spellings` has each figure's names in several languages, with `|` between them."""
    return {
        figure: [index for index, name in enumerate(names) if name in known.split("|")]
        for figure, known in spellings.items()
    }


class Sheet(Struct):
    rows: list[tuple[int, dict[str, str]]]
    """Each row's line, and its cell for each figure."""
    cut_at: int = 0
    """The line at which the file stops in the middle of a row."""

    def entries(self, found: Findings) -> Iterator[tuple[dict[str, str], bool, str]]:
        """Each row, whether the file's dates have the day first, and the row's place."""
        day_first = is_day_first(row["date"] for _, row in self.rows)
        for line, row in self.rows:
            yield row, day_first, tr("line {number}", number=line)
        if self.cut_at:
            place = tr("line {number}", number=self.cut_at)
            found.skip(tr("a row that is cut short or damaged"), place=place)
