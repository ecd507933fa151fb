"""A workout as WHOOP lists it. Strain cannot be summed, so the load comes from heart rate."""

import re
from typing import Any

from tama.fitness.sports import sport_named
from tama.fitness.values import number, utc_moment
from tama.fitness.workout import Findings, Skip
from tama.text.words import tr

_RECOVERY = r"sauna|steam|medit|massage|breath|ice.bath|cold.shower|hot.tub|compression|therapy"


def add(found: Findings, entry: dict[str, Any]) -> bool:
    if "start" not in entry or not {"sport_name", "sport_id", "score_state"} & entry.keys():
        return False
    name, score = entry.get("sport_name"), entry.get("score")
    if re.search(_RECOVERY, str(name).lower()):
        # Known not to be training, so its day can still be covered.
        found.skipped.append(Skip(tr("recovery, such as a sauna or meditation, is not training")))
        return True
    start, end = utc_moment(entry["start"]), utc_moment(entry.get("end"))
    seconds = (end - start).total_seconds() if start and end else None
    heart_rate = number(score.get("average_heart_rate")) if isinstance(score, dict) else None
    found.add("whoop", start, seconds, sport_named(name), heart_rate)
    return True
