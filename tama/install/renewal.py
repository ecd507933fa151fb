"""Bringing connections up to date unasked, after an upgrade or when tama has moved."""

import os
from contextlib import suppress

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import caveats, hindrances, installer, launch, old_git_hooks, sites, switches
from tama.install.receipts import Receipt, Receipts
from tama.install.sites import Site
from tama.text.words import tr


def renew(home: Home, *, upgraded: bool) -> list[str]:
    """Repair the places that were connected to this home. Returns what to tell the user."""
    told = old_git_hooks.reconnect(home)
    for record in _hooked(home):
        with suppress(TamaError, OSError):  # `survey` reports what stays broken.
            if _is_due(record.site, home, upgraded):
                plan = installer.plan_repair(record.site, home)
                installer.apply(plan)
                if plan.changes:
                    name = sites.name_of(record.site)
                    told.append(tr("{host}: tama's hooks were brought up to date", host=name))
                    if (host := sites.spec(record.site.host)).asks_trust:
                        told.append(tr(host.advice))
                told += plan.obstacles
    if upgraded:
        Receipts(home).save()  # This also deletes the many copies of settings that 1.0.0 kept.
    return told


def survey(home: Home) -> tuple[str, list[str]]:
    """One line about what is broken, if anything is, and the files that this depends on."""
    broken, files = [], []
    for record in _hooked(home):
        site = record.site
        files += [site.path, *record.originals, *switches.files(site)]
        with suppress(TamaError, OSError):
            files += [path for call in hindrances.calls(site, home) for path in call.needs]
        if _awaits_trust(site, home):
            files.append(os.path.join(home.seen, site.host))
            broken.append(sites.title(site.host))
        elif hindrances.trouble(site, home):
            broken.append(sites.title(site.host))
    names = ", ".join(dict.fromkeys(broken))
    return names and tr("Not fed by {hosts}: tama doctor", hosts=names), files


def _awaits_trust(site: Site, home: Home) -> bool:
    """Hooks that used to feed the pet have changed, and the host holds them back."""
    if not (
        sites.spec(site.host).asks_trust and os.path.exists(os.path.join(home.seen, site.host))
    ):
        return False
    with suppress(TamaError, OSError):
        return bool(caveats.caveat(site, home))
    return False


def _hooked(home: Home) -> list[Receipt]:
    """A repository holds nothing of tama's that could break."""
    return [record for record in Receipts(home).records if record.site.host != "git"]


def _is_due(site: Site, home: Home, upgraded: bool) -> bool:
    calls = hindrances.calls(site, home)
    if not all(call.feeds(home) for call in calls):
        return False  # Another pet's, or settings that are shared with another machine.
    if any(call.is_broken() for call in calls):
        return True
    # Two copies must not take turns at the hooks, so the one that the user types has them.
    ours = all(call.is_this_copy() for call in calls)
    if ours:  # Where a change must be trusted anew, hooks that run this copy stay as they are.
        return upgraded and not sites.spec(site.host).asks_trust
    return upgraded and launch.is_on_path()
