"""Finding the workouts in files, folders and archives, within limits."""

import gzip
import os
import struct
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import IO, cast

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.fitness import limits
from tama.fitness.folders import files_in, is_wanted
from tama.fitness.formats import format_of
from tama.fitness.workout import Findings, Skip
from tama.text.words import tr

_HEAD = 1 << 16
_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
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


def read_paths(paths: Sequence[str], progress: Progress = lambda done, total: None) -> Findings:
    """Read whatever can be read, and note why the rest cannot. `-` is standard input."""
    found, done, files = Findings(), 0, list[tuple[str, int]]()
    for path in paths:
        if path != "-" and os.path.isdir(path):
            files += sorted((file, status.st_size) for file, status in files_in(path, found))
        else:
            files.append((path, os.path.getsize(path) if os.path.isfile(path) else 0))
    total = sum(size for _, size in files)

    def report(position: int) -> None:
        progress(done + position, total)

    for path, size in files:
        try:
            with _noting_faults(found, path), _open(path) as stream:
                _Reader(found, stream, report).read(stream, path, 0, size)
        except limits.ArchiveLimitError as error:
            found.skipped.append(Skip(str(error), path))
        done += size
    return found


@contextmanager
def _noting_faults(found: Findings, place: str) -> Iterator[None]:
    try:
        yield
    except TamaError as error:
        found.skipped.append(Skip(str(error), place))
    except _DAMAGE:
        found.skipped.append(Skip(tr("an incomplete or damaged archive; download it again"), place))
    except OSError as error:
        found.skipped.append(Skip(tr(error.strerror or str(error)), place, may_pass=True))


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
        is_piped = sys.stdin is not None and file is sys.stdin.buffer
        self.written = (
            time.time_ns() if is_piped else os.fstat(file.fileno()).st_mtime_ns
        ) // 10**6

    def read(self, stream: IO[bytes], place: str, depth: int, size: int = 0) -> None:
        """A `size` that is known beforehand makes the refusal of too large a file quick."""
        head = stream.read(_HEAD)
        if not head.startswith((*_ZIP, _GZIP)):
            kind = format_of(head)
            limits.check_size(size, kind.limit_mb)
            inside = kind.read(self._chunks(head, stream, kind.limit_mb))
            self.found.absorb(inside, place, self.written)
        elif depth == limits.NESTING:
            raise TamaError(tr("archives nested more than {count} deep", count=limits.NESTING))
        elif head.startswith(_GZIP) and stream.seekable():
            stream.seek(0)
            with gzip.GzipFile(fileobj=stream, mode="rb") as inner:
                self.read(cast(IO[bytes], inner), place, depth + 1)
        elif stream is self.file and stream.seekable():
            self._read_zip(stream, place, depth)
        else:
            # A zip is read from its end, which a pipe or another archive cannot offer quickly.
            limits.check_size(size, limits.INNER_ZIP_MB)
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self._chunks(head, stream, limits.INNER_ZIP_MB))
                copy.seek(0)
                (self.read if head.startswith(_GZIP) else self._read_zip)(copy, place, depth)

    def _read_zip(self, stream: IO[bytes], place: str, depth: int) -> None:
        with zipfile.ZipFile(stream) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.file_size and all(map(is_wanted, member.filename.split("/")))
            ]
            if "xl/workbook.xml" in archive.namelist():
                raise TamaError(tr("a spreadsheet; save it as CSV in UTF-8"))
            self.members += len(members)
            packed = sum(member.file_size for member in members)
            limits.check_archive(self.unpacked + packed, self.members)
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
            limits.check_size(size, limit_mb)
            limits.check_archive(self.unpacked, self.members)
            self.progress(self.file.tell() if self.file.seekable() else 0)
            yield chunk
            chunk = stream.read(MEGABYTE)
