"""Work out what connecting or disconnecting a host would change, then do it. Nothing prints."""

import contextlib
import os
from collections.abc import Callable
from functools import reduce

from msgspec import Struct

from tama import hosts
from tama.app import intake
from tama.base.errors import TamaError
from tama.base.home import Home
from tama.hosts.host import calls_tama
from tama.install import disk
from tama.install.receipts import NO_COPY, Receipts
from tama.install.sites import Site, site_of, spec
from tama.install.styles import LINES, targets
from tama.install.target import Target
from tama.text.words import tr

Choice = Callable[[Target], bool | None]
"""Whether tama's part of a file is to be there, or None to leave it as it is."""


class FileChange(Struct):
    """One file's content, where None is no file. `first` and `last` are of tama's stay in it."""

    path: str
    before: bytes | None
    after: bytes | None
    lines: list[str]
    first: bool
    last: bool
    target: Target


class Plan(Struct):
    site: Site
    home: Home
    changes: list[FileChange]
    obstacles: list[str]

    @property
    def lines(self) -> list[str]:
        """What would happen, in short sentences. Many new scripts in one folder are one line."""
        lines = [line for change in self.changes for line in change.lines]
        return [*dict.fromkeys(lines), *self.obstacles]


def plan(host: str, home: Home, workspace: str = "") -> Plan:
    """Connect a host. Raises TamaError when one of its files cannot be understood."""
    return _plan(site_of(host, workspace), home, lambda _: True)


def plan_repair(site: Site, home: Home, *, connect: bool = False) -> Plan:
    """Bring what is there up to date, and `connect` if need be. No status line is added."""
    present = {type(target) for target in holding(site, home)}
    return _plan(site, home, lambda t: type(t) in present or (connect and t.is_hook) or None)


def plan_removal(site: Site, home: Home) -> Plan:
    return _plan(site, home, lambda _: False)


def turn_status_line(home: Home, *, on: bool) -> bool:
    """Show the pet in Claude Code and in each connected host that can, or take it out.

    Returns whether that changed anything.
    """
    names = [name for name in connected(home) if name in LINES]
    if not names or os.path.isdir(spec("claude").own_folder()):
        names = list(dict.fromkeys(["claude", *names]))
    plans = [_plan(site_of(name), home, lambda t: _only_lines(t, on)) for name in names]
    for switch in plans:
        apply(switch)
    return any(switch.changes for switch in plans)


def _only_lines(target: Target, on: bool) -> bool | None:
    return on if target.is_line and not target.is_hook else None


def usual_sites() -> list[Site]:
    """Each host's place for this user, and the repository that is the current folder."""
    sites = []
    for name in hosts.NAMES:
        with contextlib.suppress(TamaError, OSError):  # Git has no place outside a repository.
            sites.append(site_of(name))
    return sites


def known_sites(home: Home) -> list[Site]:
    """Everywhere that tama may be."""
    sites = usual_sites() + [record.site for record in Receipts(home).records]
    return list({(site.host, site.path): site for site in sites}.values())


def may_hold_tama(site: Site, home: Home) -> bool:
    """A file that cannot be understood counts if tama was put there, or is named in it."""
    try:
        return bool(holding(site, home))
    except (TamaError, OSError):
        return any(record.site == site for record in Receipts(home).records) or any(
            calls_tama(target.path, site.host) for target in targets(site, home)
        )


def holding(site: Site, home: Home) -> list[Target]:
    """The files at the site that have tama in them."""
    return [each for each in targets(site, home) if each.holds_tama(disk.read_text(each.path))]


def has_hooks(site: Site, home: Home) -> bool:
    return any(target.is_hook for target in holding(site, home))


def connected(home: Home) -> list[str]:
    """The hosts that have tama's hooks."""
    names = []
    for site in known_sites(home):
        with contextlib.suppress(TamaError, OSError):
            names += [site.host] if has_hooks(site, home) else []
    return list(dict.fromkeys(names))


def apply(plan: Plan) -> None:
    if not plan.changes:
        return
    for change in plan.changes:
        if disk.read(change.path) != change.before:
            raise TamaError(tr("{path} has just changed; try again", path=change.path))
        if change.before is not None and not os.access(change.path, os.W_OK):
            raise TamaError(tr("{path} is read-only, so it was left alone", path=change.path))
    receipts = Receipts(plan.home)
    record = receipts.record(plan.site)
    for change in plan.changes:
        if change.first:
            record.originals[change.path] = receipts.back_up(plan.site, change.path, change.before)
            record.made_folders += disk.missing_folders(change.path)
        record.originals.setdefault(change.path, NO_COPY)
    receipts.save()  # Before the first change, so that a failure half-way can still be undone.
    for change in plan.changes:
        _write(change)
        if change.last:
            record.originals.pop(change.path, "")
    if not record.originals:
        for folder in sorted(set(record.made_folders), reverse=True):
            with contextlib.suppress(OSError):  # The host has put something there since.
                os.rmdir(folder)
    receipts.save()
    intake.catch_up(plan.home)  # A repository counts from its first reading on.


def _plan(site: Site, home: Home, wanted: Choice) -> Plan:
    result, files = Plan(site, home, [], []), dict[str, list[Target]]()
    for target in targets(site, home):
        if wanted(target) and (obstacle := target.obstacle(disk.read_text(target.path))):
            result.obstacles.append(obstacle)
        else:
            files.setdefault(target.path, []).append(target)
    if not files:
        raise TamaError(
            next(iter(result.obstacles), tr("None of bash, zsh, fish and PowerShell is installed"))
        )
    changes = (_change(site, home, parts, wanted) for parts in files.values())
    result.changes = [change for change in changes if change.lines]
    return result


def _change(site: Site, home: Home, parts: list[Target], wanted: Choice) -> FileChange:
    path, before = parts[0].path, disk.read(parts[0].path)
    text, lines = disk.decode(before), []
    first = not any(part.holds_tama(text) for part in parts)
    for part in parts:
        if (on := wanted(part)) is None:
            continue
        edited = part.add(text) if on else part.remove(text)
        if edited != text or (on and part.is_impaired()):
            lines.append(_describe(site, part, on=on, there=part.holds_tama(text)))
        text = edited
    last = not any(part.holds_tama(text) for part in parts)
    after = text.encode(errors="surrogateescape") or None
    if last and lines:
        with contextlib.suppress(LookupError, TamaError):
            original = Receipts(home).original(site, path)
            # If tama's coming and going is all that has happened, the very bytes come back.
            with_tama = reduce(lambda text, part: part.add(text), parts, disk.decode(original))
            if reduce(lambda text, part: part.remove(text), parts, with_tama) == text:
                after = original
    return FileChange(path, before, after, lines, first, last, parts[0])


def _describe(site: Site, part: Target, *, on: bool, there: bool) -> str:
    if own := part.describe(on=on):
        return own
    path = disk.short(site.path if part.executable else part.path)
    if not part.is_hook:
        if on:
            return tr("Show the pet in the status line, below your own if you have one")
        return tr("Take the pet out of the status line")
    if not on:
        return tr("Remove tama's hooks from {path}", path=path)
    if there:
        return tr("Update tama's hooks in {path}", path=path)
    return tr("Add tama's hooks to {path}", path=path)


def _write(change: FileChange) -> None:
    path = change.path
    if change.after is None:
        os.unlink(os.path.realpath(path))
    else:
        disk.write(path, change.after, executable=change.target.executable)
    change.target.accompany(disk.decode(change.before), disk.decode(change.after))
