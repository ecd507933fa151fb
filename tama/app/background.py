"""Work that nobody should wait for. The hook imports this, so it imports little."""

import os
import sys
import time

from tama.base.errors import TamaError
from tama.base.files import append, discard
from tama.base.home import Home

GATHER_SECONDS = 45
"""Tool calls come in bursts, so their exchange waits this long for company."""
FORGOTTEN_SECONDS = 300
BRIEFLY = 2


def start(home: Home, *words: str) -> None:
    """Run `tama WORDS` in a process of its own, which outlives this one."""
    # -P, or a folder named tama in the working folder would be run instead.
    command = [sys.executable, "-P", "-m", "tama", *words]
    environment = os.environ | ({"TAMA_HOME": home.data} if home.data == home.config else {})
    import subprocess
    import threading

    nowhere = subprocess.DEVNULL
    child = subprocess.Popen(
        command,
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    threading.Thread(target=child.wait, daemon=True).start()


def ask_for_exchange(home: Home, *, urgent: bool) -> bool:
    """Leave word. Returns True if nobody is waiting to serve it, so that the caller must."""
    path = _word(home)
    try:
        unserved = abs(time.time() - os.path.getmtime(path)) > FORGOTTEN_SECONDS
    except OSError:
        unserved = True
    if unserved:
        discard(path)
    # Only the first urgent word is written, so the file's date stays that of the oldest wish.
    append(path, b"!" if urgent and (unserved or not os.path.getsize(path)) else b"")
    return unserved


def is_urgent(kinds: list[str]) -> bool:
    """The keeper may be about to close the lid, or has just opened it."""
    return not {"turn_end", "session_start", "session_end"}.isdisjoint(kinds)


def share_from_hook(home: Home, kinds: list[str], *, detached: bool) -> None:
    """A detached hook serves the exchange itself. Where the host waits, only a turn's end does."""
    if detached and ask_for_exchange(home, urgent=is_urgent(kinds)):
        wait_for_company(home)
    elif detached or "turn_end" not in kinds:
        return
    from contextlib import suppress

    from tama.app import sharing
    from tama.app.ledger import Ledger

    with suppress(TamaError):  # `exchange` has kept it for doctor.
        ledger = Ledger(home, may_restore=False)
        sharing.exchange(ledger, patience=sharing.GIT_PATIENCE if detached else BRIEFLY)


def has_been_quiet(home: Home) -> bool:
    """Whether nobody has asked for an exchange lately. Each wish dates the folder."""
    return abs(time.time() - os.path.getmtime(home.folder(home.sharing))) > GATHER_SECONDS


def wait_for_company(home: Home) -> None:
    """Until somebody is in a hurry, or long enough has passed. Later word needs a new server."""
    path = _word(home)
    for _ in range(4 * GATHER_SECONDS):
        if not os.path.exists(path) or os.path.getsize(path):
            break
        time.sleep(0.25)
    discard(path)


def _word(home: Home) -> str:
    return os.path.join(home.folder(home.sharing), "wanted")
