"""Reading and writing other programs' files, byte for byte."""

import os
import stat

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE, make_folders, write_whole
from tama.text.words import tr

LIMIT_MB = 1


def read(path: str) -> bytes | None:
    """None when there is no such file."""
    try:
        with open(path, "rb") as file:
            content = file.read(LIMIT_MB * MEGABYTE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if len(content) > LIMIT_MB * MEGABYTE:
        raise TamaError(tr("{path} is over the limit of {size} MB", path=path, size=LIMIT_MB))
    return content


def decode(content: bytes | None) -> str:
    """Bytes that are not UTF-8 survive the way there and back."""
    return (content or b"").decode(errors="surrogateescape")


def read_text(path: str) -> str:
    return decode(read(path))


def write(path: str, content: bytes, *, executable: bool) -> None:
    """A file keeps its permissions, and a new one is private."""
    mode = stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else 0o600
    mode |= stat.S_IXUSR * executable
    make_folders(os.path.dirname(path))
    write_whole(path, content, mode)
    os.chmod(path, mode)


def missing_folders(path: str) -> list[str]:
    """Those that would have to be made to hold the file."""
    folder = os.path.dirname(path)
    return [] if os.path.lexists(folder) or folder == path else [folder, *missing_folders(folder)]


def short(path: str) -> str:
    user = os.path.expanduser("~")
    return "~" + path.removeprefix(user) if path.startswith(user + os.sep) else path
