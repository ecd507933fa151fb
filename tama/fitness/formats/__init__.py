"""The formats that `tama fit import` reads. A new one is a module here and a row in FORMATS."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from tama.base.errors import TamaError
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
    Format(table.recognises, table.read, 50),
)

_NEAR_MISSES = {
    rb"\A\s*\Z": later("an empty file"),
    rb"\A(\xff\xfe|\xfe\xff)": later("not UTF-8 text; save it as UTF-8"),
    rb"<html": later("a web page, not a workout; sign in and download the file again"),
    rb"<kml": later("a KML map; export the activity as FIT, TCX or GPX"),
    rb"<ClinicalDocument": later("Apple Health's clinical records; workouts are in export.xml"),
    rb"\A(No activit|Error retrieving)": later("a message from Garmin MCP, with no activities"),
    rb"Training Stress Score|Activity Date": later(
        "a list of activities that lacks a column for the sport, the date or the time"
    ),
}


def format_of(head: bytes) -> Format:
    for candidate in FORMATS:
        if candidate.recognises(head):
            return candidate
    for mark, explanation in _NEAR_MISSES.items():
        if re.search(mark, head[:1000]):
            raise TamaError(tr(explanation))
    raise TamaError(
        tr("not a workout file (FIT, TCX, GPX, Apple Health, Garmin or Strava CSV, or JSON)")
    )
