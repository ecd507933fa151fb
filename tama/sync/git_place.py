"""A git repository as the place: a ref for each machine, which holds one commit and no history.

The refs are under `refs/tama/`, so they are nobody's branches, and no clone or CI run sees them.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from tama.base.errors import TamaError
from tama.sync.parcels import NAME
from tama.sync.places import Listed, shown
from tama.text.words import tr

REFS = "refs/tama/"
MOST_LOOSE_FOLDERS = 200
_KEPT_VARIABLES = ("GIT_SSH", "GIT_SSL", "GIT_CONFIG", "GIT_ASKPASS", "GIT_EXEC_PATH", "GIT_PROXY")
"""The others may point at the repository whose hook has started us."""
_NEVER_ASK = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_SETTINGS = (f"core.hooksPath={os.devnull}", "gc.auto=0", "maintenance.auto=false")


class GitPlace:
    """`mirror` is a bare repository of tama's own, which holds what was last fetched."""

    def __init__(self, url: str, mirror: str, attended: bool, patience: float) -> None:
        self._url, self._mirror, self._attended = url, mirror, attended
        self._deadline = time.monotonic() + patience
        self._blobs: dict[str, str] = {}
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith(_KEPT_VARIABLES)
        } | ({} if attended else _NEVER_ASK)

    def prepare(self) -> None:
        """The repository is the user's to make."""

    def listing(self) -> dict[str, Listed]:
        # Starting again is the cheapest way to drop old commits.
        if _loose_folders(self._mirror) > MOST_LOOSE_FOLDERS:
            shutil.rmtree(self._mirror, ignore_errors=True)
        if not _loose_folders(self._mirror):
            self._git("init", "--bare", "--template=", "--quiet", self._mirror)
        if not self._attended:
            self._keep_ssh_from_guessing()
        self._git("fetch", "--quiet", "--prune", "--no-tags", self._url, f"+{REFS}*:{REFS}*")
        # Three processes, however many machines there have been.
        commits = self._git("for-each-ref", "--format=%(objectname)", REFS)
        tree = self._git("diff-tree", "--stdin", "--root", "--no-commit-id", "-z", feed=commits)
        fields = tree.decode(errors="replace").split("\0")
        for facts, name in zip(fields[::2], fields[1::2], strict=False):
            _, mode, _, blob, _ = facts.split()
            if mode == "100644":
                self._blobs[name] = blob
        wanted = "".join(f"{blob}\n" for blob in self._blobs.values()).encode()
        sizes = self._git("cat-file", "--batch-check=%(objectsize)", feed=wanted).split()
        return {
            name: Listed(int(size), blob)
            for (name, blob), size in zip(self._blobs.items(), sizes, strict=True)
        }

    def read(self, name: str) -> bytes:
        return self._git("cat-file", "blob", self._blobs[name])

    def publish(self, origin: str, changed: dict[str, bytes], gone: Iterable[str]) -> None:
        ref, kept = REFS + origin, self._blobs.keys() - changed.keys() - set(gone)
        script = [f"commit {ref}\ncommitter tama <tama@invalid> 0 +0000\ndata 5\ntama\n".encode()]
        ours = sorted(name for name in kept if name.startswith(origin) and NAME.fullmatch(name))
        script += [f"M 100644 {self._blobs[name]} {name}\n".encode() for name in ours]
        for name, content in changed.items():
            script.append(f"M 100644 inline {name}\ndata {len(content)}\n".encode() + content)
        self._git("fast-import", "--quiet", "--force", feed=b"".join(script))
        self._push(f"+{ref}:{ref}")

    def tidy(self, leftovers: list[str]) -> None:
        with suppress(TamaError):  # A server may forbid deleting.
            if refs := {REFS + name.partition(".")[0] for name in leftovers}:
                self._push("--delete", *sorted(refs))
            self._prune_if_here()

    def _push(self, *words: str) -> None:
        flags = "--quiet", "--no-verify", "--no-follow-tags", "--no-signed"
        self._git("push", *flags, self._url, *words)

    def _prune_if_here(self) -> None:
        """Git keeps replaced commits for weeks. A repository that is only the pet's need not."""
        if _loose_folders(self._url) > MOST_LOOSE_FOLDERS:
            refs = self._git("for-each-ref", "--format=%(refname)", repository=self._url).split()
            if all(ref.startswith(REFS.encode()) for ref in refs):
                # A newer object may belong to a push that is still arriving.
                self._git("prune", "--expire=1.hour.ago", repository=self._url)

    def _keep_ssh_from_guessing(self) -> None:
        """With nobody to ask, ssh tries empty passwords, for which a server may ban the user."""
        usual = "" if "GIT_SSH" in os.environ else "ssh"
        chosen = self._git("config", "--default", usual, "--get", "core.sshCommand").decode()
        command = os.environ.get("GIT_SSH_COMMAND", chosen).strip()
        if re.match(r"(\S*/)?ssh(\.exe)?(\s|$)", command):
            self._environment["GIT_SSH_COMMAND"] = f"{command} -o BatchMode=yes"

    def _git(self, *words: str, feed: bytes = b"", repository: str = "") -> bytes:
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        if not shutil.which("git"):
            raise TamaError(tr("git is not installed"))
        with subprocess.Popen(
            ["git", f"--git-dir={repository or self._mirror}", *settings, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self._environment,
            # In a session of its own, ssh has no terminal to ask at.
            start_new_session=not self._attended,
            creationflags=0 if self._attended else getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as git:
            try:
                left = None if self._attended else max(0, self._deadline - time.monotonic())
                out, said = git.communicate(feed, left)
            except subprocess.TimeoutExpired:
                _end(git)
                raise self._failure(tr("{program} did not answer", program="git")) from None
        if git.returncode:
            why = shown(" ".join(said.decode(errors="replace").split()))[:300]
            raise self._failure(tr("{program} said: {why}", program="git", why=why))
        return out

    def _failure(self, why: str) -> TamaError:
        """The cause may be what a kill has left in the mirror, which is small enough to refetch."""
        shutil.rmtree(self._mirror, ignore_errors=True)
        return TamaError(why)


def _loose_folders(repository: str) -> int:
    """A quick measure of its unpacked objects: at most 258, and 0 if there is no such folder."""
    objects = os.path.join(repository, "objects")
    return len(os.listdir(objects)) if os.path.isdir(objects) else 0


def _end(git: "subprocess.Popen[bytes]") -> None:
    """With the ssh that it has started. Asked first, git removes its locks from the repository."""
    if sys.platform == "win32":
        git.kill()
    else:
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(git.pid, signal.SIGTERM)
            git.communicate(timeout=0.5)
        with suppress(OSError):
            os.killpg(git.pid, signal.SIGKILL)
    git.wait()
