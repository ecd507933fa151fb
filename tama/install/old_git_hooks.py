"""Undoing what 1.0.0 did to a repository's hooks.

It put a marked block into three of them. A hook that was no shell script it moved to
`NAME.before-tama`, and ran from a stub of its own.
"""

import os
import shlex
from contextlib import suppress

from tama.base.errors import TamaError
from tama.base.files import discard, names_in
from tama.base.home import Home
from tama.hosts.reflog import git
from tama.install import disk, installer, sites
from tama.install.receipts import Receipt, Receipts
from tama.install.scripts import BEGIN, END, SHEBANG, Block
from tama.text.words import tr

HOOKS = ("post-commit", "pre-push", "reference-transaction")
ASIDE = ".before-tama"
_CHAIN = f'if [ -x "$0{ASIDE}" ]; then exec "$0{ASIDE}" "$@"; fi\n'
_MOVED_TO = ("", ".legacy", ".old")
"""Where pre-commit and lefthook put a hook that they find in their place."""


def reconnect(home: Home) -> list[str]:
    """Undo it in each repository, and follow that the new way. Returns what to tell the user."""
    told = []
    for record in filter(_is_old, Receipts(home).records):
        if not os.path.isdir(record.site.path) and not os.path.isdir(record.site.workspace):
            continue  # Its drive may come back.
        try:
            told += _reconnect(record, home)
        except (TamaError, OSError) as error:
            told.append(str(error))
    return told


def leftovers(workspace: str) -> list[str]:
    """How to undo what tama may not, in the hooks that the repository runs now."""
    folder = os.path.join(workspace, git(workspace, "rev-parse", "--git-path", "hooks"))
    paths = [os.path.join(folder, name) for name in HOOKS]
    return [_advice(path, path + ASIDE) for path in paths if _has_block(path)]


def _is_old(record: Receipt) -> bool:
    return record.site.host == "git" and any(
        os.path.basename(path) in HOOKS for path in record.originals
    )


def _reconnect(record: Receipt, home: Home) -> list[str]:
    folder, workspace = record.site.path, record.site.workspace
    hooks = [os.path.join(folder, name) for name in HOOKS]
    connected = any(_has_block(hook + suffix) for hook in hooks for suffix in _MOVED_TO)
    told = [line for hook in hooks for line in _undo(hook, made=not record.originals.get(hook))]
    for made in sorted(set(record.made_folders), reverse=True):
        with suppress(OSError):  # Something else has been put there since.
            os.rmdir(made)
    receipts = Receipts(home)
    receipts.records.remove(receipts.record(record.site))
    receipts.save()
    for backup in filter(None, record.originals.values()):
        discard(os.path.join(home.hosts, backup))
    if not connected:
        return told
    # It may have been connected from a worktree that has since been removed.
    plan = installer.plan("git", home, workspace if os.path.isdir(workspace) else folder)
    installer.apply(plan)
    done = tr("{host}: now counted without hooks", host=sites.name_of(plan.site))
    return [done, *told, *_let_lfs_in(plan.site, folder)]


def _undo(hook: str, *, made: bool) -> list[str]:
    aside = hook + ASIDE
    path = next(filter(_has_block, (hook + suffix for suffix in _MOVED_TO)), "")
    moved = os.path.lexists(aside)
    if not path and not moved:
        return []
    if any(map(_is_tracked, (path or hook, os.path.realpath(path or hook), aside))):
        return [_advice(path or hook, aside)]
    text = disk.read_text(path) if path else ""
    start, _, marked = text.partition(BEGIN)
    rest = Block(path, "").remove(text)
    only_tamas = rest.strip() in ("", SHEBANG.strip())
    if moved and only_tamas and (path or not os.path.lexists(hook)):
        os.replace(aside, path or hook)
    elif moved:
        # Lines of the user's, or another program's hook, are in the way: neither may be lost.
        if path:
            _write(path, start + _CHAIN + marked.partition(END)[2].lstrip("\r\n"))
        return [
            tr(
                "tama 1.0.0 moved your hook to {aside}; {path} has changed since, so merge them",
                aside=aside,
                path=path or hook,
            )
        ]
    elif only_tamas and made:
        os.unlink(path)
    else:
        _write(path, rest)
    return []


def _let_lfs_in(site: sites.Site, hooks: str) -> list[str]:
    """Git LFS found `pre-push` taken, so that pushes went out without their files."""
    stores_files = names_in(os.path.join(site.path, "lfs", "objects"))
    if not stores_files or os.path.lexists(os.path.join(hooks, "pre-push")):
        return []
    git(site.workspace, "lfs", "update")  # What LFS does by itself; it replaces no hook.
    text = tr(
        "tama 1.0.0 kept Git LFS from uploading in {path}. Send what is missing with: {command}",
        path=site.workspace,
        command="git lfs push --all origin",
    )
    return [text]


def _advice(path: str, aside: str) -> str:
    if os.path.lexists(aside):
        move = shlex.join(["mv", aside, path])
        return tr("tama 1.0.0 replaced {path}; put yours back with: {move}", path=path, move=move)
    return tr(
        "tama 1.0.0 left lines in {path}; delete them, from {first} to {last}",
        path=path,
        first=BEGIN,
        last=END,
    )


def _has_block(path: str) -> bool:
    if not os.path.isfile(path) or os.path.getsize(path) > disk.LIMIT_MB << 20:
        return False
    return Block(path, "").holds_tama(disk.read_text(path))


def _is_tracked(path: str) -> bool:
    folder, name = os.path.split(path)
    return bool(git(folder, "ls-files", "--", name))


def _write(path: str, text: str) -> None:
    disk.write(path, text.encode(errors="surrogateescape"), executable=False)
