"""What keeps a host's events from the pet, as far as its files tell. Nothing is run."""

import os

from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import disk, installer, plugin, switches
from tama.install.calls import HookCommand, call_in
from tama.install.receipts import Receipts
from tama.install.sites import Site, spec
from tama.text.words import tr


class Trouble(Struct):
    """`mendable` says that `tama install --repair` would end it.

    What is not `fatal` costs no events, or ends when the host asks the user and is told yes.
    """

    text: str
    mendable: bool = False
    fatal: bool = True


def trouble(site: Site, home: Home) -> Trouble | None:
    try:
        # A status line alone is a choice that users make, unless the host has fed the pet.
        fed = os.path.exists(os.path.join(home.seen, site.host))
        there = installer.has_hooks(site, home) if fed else installer.holding(site, home)
        if not there and (gone := _vanished(site, home)):
            return gone
        for call in calls(site, home):
            if call.is_broken():
                return Trouble(out_of_reach(), mendable=True)
            # A hook takes TAMA_HOME from its host, which may well have been started with it.
            if not call.feeds(home) and not os.environ.get("TAMA_HOME"):
                other = tr("The hooks feed another pet, in {path}", path=disk.short(call.data))
                return Trouble(other, mendable=True)
        off = switches.turned_off(site) if installer.has_hooks(site, home) else ""
    except (TamaError, OSError) as error:
        return Trouble(str(error))
    return Trouble(off) if off else None


def out_of_reach() -> str:
    return tr("The installed command does not reach tama, which may have moved")


def calls(site: Site, home: Home) -> list[HookCommand]:
    """tama's commands, as they stand in the host's files."""
    parts = installer.holding(site, home)
    lines = [probe[-1] for part in parts for probe in part.probes(disk.read_text(part.path))]
    return [call for line in dict.fromkeys(lines) if (call := call_in(line))]


def _vanished(site: Site, home: Home) -> Trouble | None:
    """A tool that switches between providers may write a host's settings afresh."""
    if site.workspace or not spec(site.host).folder or not os.path.exists(site.path):
        return None  # The project or the host itself may be gone, and nothing is missed.
    if not Receipts(home).record(site).originals:
        return None
    if site.host == "claude" and plugin.is_enabled(home):
        return None
    text = tr(
        "tama is no longer in {path}; if you meant that, run: tama uninstall {name}",
        path=disk.short(site.path),
        name=site.host,
    )
    return Trouble(text, mendable=True)
