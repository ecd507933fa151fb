"""Reading a Codex pet from a folder or a zip. Nothing outside it is read, nor is it unpacked."""

import json
import os
import stat
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.codex.geometry import MANIFEST
from tama.content.mistakes import explain
from tama.text.words import tr

MANIFEST_MB, SHEET_MB, ZIP_MB = 1, 16, 32
_MANIFESTS = (MANIFEST, "avatar.json")
_UNZIPPABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_Count = Annotated[int, Meta(ge=1)]
Reader = Callable[[PurePosixPath, int], bytes]
"""Gives a file of the pet's folder, if it is within so many megabytes."""


class SheetGrid(Struct):
    width: _Count
    height: _Count
    columns: _Count
    rows: _Count


class Track(Struct):
    frames: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(min_length=1)]


class Manifest(Struct, rename="camel"):
    """Every field is optional, and unknown ones are passed over, as Codex has it."""

    id: str = ""
    display_name: str = ""
    spritesheet_path: str = ""
    frame: SheetGrid | None = None
    animations: dict[str, Track] = {}


class Package(Struct):
    """`name` is that of its folder or zip, and `source` names its sheet in a message."""

    name: str
    manifest: Manifest
    sheet: bytes
    source: str


def is_package(path: str) -> bool:
    return os.path.isdir(path) or path.lower().endswith((".zip", ".json"))


def read_package(path: str) -> Package:
    """From the pet's folder, its manifest, or a zip with one pet at any depth."""
    place = Path(os.path.abspath(path))
    if place.is_dir():
        found = _the_manifest(path, os.listdir(place))
        return _package(place, found.name, partial(_from_folder, place))
    if place.suffix.lower() == ".json":
        return _package(place.parent, place.name, partial(_from_folder, place.parent))
    _check_file(place, ZIP_MB)
    try:
        with zipfile.ZipFile(place) as archive:
            # Some of Windows' own zips have backslashes.
            members = {_parts(member.filename): member for member in archive.infolist()}
            found = _the_manifest(path, list(map(str, members)))
            read = partial(_from_zip, archive, members, found.parent)
            return _package(place / found.parent, found.name, read)
    except _UNZIPPABLE as error:
        raise TamaError(tr("{path} cannot be unzipped: {why}", path=path, why=error)) from None


def _the_manifest(path: str, names: list[str]) -> PurePosixPath:
    files = list(map(PurePosixPath, names))
    for wanted in _MANIFESTS:
        found = [file for file in files if file.name.lower() == wanted]
        if len(found) > 1:
            raise TamaError(tr("{path} holds several pets; unzip it and name one", path=path))
        if found:
            return found[0]
    raise TamaError(tr("{path} is not a Codex pet: it has no pet.json", path=path))


def _package(folder: Path, name: str, read: Reader) -> Package:
    manifest = _manifest(read(PurePosixPath(name), MANIFEST_MB), folder / name)
    sheet = _parts(manifest.spritesheet_path.strip() or "spritesheet.webp")
    if ".." in sheet.parts or PureWindowsPath(sheet).anchor:
        raise _outside(f"{folder / name}: spritesheetPath")
    title = folder.stem if folder.suffix.lower() == ".zip" else folder.name
    return Package(title, manifest, read(sheet, SHEET_MB), str(folder / sheet))


def _manifest(raw: bytes, path: Path) -> Manifest:
    try:
        table = json.loads(raw, object_hook=_without_nulls)
        return msgspec.convert(table, Manifest, strict=False)
    except msgspec.ValidationError as error:
        raise TamaError(f"{path}: {explain(table, Manifest, error)}") from None
    except (ValueError, RecursionError) as error:
        raise TamaError(tr("{path} is not valid JSON: {why}", path=path, why=error)) from None


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _parts(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _from_folder(folder: Path, name: PurePosixPath, limit_mb: int) -> bytes:
    path = folder / name
    if not os.path.lexists(path):
        raise TamaError(tr("{path} is missing", path=path))
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise _outside(str(path))
    _check_file(path, limit_mb)
    return path.read_bytes()


def _from_zip(
    archive: zipfile.ZipFile,
    members: dict[PurePosixPath, zipfile.ZipInfo],
    folder: PurePosixPath,
    name: PurePosixPath,
    limit_mb: int,
) -> bytes:
    path = f"{archive.filename}/{folder / name}"
    if not (member := members.get(folder / name)):
        raise TamaError(tr("{path} is missing", path=path))
    _check_size(path, member.file_size, limit_mb)
    # The other methods unpack all that they are given, whatever size the zip claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TamaError(tr("{path} is packed in an unusual way; unzip it first", path=path))
    with archive.open(member) as file:
        return file.read(limit_mb * MEGABYTE)


def _check_file(path: Path, limit_mb: int) -> None:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise TamaError(tr("{path} is not an ordinary file", path=path))
    _check_size(str(path), status.st_size, limit_mb)


def _check_size(path: str, size: int, limit_mb: int) -> None:
    if size > limit_mb * MEGABYTE:
        raise TamaError(tr("{path} is over the limit of {size} MB", path=path, size=limit_mb))


def _outside(what: str) -> TamaError:
    return TamaError(tr("{what} leads out of the pet's folder", what=what))
