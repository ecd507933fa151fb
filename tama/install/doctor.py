"""Checking that a real event would reach the pet, by running what is installed."""

import os
import shlex
import subprocess
import tempfile
import time

from msgspec import Struct

from tama import hosts
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import caveats, hindrances, installer, old_git_hooks, plugin
from tama.install.disk import read_text
from tama.install.hindrances import Trouble
from tama.install.settings_file import SettingsFile
from tama.install.sites import Site, spec
from tama.text.words import tr

PATIENCE_SECONDS = 3
RECENT_FAILURES = 5


class Checkup(Struct):
    """`remedy` is the command that mends the trouble, if one can. `heard` is the last event."""

    site: Site
    trouble: Trouble | None
    remedy: str
    heard: float | None


def check_hosts(home: Home) -> list[Checkup]:
    """One checkup for each place that has tama's hooks, had them, or cannot be read."""
    checkups = []
    for site in installer.known_sites(home):
        trouble = hindrances.trouble(site, home)
        if not trouble and not installer.holding(site, home):
            continue
        try:
            trouble = trouble or _when_run(site, home) or _shortfall(site, home)
        except (TamaError, OSError) as error:
            trouble = Trouble(str(error))
        where = ["--workspace", site.workspace] if site.workspace else []
        remedy = shlex.join(["tama", "install", site.host, *where, "--repair"])
        names = [site.host, *[hosts.PLUGIN] * (site.host == "claude")]
        seen = filter(os.path.exists, (os.path.join(home.seen, name) for name in names))
        heard = max(map(os.path.getmtime, seen), default=None)
        checkups.append(
            Checkup(site, trouble, remedy if trouble and trouble.mendable else "", heard)
        )
    return checkups


def recent_failures(home: Home) -> list[str]:
    return read_text(home.hook_log).splitlines()[-RECENT_FAILURES:]


def _when_run(site: Site, home: Home) -> Trouble | None:
    tried: list[list[str]] = []
    for part in installer.holding(site, home):
        for probe in part.probes(read_text(part.path)):
            if not part.is_hook:
                if not _run(probe, b"{}", {}):
                    return Trouble(tr("The status line's command shows nothing"), mendable=True)
            elif probe not in tried and (trouble := _send_sample(probe, spec(site.host).sample)):
                return trouble
            tried.append(probe)
    return None


def _shortfall(site: Site, home: Home) -> Trouble | None:
    """Of hooks that run: some may be missing, or held back by the host, or of an older kind."""
    if site.host == "git":
        # Planning raises whatever keeps tama from reading the repository.
        installer.plan_repair(site, home)
        return next(map(Trouble, old_git_hooks.leftovers(site.workspace)), None)
    changes = installer.plan_repair(site, home).changes
    parts = installer.holding(site, home)
    if any(isinstance(part, plugin.Copy) and part.is_impaired() for part in parts):
        return Trouble(tr("The plugin's files are missing or out of date"), mendable=True)
    files = [part for part in parts if isinstance(part, SettingsFile)]
    whole = all(part.has_each_event_once(read_text(part.path)) for part in files)
    # A script that is right but for its permission has the same content before and after.
    if not whole or any(change.before in (None, change.after) for change in changes):
        return Trouble(tr("Some hooks are missing, doubled or turned off"), mendable=True)
    if caveat := caveats.caveat(site, home):
        return caveat
    older = tr("The hooks work, but an older tama or another copy wrote them")
    return Trouble(older, mendable=True, fatal=False) if changes else None


def _send_sample(command: list[str], payload: bytes) -> Trouble | None:
    """With `TAMA_PROBE`, the hook opens the save, writes how that went, and records nothing."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        proof = os.path.join(folder, "proof")
        # fish makes folders of its own as it starts, which under sudo would be root's.
        aside = {f"XDG_{kind}_HOME": folder for kind in ("DATA", "CONFIG", "CACHE")}
        # Inside Claude Code, the hook would otherwise leave the sample to the plugin.
        _run(command, payload, aside | {"TAMA_PROBE": proof, "CLAUDE_PID": ""})
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (answer := read_text(proof)) and time.monotonic() < deadline:
            time.sleep(0.01)
    if answer == "stored":
        return None
    if answer == "off":
        return Trouble(tr("tama is switched off: tama config enabled true"))
    if answer:
        return Trouble(tr("The hook cannot write to the save: {why}", why=answer))
    return Trouble(hindrances.out_of_reach(), mendable=True)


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
