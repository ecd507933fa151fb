"""Finding the workouts in files, folders and archives, within limits."""

import gzip
import os
import struct
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import IO, cast

from tama.errors import TamaError
from tama.files import MEGABYTE
from tama.fitness.formats import format_of
from tama.fitness.workout import Findings, Skip
from tama.text.words import tr

UNPACKED_LIMIT_MB = 30_000
"""For all that one file unpacks to, archives within it included."""
MOST_FILES = 500_000
DEEPEST = 4
"""Garmin's account export needs two levels, and Strava's too."""

_HEAD = 1 << 16
_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
_BYSTANDERS = ("__MACOSX", "workout-routes")
"""Finder's leavings, and the maps of workouts that Apple Health's export lists anyway."""
_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OverflowError,
)

Progress = Callable[[int, int], None]
"""Told the bytes done and the bytes in all."""


class _OverLimitError(Exception):
    """Ends the reading of a whole archive, where any other fault ends one member."""


def read_paths(
    paths: Sequence[str], progress: Progress = lambda done, total: None, since: float = 0
) -> Findings:
    """Read whatever can be read, and note why the rest cannot. `-` is standard input.

    Files in a folder that have not changed `since` that time are left out.
    """
    found, done = Findings(), 0
    files = [file for path in paths for file in _files(path, since, found)]
    total = sum(size for _, size in files)

    def report(position: int) -> None:
        progress(done + position, total)

    for path, size in files:
        try:
            with _noting_faults(found, path), _open(path) as stream:
                _Reader(found, stream, report).read(stream, path, 0, size)
        except _OverLimitError as error:
            found.skipped.append(Skip(str(error), path))
        done += size
    return found


def _files(path: str, since: float, found: Findings) -> Iterator[tuple[str, int]]:
    if path == "-" or not os.path.isdir(path):
        yield path, os.path.getsize(path) if os.path.isfile(path) else 0
        return

    def note(error: OSError) -> None:
        found.skipped.append(Skip(str(error.strerror), error.filename))

    for folder, folders, names in os.walk(path, onerror=note):
        folders[:] = sorted(filter(_is_wanted, folders))
        for name in sorted(filter(_is_wanted, names)):
            if os.path.isfile(file := os.path.join(folder, name)):
                status = os.stat(file)
                # A copy may keep its old date of writing, but not its date of change.
                if max(status.st_mtime, status.st_ctime) >= since:
                    yield file, status.st_size


def _is_wanted(name: str) -> bool:
    return name not in _BYSTANDERS and (not name.startswith(".") or name in (".", ".."))


@contextmanager
def _noting_faults(found: Findings, place: str) -> Iterator[None]:
    try:
        yield
    except TamaError as error:
        found.skipped.append(Skip(str(error), place))
    except _DAMAGE:
        found.skipped.append(Skip(tr("an incomplete or damaged archive; download it again"), place))
    except OSError as error:
        found.skipped.append(Skip(error.strerror or str(error), place))


@contextmanager
def _open(path: str) -> Iterator[IO[bytes]]:
    if path == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise TamaError(tr("nothing was piped in"))
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
        yield stream


class _Reader:
    """Reads one file and everything packed inside it."""

    def __init__(self, found: Findings, file: IO[bytes], progress: Callable[[int], None]) -> None:
        self.found, self.file, self.progress = found, file, progress
        self.unpacked = self.members = 0

    def read(self, stream: IO[bytes], place: str, depth: int, size: int = 0) -> None:
        """A `size` that is known beforehand makes the refusal of too large a file quick."""
        head = stream.read(_HEAD)
        if not head.startswith((*_ZIP, _GZIP)):
            kind = format_of(head)
            _check_size(size, kind.limit_mb)
            self.found.absorb(kind.read(self._chunks(head, stream, kind.limit_mb)), place)
        elif depth == DEEPEST:
            raise TamaError(tr("archives nested more than {count} deep", count=DEEPEST))
        elif head.startswith(_GZIP) and stream.seekable():
            stream.seek(0)
            with gzip.GzipFile(fileobj=stream, mode="rb") as inner:
                self.read(cast(IO[bytes], inner), place, depth + 1)
        elif stream is self.file and stream.seekable():
            self._read_zip(stream, place, depth)
        else:
            # A zip is read from its end, which a pipe or another archive cannot offer quickly.
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self._chunks(head, stream, UNPACKED_LIMIT_MB))
                copy.seek(0)
                (self.read if head.startswith(_GZIP) else self._read_zip)(copy, place, depth)

    def _read_zip(self, stream: IO[bytes], place: str, depth: int) -> None:
        with zipfile.ZipFile(stream) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.file_size and all(map(_is_wanted, member.filename.split("/")))
            ]
            if "xl/workbook.xml" in archive.namelist():
                raise TamaError(tr("a spreadsheet; save it as CSV in UTF-8"))
            self.members += len(members)
            self._check_limits(sum(member.file_size for member in members))
            for member in members:
                inner_place = f"{place}/{member.filename}"
                with _noting_faults(self.found, inner_place):
                    self._read_member(archive, member, inner_place, depth + 1)

    def _read_member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: str, depth: int
    ) -> None:
        if member.flag_bits & 1:
            raise TamaError(tr("locked with a password; unzip it first"))
        # Python unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise TamaError(tr("packed in an unusual way; unzip it first"))
        with archive.open(member) as inner:
            self.read(inner, place, depth, member.file_size)

    def _chunks(self, chunk: bytes, stream: IO[bytes], limit_mb: int) -> Iterator[bytes]:
        size = 0
        while chunk:
            size += len(chunk)
            self.unpacked += len(chunk)
            _check_size(size, limit_mb)
            self._check_limits()
            self.progress(self.file.tell() if self.file.seekable() else 0)
            yield chunk
            chunk = stream.read(MEGABYTE)

    def _check_limits(self, still_packed: int = 0) -> None:
        if self.unpacked + still_packed > UNPACKED_LIMIT_MB * MEGABYTE:
            raise _OverLimitError(
                tr("over the limit of {size} MB when unpacked", size=UNPACKED_LIMIT_MB)
            )
        if self.members > MOST_FILES:
            raise _OverLimitError(tr("over the limit of {count} files", count=MOST_FILES))


def _check_size(size: int, limit_mb: int) -> None:
    if size > limit_mb * MEGABYTE:
        raise TamaError(tr("over the limit of {size} MB for its format", size=limit_mb))
