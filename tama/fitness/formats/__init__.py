"""The formats that `tama fit import` reads. A new one is a module here and a row in FORMATS."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from tama.errors import TamaError
from tama.fitness.formats import apple, fit, gpx, listing, table, tcx
from tama.fitness.workout import Findings
from tama.text.words import later, tr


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
    Format(table.recognises, table.read, 100),
)

_NEAR_MISSES = (
    ((b"\xff\xfe", b"\xfe\xff"), later("not UTF-8 text; save it as UTF-8")),
    (
        (b"<!doctype html", b"<html"),
        later("a web page, not a workout; sign in and download the file again"),
    ),
    (
        (b"no activit", b"error retrieving"),
        later("a message from Garmin MCP, with no activities in it"),
    ),
)


def format_of(head: bytes) -> Format:
    for candidate in FORMATS:
        if candidate.recognises(head):
            return candidate
    if not head.strip():
        raise TamaError(tr("an empty file"))
    for starts, explanation in _NEAR_MISSES:
        if head.lstrip().lower().startswith(starts):
            raise TamaError(tr(explanation))
    raise TamaError(
        tr(
            "not a workout file: tama reads FIT, TCX, GPX and what Garmin, Strava, Apple Health, "
            "intervals.icu and WHOOP export"
        )
    )
