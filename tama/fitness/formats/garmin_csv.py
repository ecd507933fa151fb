"""Garmin Connect's Activities.csv. It lists only what was on screen, so it covers no day."""

from tama.fitness.formats.columns import Columns, Sheet, find_columns
from tama.fitness.sports import sport_named
from tama.fitness.values import clock_seconds, moment, number
from tama.fitness.workout import Findings

_NAMES = {
    "sport": "activity type|aktivitatstyp|activiteittype|aktivitetstyp|aktivitetstype"
    "|type d activite|tipo de actividad|tipo de atividade|tipo di attivita",
    "date": "date|datum|dato|fecha|data",
    "time": "time|total time|zeit|gesamtzeit|tijd|totale tijd|tid|total tid|duree|temps|tiempo"
    "|tempo",
    "heart_rate": "avg hr|ø herzfrequenz|gem hs|medelpuls|frequence cardiaque moyenne"
    "|frecuencia cardiaca media|fc media",
    "load": "training stress score",
}
_PLACES = {"sport": 0, "date": 1, "time": 6, "heart_rate": 7}
"""Where the columns stand in every language, unless someone has moved them."""


def columns(names: list[str], below: list[str]) -> Columns | None:
    found = find_columns(names, _NAMES)
    if all(found[figure] for figure in _PLACES):
        return found
    is_header = len(names) > 7 and not any(map(str.isdigit, names[1]))
    if is_header and len(below) > 7 and moment(below[1]) and clock_seconds(below[6]) is not None:
        return found | {figure: [index] for figure, index in _PLACES.items()}
    return found if found["sport"] and found["date"] and found["time"] else None


def read(sheet: Sheet) -> Findings:
    found = Findings()
    for row, day_first, place in sheet.entries(found):
        start, seconds = moment(row["date"], day_first=day_first), clock_seconds(row["time"])
        heart_rate, load = number(row["heart_rate"]), number(row["load"], grouped=True)
        sport = sport_named(row["sport"])
        found.add("garmin", start, seconds, sport, heart_rate, load, place=place)
    return found
