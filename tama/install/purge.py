"""Deleting tama's own data. `TAMA_HOME` may be a folder that holds other things too."""

import contextlib
import glob
import os
import shutil

from tama.base.files import discard, names_in
from tama.base.home import Home
from tama.install import installer
from tama.install.receipts import Receipts
from tama.store import locks, sessions


def forget_traces(home: Home, host: str | None) -> None:
    """After disconnecting a host, or all. No hook may come again to sweep the labels away."""
    sessions.forget(home)
    for name in names_in(home.seen):
        if host in (None, name):
            discard(os.path.join(home.seen, name))
    receipts = Receipts(home)
    for record in receipts.records:
        if host in (None, record.site.host) and not installer.may_hold_tama(record.site, home):
            record.originals.clear()
    if os.path.isdir(home.hosts):
        receipts.save()


def purge(home: Home) -> None:
    """What the user wrote, such as a theme, stays, and with it the folder."""
    named = {path for path in vars(home).values() if isinstance(path, str)}
    named -= {home.data, home.config, home.themes, home.backups}
    patterns = (
        glob.escape(home.save) + "[-.]*",
        os.path.join(glob.escape(home.data), "damaged-[0-9]*-[0-9]*-[0-9]*"),
        os.path.join(glob.escape(home.backups), "[0-9]" * 6 + "-*.db*"),
    )
    locks.wait_for_hooks(home)
    # These two go first, since a hook that starts now makes nothing once they are gone.
    for path in [
        home.save,
        home.markers,
        *named,
        *(p for each in patterns for p in glob.glob(each)),
    ]:
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif os.path.lexists(path):
            os.unlink(path)
    for folder in home.backups, home.data, home.config:
        with contextlib.suppress(OSError):
            os.rmdir(folder)
