"""Saying what a file that tama cannot read probably is, and the way round it."""

import re

from tama.text.words import later, tr

_EXPORT = later("{kind}; export FIT, TCX or GPX instead, or write a CSV of date, minutes, sport")
_ADVICE = {
    rb"\A\s*\Z": later("an empty file"),
    rb"\A(\xff\xfe|\xfe\xff)": later("not UTF-8 text; save it as UTF-8"),
    rb"(?i)<html": later("a web page, not a workout; sign in and download the file again"),
    rb"<kml": later("a KML map; export the activity as FIT, TCX or GPX"),
    rb"<ClinicalDocument": later("Apple Health's clinical records; workouts are in export.xml"),
    rb"\A(No activit|Error retrieving)": later("a message from Garmin MCP, with no activities"),
    rb"\A\xd0\xcf\x11\xe0": later("a spreadsheet; save it as CSV in UTF-8"),
    rb"(?s)\A(7z\xbc\xaf|Rar!|BZh|\xfd7zXZ|.{257}ustar)": later(
        "packed in an unusual way; unzip it first"
    ),
    rb'"workouts"\s*:\s*\[\s*\]': later("a list of workouts that is empty"),
    rb'"data"\s*:\s*\{\s*"metrics"': later(
        "Health Auto Export's data with no workouts; choose Workouts as its data type"
    ),
    rb"Training Stress Score|Activity Date": later(
        "a list of activities that lacks a column for the sport, the date or the time"
    ),
}
_KINDS = {
    rb"\A(\x89PNG|\xff\xd8\xff|GIF8|%PDF|....ftyp)": later("a picture, a video or a PDF"),
    rb"\ASQLite format": later("an app's own database"),
    rb"com\.samsung\.s?health": later("Samsung Health's data"),
    rb'"exportVersion"|\[Params\]|<polar-': later("Polar's own format"),
    rb'"DeviceLog"|<sml\b': later("Suunto's own format"),
}
_SHAPES = {
    rb"\A(\xef\xbb\xbf)?\s*<": later("XML with no known workouts"),
    rb"\A[^\0\n]*[,;\t][^\0]*\Z": later("a table whose columns are not known"),
}


def explain(head: bytes, shape: str = "") -> str:
    """`shape` is what is known already, in case nothing closer is found."""
    if advice := _first(_ADVICE, head):
        return tr(advice)
    kind = _first(_KINDS, head) or shape or _first(_SHAPES, head) or later("not a workout file")
    return tr(_EXPORT, kind=tr(kind))


def _first(texts: dict[bytes, str], head: bytes) -> str:
    return next((text for mark, text in texts.items() if re.search(mark, head[:1000])), "")
