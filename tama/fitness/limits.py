"""How much one import may hold. Each format's own size is in its row of `formats.FORMATS`."""

from collections import Counter
from collections.abc import Iterable

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.text.words import tr

UNPACKED_MB = 30_000
"""For all that one file unpacks to, archives within it included."""
INNER_ZIP_MB = 4000
"""A zip inside another, or in a pipe, is copied to the disk."""
FILES = 500_000
NESTING = 4
"""Garmin's account export needs two levels of archive, and Strava's too."""
WORKOUTS = 200_000
WORKOUTS_A_DAY = 1000
"""In one file. To find duplicates, each workout is compared with all that are near it."""
VALUES = 10_000_000
"""In one JSON or CSV file. A value of two bytes takes thirty times that in memory."""


class ArchiveLimitError(Exception):
    """Ends the reading of a whole archive, where any other fault ends one member."""


def check_archive(unpacked: int, files: int) -> None:
    if unpacked > UNPACKED_MB * MEGABYTE:
        raise ArchiveLimitError(tr("over the limit of {size} MB when unpacked", size=UNPACKED_MB))
    if files > FILES:
        raise ArchiveLimitError(tr("over the limit of {count} files", count=FILES))


def check_size(size: int, limit_mb: int) -> None:
    if size > limit_mb * MEGABYTE:
        raise TamaError(tr("over the limit of {size} MB for its format", size=limit_mb))


def check_workouts(count: int) -> None:
    if count > WORKOUTS:
        raise TamaError(tr("over the limit of {count} workouts", count=WORKOUTS))


def check_days(days: Iterable[int]) -> None:
    if max(Counter(days).values(), default=0) > WORKOUTS_A_DAY:
        raise TamaError(tr("over the limit of {count} workouts on one day", count=WORKOUTS_A_DAY))


def check_values(text: str, marks: str) -> None:
    """Count the characters that each begin a value, before parsing makes an object of each."""
    if sum(map(text.count, marks)) > VALUES:
        raise TamaError(tr("over the limit of {count} values", count=VALUES))
