"""Live a first minute on Windows' own Python, under Wine: `python -m scripts.windows FOLDER`.

It needs `wine` and `micromamba`, and keeps what it downloads in the folder. It checks behaviour,
and not looks, which Wine's console garbles. Wine has no PowerShell, so hooks are started directly.
"""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tama.install.calls import words_in
from tama.root import ROOT

PYTHON = "3.12"
HOME = "C:/José/tama"
EDIT = b'{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "Edit"}'
# Wine 8 crashes in `_wmi`, which `platform` asks for the name of the system.
TAMA = "import sys; sys.modules['_wmi'] = None; from tama.__main__ import main; main()"
# It also lacks the call behind `os.getppid`.
HOOK = (
    "import os, runpy, sys; os.getppid = os.getpid; sys.argv.pop(0);"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
APPEND = """
import sys
from tama.base.files import append
for number in range(300):
    append(sys.argv[1], b"%b %d\\n" % (sys.argv[2].encode(), number))
"""
ESCAPES = """
import ctypes, msvcrt
from tama.cli import console
def is_on():
    screen, mode = ctypes.c_void_p(msvcrt.get_osfhandle(1)), ctypes.c_ulong()
    return ctypes.windll.kernel32.GetConsoleMode(screen, ctypes.byref(mode)) and mode.value & 4
before = is_on()
console.palette()
raise SystemExit(0 if is_on() and not before else 1)
"""


class Windows:
    def __init__(self, folder: Path) -> None:
        self.folder, self.python = folder, folder / "python"
        self.drive = folder / "wine" / "drive_c"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "TAMA_HOME": HOME,
            "CLAUDE_CONFIG_DIR": "C:/José/.claude",
        }

    def set_up(self) -> None:
        if not self.python.exists():
            create = ["micromamba", "create", "-qy", "-p", str(self.python), "-c", "conda-forge"]
            wanted = ["--platform", "win-64", f"python={PYTHON}"]
            subprocess.run(
                create + wanted, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True
            )
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        shutil.rmtree(wheels := self.folder / "wheels", ignore_errors=True)
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT], check=True)
        target = ["--target", str(self.python / "Lib/site-packages"), "--only-binary", ":all:"]
        system = ["--platform", "win_amd64", "--python-version", PYTHON]
        # pip goes by this machine's markers, so what only Windows needs is named too.
        packages = [*map(str, wheels.glob("*.whl")), "jinxed", "ansicon"]
        subprocess.run([*pip, "install", "--upgrade", *target, *system, *packages], check=True)
        shutil.rmtree(self.drive / "José", ignore_errors=True)

    def run(self, *words: str, stdin: bytes = b"") -> bytes:
        done = subprocess.run(
            ["wine", *words], input=stdin, env=self.variables, cwd=self.folder, capture_output=True
        )
        if done.returncode:
            sys.exit(f"{words[-3:]} exited with {done.returncode}: {done.stdout + done.stderr!r}")
        return done.stdout

    def script(self, code: str, *words: str) -> bytes:
        return self.run(str(self.python / "python.exe"), "-c", code, *words)

    def in_console(self, code: str) -> int:
        """The exit status. Wine gives a program a console when it is started in a terminal."""
        ours, tty = os.openpty()
        command = ["wine", str(self.python / "python.exe"), "-c", code]
        with open(ours, "rb"), open(tty, "rb"):
            return subprocess.call(command, stdin=tty, stdout=tty, stderr=tty, env=self.variables)

    def tama(self, *words: str) -> bytes:
        return self.script(TAMA, *words)


def check(what: str, found: object, expected: object) -> bool:
    print(f"ok      {what}" if found == expected else f"FAILED  {what}: {found!r}")
    return found == expected


def live(windows: Windows) -> list[bool]:
    windows.tama("name", "Pixel")
    plugins_hook = json.loads(windows.tama("pane", "--hello"))["hook"]
    windows.tama("install", "claude", "--yes")
    path = windows.drive / "José/.claude/settings.json"
    settings = json.loads(path.read_bytes())
    hook = words_in(settings["hooks"]["PostToolUse"][0]["hooks"][0]["command"])
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda _: windows.run(*hook[:3], "-c", HOOK, *hook[3:], stdin=EDIT), range(8))
        )
        list(pool.map(lambda name: windows.script(APPEND, "C:/José/lines", name), "abcd"))
    line = windows.run(*words_in(settings["statusLine"]["command"]), stdin=EDIT)
    edits = json.loads(windows.tama("status", "--json"))["work"]["edits"]
    broken = (windows.drive / "José/tama/tama.hosts/broken").read_text()
    appended = (windows.drive / "José/lines").read_bytes().splitlines()
    windows.tama("uninstall")
    return [
        check("the plugin is told where home is in UTF-8", HOME in plugins_hook, True),
        check("hooks that run at once all count", edits, 8),
        check("the status line shows the pet", b"Pixel" in line, True),
        check("the connection is seen to be whole", broken, ""),
        check("appends from four processes all stay", len(set(appended)), 1200),
        check("the console is asked to take escapes", windows.in_console(ESCAPES), 0),
        check("uninstalling leaves no settings behind", path.exists(), False),
    ]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    windows = Windows(Path(sys.argv[1]).resolve())
    windows.set_up()
    sys.exit(not all(live(windows)))


if __name__ == "__main__":
    main()
