"""The files in a folder that may hold workouts."""

import os
from collections.abc import Iterator

from tama.fitness.workout import Findings, Skip
from tama.text.words import tr

_BYSTANDERS = ("__MACOSX", "export_cda.xml", "workout-routes")
"""Names to skip: macOS's zip metadata, and Apple Health's clinical records and route maps."""


def is_wanted(name: str) -> bool:
    return name not in _BYSTANDERS and (not name.startswith(".") or name in (".", ".."))


def files_in(top: str, found: Findings) -> Iterator[tuple[str, os.stat_result]]:
    """At any depth and in no order. What cannot be looked at is noted in the findings."""
    folders = [top]
    while folders:
        try:
            entries = [entry for entry in os.scandir(folders.pop()) if is_wanted(entry.name)]
        except OSError as error:
            found.skipped.append(Skip(tr(str(error.strerror)), error.filename))
            continue
        for entry in entries:
            try:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif entry.is_file():
                    yield entry.path, entry.stat()
            except OSError as error:  # It may be gone by now, as a download's draft is.
                found.skipped.append(Skip(tr(str(error.strerror)), entry.path))
