"""Hooks as entries in a host's JSON settings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tama.base.errors import TamaError
from tama.hosts.host import Host
from tama.install import launch
from tama.install.document import Document, Path
from tama.install.target import Target
from tama.text.words import tr


def read_settings(path: str, text: str, *, comments: bool = False) -> Document:
    try:
        text.encode()
        document = Document(text, comments=comments)
    except UnicodeError:
        raise TamaError(tr("{path} is not UTF-8 text; save it as UTF-8", path=path)) from None
    except (ValueError, RecursionError) as error:
        problem = tr("{path} is not valid JSON, so it was left alone: {why}", path=path, why=error)
        raise TamaError(problem) from None
    if not isinstance(document.value, dict):
        raise TamaError(tr("{path} is not a JSON object, so it was left alone", path=path))
    return document


def misshapen(path: str, key: str) -> TamaError:
    return TamaError(
        tr("{path} was left alone: '{key}' is not what its host expects", path=path, key=key)
    )


class Dialect(NamedTuple):
    """How a host's settings differ from a plain list of entries for each event."""

    grouped: bool = False  # Each entry stands in the `hooks` of a group.
    versioned: bool = False  # The file must say `"version": 1`.
    both_shells: bool = False  # An entry has `bash` and `powershell` in place of `command`.
    own_file: bool = False  # The file is tama's, and goes when it is empty.


class SettingsFile(Target):
    """`hooks` maps each event to a list of entries, or of groups that each have their `hooks`."""

    newest_events: tuple[str, ...] = ()
    """Those that only a recent client knows."""

    def __init__(
        self, path: str, name: str, host: Host, layout: Dialect, command: list[str], guard: str
    ) -> None:
        super().__init__(path)
        self.name, self.host, self.layout = name, host, layout
        self.shell = host.windows if launch.on_windows() else "sh"
        shells = {"command": self.shell}
        if layout.both_shells:
            shells = {"bash": "sh", "powershell": "powershell"}
        self.key = next(key for key, shell in shells.items() if shell == self.shell)
        self.lines = {
            key: guard + launch.quiet(shell, command, host.answer) for key, shell in shells.items()
        }

    def add(self, text: str) -> str:
        document = self._read(text)
        if self.layout.versioned and "version" not in document.value:
            document.put(("version",), 1)
        # The first entry on each event stays, with whatever else the user has set in it.
        firsts = {path[1]: path for path in reversed(self._ours(document))}
        events = self.known_events()
        kept = [path for event, path in firsts.items() if event in events]
        for path in kept:
            for key, value in (self._timeout(path[1]) | document.get(path) | self.lines).items():
                document.put((*path, key), value)
        self._delete(document, [path for path in self._ours(document) if path not in kept])
        for event in events:
            if event not in firsts:
                entry = self.host.entry | self.lines | self._timeout(event)
                end = len(document.get(("hooks", event)) or [])
                item = {"hooks": [entry]} if self.layout.grouped else entry
                document.put(("hooks", event, end), item)
        return document.text

    def known_events(self) -> tuple[str, ...]:
        return self.host.events

    def remove(self, text: str) -> str:
        document = self._read(text)
        if not (ours := self._ours(document)):
            return text
        self._delete(document, ours)
        only_ours = self.layout.own_file and document.value == {"version": 1}
        return "" if only_ours else document.text

    def probes(self, text: str) -> list[list[str]]:
        document = self._read(text)
        lines = dict.fromkeys(document.get((*path, self.key)) for path in self._ours(document))
        return [launch.runner(self.shell, line) for line in lines]

    def has_each_event_once(self, text: str) -> bool:
        """An older tama's entries need not cover the events that have been added since."""
        document = self._read(text)
        ours = self._ours(document)
        events = [str(path[1]) for path in ours]
        is_current = any(document.get((*path, self.key)) == self.lines[self.key] for path in ours)
        differing = set(self.host.events).symmetric_difference(events) - set(self.newest_events)
        return len(events) == len(set(events)) and not (is_current and differing)

    def _timeout(self, event: str | int) -> dict[str, int]:
        return {"timeout": self.host.timeouts[event]} if event in self.host.timeouts else {}

    def _read(self, text: str) -> Document:
        document = read_settings(self.path, text, comments=self.host.comments)
        hooks = document.get(("hooks",))
        if not isinstance(hooks, dict | None):
            raise misshapen(self.path, "hooks")
        for event in self.host.events:
            if not isinstance((hooks or {}).get(event), list | None):
                raise misshapen(self.path, f"hooks.{event}")
        return document

    def _ours(self, document: Document) -> list[Path]:
        return [
            path
            for event, entries in (document.get(("hooks",)) or {}).items()
            for path, entry in _entries(("hooks", event), entries)
            if launch.is_ours(entry.get(self.key), self.name)
        ]

    def _delete(self, document: Document, paths: list[Path]) -> None:
        """Each entry goes, and with it whatever held nothing else."""
        for path in reversed(paths):
            while len(path) > 1 and len(document.get(path[:-1])) == 1:
                path = path[:3] if len(path) == 5 else path[:-1]
            document.delete(path)


def _entries(path: Path, items: object) -> Iterator[tuple[Path, dict[str, Any]]]:
    for at, item in enumerate(items if isinstance(items, list) else []):
        if isinstance(item, dict):
            yield (*path, at), item
            yield from _entries((*path, at, "hooks"), item.get("hooks"))
