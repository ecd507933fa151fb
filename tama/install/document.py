"""Editing JSON in place, so that the user's layout, comments and line ends stay as they are."""

import json
import re
from typing import Any, NamedTuple

Path = tuple[str | int, ...]
_STRING_OR_COMMENT = r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/'
_BOM = "\ufeff"


class _Member(NamedTuple):
    key: str | int
    start: int
    value_start: int
    end: int


class Document:
    """A JSON text. `value` is what it says. Raises ValueError when it is not valid."""

    def __init__(self, text: str, *, comments: bool = False) -> None:
        self._comments = comments
        self._newline = "\r\n" if "\r\n" in text else "\n"
        indented = re.search(r'^[ \t]+(?=")', text, re.MULTILINE)
        self._indent = indented[0] if indented else "  "
        self._load(text)

    def get(self, path: Path) -> Any:
        """None when an object on the way lacks the key."""
        value = self.value
        for key in path:
            value = value.get(key) if isinstance(value, dict) else value and value[key]
        return value

    def put(self, path: Path, value: object) -> None:
        """Set a member of an object or a list, or add it at the end. Parents are made."""
        if self.get(path[:-1]) is None:
            self.put(path[:-1], [value] if isinstance(path[-1], int) else {path[-1]: value})
            return
        members, opening, closing = self._members(path[:-1])
        if member := _named(members, path[-1]):
            if self.get(path) != value:
                written = self._dump(value, self._margin(member.start))
                self._splice((member.value_start, member.end, written))
            return
        outer = self._margin(opening)
        stacked = members and "\n" in self.text[opening : members[-1].start]
        margin = self._margin(members[-1].start) if stacked else outer + self._indent
        name = "" if isinstance(path[-1], int) else f"{json.dumps(path[-1])}: "
        entry = f"{self._newline}{margin}{name}{self._dump(value, margin)}"
        at = len(self.text[:closing].rstrip())  # After any comment on the last member.
        if members:
            self._splice((members[-1].end, members[-1].end, ","), (at, at, entry))
        else:
            self._splice((at, closing, entry + self._newline + outer))

    def delete(self, path: Path) -> None:
        members, opening, closing = self._members(path[:-1])
        if not (member := _named(members, path[-1])):
            return
        start = len(self.text[: member.start].rstrip())
        if member is not members[-1]:
            comma = self._bare.index(",", member.end)
            self._splice((start, member.end, ""), (comma, comma + 1, ""))
        elif len(members) > 1:
            comma = self._bare.rindex(",", 0, member.start)
            self._splice((comma, comma + 1, ""), (start, member.end, ""))
        else:
            nothing_else = start == opening + 1 and not self.text[member.end : closing].strip()
            self._splice((start, closing if nothing_else else member.end, ""))

    def _load(self, text: str) -> None:
        # `_bare` is the text with what is not JSON blanked out, so positions are the same in both.
        bare = " " + text[1:] if text.startswith(_BOM) else text
        if self._comments:
            bare = re.sub(_STRING_OR_COMMENT, _blank_comment, bare, flags=re.DOTALL)
        if not bare.strip():
            gap = self._newline if text.strip(_BOM).strip() else ""
            self._load(f"{text}{gap}{{}}{self._newline}")
            return
        self.text, self._bare, self.value = text, bare, json.loads(bare)

    def _splice(self, *edits: tuple[int, int, str]) -> None:
        text = self.text
        for start, end, replacement in reversed(edits):
            text = text[:start] + replacement + text[end:]
        self._load(text)

    def _members(self, path: Path) -> tuple[list[_Member], int, int]:
        """What is in an object or a list, and where its two brackets are."""
        opening = self._skip(0)
        if path and (parent := _named(self._members(path[:-1])[0], path[-1])):
            opening = parent.value_start
        read = json.JSONDecoder().raw_decode
        members: list[_Member] = []
        at = self._skip(opening + 1)
        while self._bare[at] not in "]}":
            key, after = read(self._bare, at) if self._bare[opening] == "{" else (len(members), at)
            value_start = self._skip(after)
            members.append(_Member(key, at, value_start, read(self._bare, value_start)[1]))
            at = self._skip(members[-1].end)
        return members, opening, at

    def _skip(self, at: int) -> int:
        while self._bare[at] in " \t\r\n,:":
            at += 1
        return at

    def _margin(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _dump(self, value: object, margin: str) -> str:
        text = json.dumps(value, indent=self._indent, ensure_ascii=False)
        return text.replace("\n", self._newline + margin)


def _named(members: list[_Member], key: str | int) -> _Member | None:
    """Of two members with one name, the last is the one that counts."""
    return next((member for member in reversed(members) if member.key == key), None)


def _blank_comment(match: re.Match[str]) -> str:
    return match[0] if match[0][0] == '"' else re.sub(r"[^\n]", " ", match[0])
