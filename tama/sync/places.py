"""Where the machines meet. tama merges; a place only holds files."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol

from tama.base.errors import TamaError
from tama.base.files import discard, keep_owner, make_folders
from tama.text.words import tr

SUBFOLDER = "tama-sync"


class Listed(NamedTuple):
    size: int
    stamp: str
    """Changes whenever the file does."""


class MeetingPlace(Protocol):
    def prepare(self) -> None:
        """Make it ready for its first machine."""

    def listing(self) -> dict[str, Listed]:
        """Every ordinary file there. Raises TamaError or OSError if it is out of reach."""

    def read(self, name: str) -> bytes: ...

    def publish(self, origin: str, changed: dict[str, bytes], gone: Iterable[str]) -> None:
        """Write some of this machine's files, in order, and then delete others."""

    def tidy(self, leftovers: list[str]) -> None:
        """Delete these, which are all the files of some other machines, if that is allowed."""


def address_of(typed: str) -> str:
    """As it is kept: a URL as typed, and a path in full."""
    if not typed.strip() or typed.startswith("-") or re.match(r"\w+::", typed):
        raise TamaError(tr("'{text}' is neither a folder nor a git URL", text=typed[:80]))
    return typed if _is_url(typed) else os.path.abspath(os.path.expanduser(typed))


def shown(address: str) -> str:
    """Without the token or password that a URL may carry."""
    return re.sub(r"(?<=://)[^/@]*@", "", address)


def is_git(address: str) -> bool:
    is_bare = all(os.path.exists(os.path.join(address, name)) for name in ("HEAD", "objects"))
    return _is_url(address) or address.endswith(".git") or is_bare


def _is_url(text: str) -> bool:
    """`https://host/path` or `host:path`, but not `C:\\path`."""
    return bool(re.match(r"[^/\\:]{2,}:", text)) and not os.path.exists(text)


class FolderPlace:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def prepare(self) -> None:
        if not os.path.isdir(self._folder):
            make_folders(self._folder)
            _open_like_its_folder(self._folder, 0o3777)

    def listing(self) -> dict[str, Listed]:
        found = {}
        for name in os.listdir(self._folder):
            # Sync tools keep their own files here, and a link could lead anywhere.
            if name[0] not in ".~" and name != "desktop.ini":
                with suppress(FileNotFoundError):  # Its machine has just deleted it.
                    status = os.lstat(os.path.join(self._folder, name))
                    if stat.S_ISREG(status.st_mode):
                        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                        found[name] = Listed(status.st_size, stamp)
        return found

    def read(self, name: str) -> bytes:
        with open(os.path.join(self._folder, name), "rb") as file:
            return file.read()

    def publish(self, origin: str, changed: dict[str, bytes], gone: Iterable[str]) -> None:
        # Not `write_whole`, which would follow a link that somebody has put in the file's place.
        draft = os.path.join(self._folder, f".{origin}.tmp")
        for name, content in changed.items():
            discard(draft)
            with open(draft, "xb") as file:
                file.write(content)
            _open_like_its_folder(draft, 0o644)
            keep_owner(draft)
            os.replace(draft, os.path.join(self._folder, name))
        for name in gone:
            discard(os.path.join(self._folder, name))

    def tidy(self, leftovers: list[str]) -> None:
        for name in leftovers:
            with suppress(OSError):  # It may be another user's.
                os.unlink(os.path.join(self._folder, name))


def _open_like_its_folder(path: str, at_most: int) -> None:
    """Whatever the umask, so that two users can share a volume and a private one stays private."""
    with suppress(OSError):  # Some volumes have no modes.
        os.chmod(path, os.stat(os.path.dirname(path)).st_mode & at_most)
