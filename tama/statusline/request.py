"""What a status line is asked for, and the last answer if nothing has changed since.

Claude Code asks often. Importing `os` would cost more than all the rest of this file, so it calls
the built-in module underneath.
"""

import _thread
import marshal
import sys
import time

from tama.base import quick_json
from tama.base.repository import project_of
from tama.base.tags import tag

if sys.platform == "win32":
    import nt as system

    _ENVIRON = {name.upper(): value for name, value in system.environ.items()}
else:
    import posix as system

    _ENVIRON = system.environ

PROP = "\0"
"""In a line that was drawn ahead, stands for what the pet holds."""
PATIENCE = 0.4
"""Seconds to wait for a payload, when stdin is held open."""
PAYLOAD_LIMIT = 1 << 20
COMPACT_SOON = 45_000
"""Tokens. Claude Code compacts by itself with about 33,000 left, whatever its window."""
SMALLEST_WINDOW = 100_000
_LOOKS = ("COLUMNS", "TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LANG")


class Request:
    """A host's payload, whatever state it is in, and where tama keeps its files."""

    def __init__(self, raw: bytes, data: str, config: str, beside: bool = False) -> None:
        self.data, self.config, self.beside = _variable("TAMA_HOME") or data, config, beside
        self.at, payload = time.time(), _parsed(raw)
        session, cwd = _at(payload, "session_id"), _at(payload, "workspace", "current_dir")
        cwd = cwd or _at(payload, "cwd")
        self.session_id = session if isinstance(session, str) else ""
        self.session = self.session_id and tag(self.session_id)
        self.cwd, home = cwd if isinstance(cwd, str) else "", _variable("HOME")
        self.project, self.branch = project_of(self.cwd, home)
        if (began := _at(payload, "workspace", "project_dir")) and began != cwd and not self.branch:
            self.project = project_of(str(began), home)[0]
        # tama's own extensions name their host. Qwen Code's payload is Claude Code's and more.
        named = _at(payload, "host")
        self.host = "qwen" if _at(payload, "metrics") else "claude"
        self.host = str(named) if named in ("opencode", "pi") else self.host
        self.began = began if isinstance(began, str) else self.cwd
        """The folder whose settings Claude Code has read."""
        self.gauges = _gauges(payload)
        self.cache = f"{self.data}/tama.sessions/{self.session}.line"

    def key(self) -> tuple[str, int]:
        """A fingerprint of the request but for its context, and how far the pulse has got.

        There is no fingerprint while a hook is at work.
        """
        try:
            if _names(f"{self.data}/tama.busy"):
                return "", 0
            beats = system.stat(f"{self.data}/tama.pulse").st_size
        except OSError:
            return "", 0
        gauges = self.gauges | {"context": 0}
        shown = self.project, self.branch, gauges, self.beside, [*map(_variable, _LOOKS)]
        return tag(ascii(shown)), beats

    def last_answer(self) -> bytes | None:
        """The line that `answer` has drawn ahead for this case, if it has."""
        try:
            key, beats, until, lines, props, tool, calls = marshal.loads(_read(self.cache))
        except (EOFError, ValueError, TypeError):
            return None
        now_key, now_beats = self.key()
        # A line never holds for over a minute, unless the clock has been set back.
        if key != now_key or now_beats < beats or not 0 < until - time.time() <= 60:
            return None
        news = _text(_read(f"{self.data}/tama.pulse", beats))
        if news and ("." in news or not calls or not news.endswith(";")):
            return None
        for session, action, finished in map(str.split, news.split(";")[:-1]):
            calls -= int(finished)
            tool = action if session == self.session else tool
        line: bytes | None = lines.get(self.gauges.get("context")) if calls >= 0 else None
        return line and line.replace(PROP.encode(), props.get(tool, b""))


def read_payload() -> bytes:
    """What is piped in, without waiting long for an end that may never come."""
    chunks: list[bytes] = []
    finished = _thread.allocate_lock()

    def read() -> None:
        try:
            while sum(map(len, chunks)) < PAYLOAD_LIMIT and (chunk := system.read(0, 1 << 16)):
                chunks.append(chunk)
        except OSError:
            pass  # No stdin is no payload.
        finished.release()

    if not system.isatty(0):
        finished.acquire()
        _thread.start_new_thread(read, ())
        finished.acquire(timeout=PATIENCE)
    return b"".join(chunks)


def leave(line: bytes) -> None:
    """Print the line and end the process, without the time that Python takes to shut down."""
    try:
        while line:
            line = line[system.write(1, line) :]
    finally:
        system._exit(0)


def _gauges(payload: object) -> dict[str, int]:
    """In the keys of `Record.gauges`."""
    gauges = {}
    for key in ("context", "five_hour", "seven_day"):
        figures = _at(payload, *(("context_window",) if key == "context" else ("rate_limits", key)))
        used, resets = _at(figures, "used_percentage"), _at(figures, "resets_at")
        if not isinstance(used, int | float):
            continue
        if isinstance(resets, int | float) and resets < 1e11:
            if resets <= time.time():
                continue
            gauges[f"{key}_resets"] = int(resets)
        gauges[key] = 100 - round(max(0, min(100, used)))
    if gauges.get("context", 100) < 100 and _room(payload, gauges["context"]) < COMPACT_SOON:
        gauges["compact"] = 1
    return gauges


def _room(payload: object, left: int) -> float:
    """Tokens of context left. A smaller window of the user's choice shows only in the percent."""
    size = _at(payload, "context_window", "context_window_size")
    held = _at(payload, "context_window", "total_input_tokens")
    window = size if isinstance(size, int) and 0 < size < 10**9 else 10**9
    if isinstance(held, int) and (chosen := held * 100 // (100 - left)) >= SMALLEST_WINDOW:
        window = min(window, chosen)
    return window * left / 100


def _parsed(raw: bytes) -> object:
    try:
        return quick_json.loads(_text(raw))
    except ValueError:
        return None


def _at(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _variable(name: str) -> str:
    if sys.platform == "win32":
        return _ENVIRON.get(name, "")
    return _ENVIRON.get(name.encode(), b"").decode(errors="surrogateescape")


def _names(folder: str) -> list[str]:
    try:
        return system.listdir(folder)
    except FileNotFoundError:
        return []


def _read(path: str, start: int = 0) -> bytes:
    try:
        with open(path, "rb", 0) as file:
            file.seek(start)
            return file.read(1 << 16)
    except (OSError, ValueError):
        return b""


def _text(raw: bytes) -> str:
    return raw.decode(errors="replace")
