"""Before each command: have the connections to hosts been disturbed since the last look?

Every command pays for this, so it reads one small file and the dates of the files named there.
"""

import os
import sys
from contextlib import suppress

import msgspec

from tama.base.errors import TamaError
from tama.base.files import write_whole
from tama.base.home import Home
from tama.root import ROOT
from tama.store.database import beat
from tama.text.words import tr

_PACKAGE = os.path.dirname(os.path.dirname(__file__))


class LastLook(msgspec.Struct):
    """Which copy of tama looked, in which language, and the state of each file that mattered."""

    copy: str = ""
    speech: str = ""
    files: dict[str, str] = {}


def keep_connected(home: Home) -> list[str]:
    """Renew old or broken connections, and note for every view what is still broken.

    Returns what to tell the user of this. It never fails the command that it comes before.
    """
    if not os.path.exists(home.receipts):
        return []
    path, last, copy = os.path.join(home.hosts, "looked.json"), LastLook(), _this_copy()
    with suppress(OSError, msgspec.DecodeError), open(path, "rb") as file:
        last = msgspec.json.decode(file.read(), type=LastLook)
    speech = tr("Not fed by {hosts}: tama doctor", hosts="")
    untouched = all(_state(name) == was for name, was in last.files.items())
    if untouched and (last.copy, last.speech) == (copy, speech):
        return []
    from tama.install import renewal

    told: list[str] = []
    with suppress(OSError, TamaError):
        told = renewal.renew(home, upgraded=last.copy != copy)
        notice, files = renewal.survey(home)
        write_whole(home.broken, notice.encode(), durable=False)
        beat(home)
        look = LastLook(copy, speech, {name: _state(name) for name in [home.receipts, *files]})
        write_whole(path, msgspec.json.encode(look), durable=False)
    return told


def _this_copy() -> str:
    """An upgrade replaces files in these two folders, which changes the folders' dates."""
    dates = [_state(os.path.join(_PACKAGE, name)) for name in ("install", "hosts")]
    return ascii((ROOT, sys.prefix, sys.version_info[:2], dates))


def _state(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size} {status.st_mode}"
