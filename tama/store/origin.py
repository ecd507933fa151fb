"""The name of this data folder on this machine, under which its events are numbered."""

import os
import sqlite3
import sys
from contextlib import suppress

from tama.base.home import Home
from tama.base.tags import tag


def origin_of(db: sqlite3.Connection, home: Home) -> str:
    """A hash of a random salt, the machine and the folder, so a copied save gets its own origin."""
    salt = db.execute("SELECT value FROM meta WHERE key = 'salt'").fetchone()
    return tag(f"{os.stat(home.data).st_ino} {_machine()} {salt}").rjust(16, "0")


def renew(db: sqlite3.Connection) -> None:
    """Take a new origin. A restored backup must not reuse event numbers that others have seen."""
    db.execute("REPLACE INTO meta VALUES ('salt', ?)", (os.urandom(16).hex(),))


def _machine() -> str:
    if sys.platform == "win32":
        return os.environ.get("COMPUTERNAME", "")
    if sys.platform == "darwin":
        return ""  # A Mac's name changes with its network.
    with suppress(OSError), open("/etc/machine-id", "rb") as file:
        return f"{os.uname().nodename} {file.read()!r}"
    return os.uname().nodename
