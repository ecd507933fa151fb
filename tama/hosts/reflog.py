"""Commits and pushes, as a repository's own logs of its refs tell them. Nothing is written there.

A `folder` is the repository's `.git`, which all of its worktrees share.
"""

import os

from tama.base.files import names_in
from tama.base.tags import tag

# A rebase, merge, pull or reset moves refs too, but makes nothing new.
_COMMITS = ("commit", "cherry-pick: ", "revert: ")
_NO_COMMIT, _PUSH = "cherry-pick: fast-forward", "update by push"
_PATIENCE_SECONDS = 20


class ReflogEntry:
    """One commit or push. `key` is the same in every log that lists it, even after a rename."""

    def __init__(self, mark: str, ref: str, at: int, commit: str) -> None:
        self.mark, self.ref, self.at = mark, ref, at
        self.key = tag(f"{mark} {at} {commit}")


def git(folder: str, *arguments: str) -> str:
    """What git prints there, which is nothing if it fails."""
    import subprocess

    # Under a git hook, these would name another repository.
    names = ("GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    try:
        answer = subprocess.run(
            ["git", "-C", folder, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={name: value for name, value in os.environ.items() if name not in names},
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return answer.stdout.decode(errors="surrogateescape").rstrip("\r\n")


def git_folder(place: str) -> str:
    """Of the repository at or above this place, or nothing."""
    folder = git(place, "rev-parse", "--git-common-dir")
    return folder and os.path.realpath(os.path.join(place, folder))


def entries(folder: str) -> list[ReflogEntry]:
    """Oldest first."""
    listing = git(
        folder,
        *("--git-dir=.", "log", "--walk-reflogs", "--all", "--no-show-signature"),
        *("--encoding=UTF-8", "--date=unix", "--format=%H %gD %gs"),
    )
    found = []
    for line in reversed(listing.split("\n") if listing else []):
        commit, place, action = line.split(" ", 2)
        if action == _PUSH or (action.startswith(_COMMITS) and action != _NO_COMMIT):
            ref, _, at = place.removesuffix("}").rpartition("@{")
            found.append(ReflogEntry("push" if action == _PUSH else "commit", ref, int(at), commit))
    return sorted(found, key=lambda entry: entry.at)


def deeds(logged: list[ReflogEntry]) -> list[ReflogEntry]:
    """One entry for each commit and each push. A push of several branches logs one for each."""
    found: dict[object, ReflogEntry] = {}
    pushes: dict[tuple[str, int], int] = {}
    for entry in logged:
        if entry.mark == "push":
            nth = pushes[entry.ref, entry.at] = pushes.get((entry.ref, entry.at), 0) + 1
            found.setdefault((entry.at, nth), entry)
        else:
            found.setdefault(entry.key, entry)
    return list(found.values())


def stamp(folder: str) -> str:
    """Changes whenever a ref moves, and takes only a few file dates to work out."""
    worktrees = os.path.join(folder, "worktrees")
    owners = [folder, *(os.path.join(worktrees, name) for name in names_in(worktrees))]
    paths = [os.path.join(owner, name) for owner in owners for name in ("logs/HEAD", "reftable")]
    # Git moves a ref by renaming a new file onto it, which changes the date of its folder.
    for kind in ("heads", "remotes"):
        paths += sorted(place for place, _, _ in os.walk(os.path.join(folder, "refs", kind)))
    return tag(" ".join(map(_state, paths)))


def _state(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns}-{status.st_size}"
