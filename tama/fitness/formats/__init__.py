"""The formats that `tama fit import` reads. A new one is a module here and a row in FORMATS.

One more app's CSV or JSON list needs no code: it is a table in data/workout_lists.toml.
"""

from collections.abc import Callable, Iterator

from msgspec import Struct

from tama.base.errors import TamaError
from tama.fitness.formats import apple, fit, gpx, listing, table, tcx, unknown
from tama.fitness.workout import Findings


class Format(Struct, frozen=True):
    recognises: Callable[[bytes], bool]
    """Judges by the first bytes of a file, since names say little."""
    read: Callable[[Iterator[bytes]], Findings]
    limit_mb: int


FORMATS = (
    Format(fit.recognises, fit.read, 100),
    Format(apple.recognises, apple.read, 20_000),
    Format(gpx.recognises, gpx.read, 250),
    Format(tcx.recognises, tcx.read, 250),
    Format(listing.recognises, listing.read, 100),
    Format(table.recognises, table.read, 50),
)


def format_of(head: bytes) -> Format:
    for candidate in FORMATS:
        if candidate.recognises(head):
            return candidate
    raise TamaError(unknown.explain(head))
