"""The activities.csv of Strava's bulk export. Its dates are UTC."""

from tama.fitness.formats.columns import Columns, Sheet, find_columns
from tama.fitness.sports import sport_named
from tama.fitness.values import moment, number, utc_moment
from tama.fitness.workout import Findings

_NAMES = {
    "date": "activity date|aktivitatsdatum|date de l activite",
    "sport": "activity type|aktivitatsart|type d activite",
    "elapsed": "elapsed time|verstrichene zeit|temps ecoule",
    "moving": "moving time|bewegungszeit|duree de deplacement",
    "heart_rate": "average heart rate|durchschnittliche herzfrequenz|frequence cardiaque moyenne",
    "load": "training load|trainingsbelastung|charge d entrainement",
}
_MOVING_TO_HEART_RATE = 15


def columns(names: list[str], below: list[str]) -> Columns | None:
    found = find_columns(names, _NAMES)
    if found["date"] and found["sport"] and (found["elapsed"] or found["moving"]):
        return found
    if min(len(names), len(below)) < 11 or not below[0].isdigit() or not moment(below[1]):
        return None
    # In any other language, the first columns keep their places. The others move from year to
    # year, but in one block that begins with a second copy of the elapsed time.
    elapsed = [index for index, name in enumerate(names) if name == names[5]]
    if len(elapsed) != 2:
        return None
    moving = elapsed[1] + 1
    places = {"date": [1], "sport": [3], "elapsed": elapsed, "moving": [moving]}
    return found | places | {"heart_rate": [moving + _MOVING_TO_HEART_RATE]}


def read(sheet: Sheet) -> Findings:
    found = Findings()
    for row, day_first, place in sheet.entries(found):
        start, sport = utc_moment(row["date"], day_first=day_first), sport_named(row["sport"])
        seconds = number(row["moving"], grouped=True) or number(row["elapsed"], grouped=True)
        heart_rate, load = number(row["heart_rate"]), number(row["load"])
        found.add("strava", start, seconds, sport, heart_rate, load, place=place)
    found.cover_account()
    return found
