"""Checking that what is installed really works."""

import os
import shlex
import subprocess
import tempfile
import time

from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import installer, switches
from tama.install.disk import read_text
from tama.install.sites import Site, spec
from tama.install.status_line import StatusLine
from tama.install.target import Target
from tama.text.words import tr

PATIENCE_SECONDS = 2
RECENT_FAILURES = 5


class Checkup(Struct):
    """`remedy` is the command that mends the `problem`, if one can. `heard` is the last event."""

    site: Site
    problem: str
    remedy: str
    heard: float | None


def check_hosts(home: Home) -> list[Checkup]:
    """One checkup for each place that has tama's hooks."""
    checkups = []
    for site in installer.known_sites(home):
        if not installer.may_hold_tama(site, home):
            continue
        where = ["--workspace", site.workspace] if site.workspace else []
        remedy = shlex.join(["tama", "install", site.host, *where, "--repair"])
        try:
            problem = _problem(site, home, installer.holding(site, home))
            if not problem:
                problem, remedy = switches.turned_off(site), ""
        except (TamaError, OSError) as error:
            problem = str(error)
        seen = os.path.join(home.seen, site.host)
        heard = os.path.getmtime(seen) if os.path.exists(seen) else None
        checkups.append(Checkup(site, problem, remedy, heard))
    return checkups


def recent_failures(home: Home) -> list[str]:
    return read_text(home.hook_log).splitlines()[-RECENT_FAILURES:]


def _problem(site: Site, home: Home, parts: list[Target]) -> str:
    sample = spec(site.host).sample
    tried: list[list[str]] = []
    for part in parts:
        for probe in part.probes(read_text(part.path)):
            if isinstance(part, StatusLine):
                if not _run(probe, b"{}", {}):
                    return tr("The status line's command shows nothing")
            elif probe not in tried and not _reaches_tama(probe, sample):
                return tr("The installed command does not reach tama, which may have moved")
            tried.append(probe)
    if installer.plan_repair(site, home).changes:
        return tr("Some hooks are missing, doubled, or feed another copy of tama")
    return ""


def _reaches_tama(command: list[str], payload: bytes) -> bool:
    """With `TAMA_PROBE`, the hook reads its payload, writes that file and records nothing."""
    with tempfile.TemporaryDirectory() as folder:
        proof = os.path.join(folder, "proof")
        _run(command, payload, {"TAMA_PROBE": proof})
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not os.path.exists(proof) and time.monotonic() < deadline:
            time.sleep(0.01)
        return os.path.exists(proof)


def _run(command: list[str], payload: bytes, variables: dict[str, str]) -> bytes:
    try:
        return subprocess.run(
            command,
            input=payload,
            env=os.environ | variables,
            capture_output=True,
            timeout=5 * PATIENCE_SECONDS,
            check=False,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""
