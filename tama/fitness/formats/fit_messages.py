"""Stepping through the messages of a FIT file, and decoding only what is asked for."""

from collections.abc import Iterator, Set
from typing import Literal

from msgspec import Struct

_COMPRESSED_TIME, _DEFINITION, _DEVELOPER_FIELDS = 0x80, 0x40, 0x20
_LONGEST_RUN = 128


class _Definition(Struct):
    """How the data messages of one slot are laid out."""

    kind: int
    order: Literal["little", "big"]
    fields: bytes
    """Three bytes a field: its number, its size and its type."""
    stride: int
    """The size of a message with its header."""


class Messages(Struct):
    """A run of messages of one kind, so that a field of them all can be sliced out at once."""

    kind: int
    count: int
    data: bytes
    definition: _Definition

    def value(self, field: int, size: int, index: int = 0) -> int | None:
        """A field of one of them. All one-bits mean that it is missing."""
        offset, declared = self._find(field)
        at, size = index * self.definition.stride + offset, min(size, declared)
        value = int.from_bytes(self.data[at : at + size], self.definition.order)
        return value if value < (1 << 8 * size) - 1 else None

    def column(self, field: int) -> bytes:
        """A field of one byte, from all of them."""
        offset, size = self._find(field)
        return self.data[offset :: self.definition.stride] if size else b""

    def _find(self, field: int) -> tuple[int, int]:
        """Its offset and its size, which is 0 if they do not have it."""
        fields = self.definition.fields
        index = 3 * fields[::3].find(field)
        return (1 + sum(fields[1:index:3]), fields[index + 1]) if index >= 0 else (0, 0)


def walk(data: bytes, at: int, end: int, kinds: Set[int]) -> Iterator[Messages]:
    """The messages of these kinds. A LookupError means that the file is cut or damaged there."""
    definitions: dict[int, _Definition] = {}
    strides = [0] * 256
    while at < end:
        while stride := strides[data[at]]:
            at += stride
            if at >= end:
                return
        header = data[at]
        if header & (_COMPRESSED_TIME | _DEFINITION) == _DEFINITION:
            slot = header & 0x0F
            definitions[slot], at = _define(data, at)
            strides[slot] = 0 if definitions[slot].kind in kinds else definitions[slot].stride
            continue
        definition = definitions[header >> 5 & 3 if header & _COMPRESSED_TIME else header & 0x0F]
        stride = definition.stride
        whole = max(at, min(end, len(data) - stride + 1, at + stride * _LONGEST_RUN))
        headers = data[at:whole:stride]
        if not (count := len(headers) - len(headers.lstrip(headers[:1]))):
            raise IndexError(at)
        if definition.kind in kinds:
            yield Messages(definition.kind, count, data[at : at + count * stride], definition)
        at += count * stride


def _define(data: bytes, at: int) -> tuple[_Definition, int]:
    order: Literal["little", "big"] = "big" if data[at + 2] else "little"
    end = at + 6 + 3 * data[at + 5]
    fields = data[at + 6 : end]
    stride = 1 + sum(fields[1::3])
    if data[at] & _DEVELOPER_FIELDS:
        extra, end = end + 1, end + 1 + 3 * data[end]
        stride += sum(data[extra + 1 : end : 3])
    return _Definition(int.from_bytes(data[at + 3 : at + 5], order), order, fields, stride), end
