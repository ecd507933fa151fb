"""Set up `.venv` if need be, then run tama or its tests: `python scripts/start.py run|test`.

`setup-run` and `setup-dev` only set up, for the Makefile.
Any Python 3 can start this, macOS's 3.9 too. It finds a newer one, or has uv fetch it.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
PROGRAMS = {"run": "tama", "test": "pytest", "setup-run": "", "setup-dev": ""}
NEW_ENOUGH = "import sys; assert sys.version_info >= (3, 11)"
NO_PYTHON = """\
tama needs Python 3.11 or newer with its venv module, and none was found. Get one, and try again:
  macOS           brew install python
  Debian, Ubuntu  sudo apt install python3-venv  (on Ubuntu 22.04: python3.11-venv)
  Windows         winget install Python.Python.3.13
  anywhere        install uv (https://docs.astral.sh/uv/), which fetches a Python by itself"""


def main(words: list[str]) -> int:
    if not words or words[0] not in PROGRAMS:
        sys.exit(f"usage: {sys.argv[0]} run|test [ARGUMENT ...]")
    if not works([PYTHON], f"{NEW_ENOUGH}; import pip"):
        make_venv()
    install("run" if words[0].endswith("run") else "dev")
    if not (program := PROGRAMS[words[0]]):
        return 0
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the program's to answer.
    return subprocess.call([str(BIN / program), *words[1:]], cwd=ROOT)


def works(python: list[str], code: str) -> bool:
    try:
        done = subprocess.run([*python, "-c", code], capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode == 0


def candidates() -> Iterator[list[str]]:
    if chosen := os.environ.get("PYTHON"):
        yield [chosen]
    yield [sys.executable]
    for name in ("python3", *(f"python3.{minor}" for minor in range(20, 10, -1)), "python"):
        yield [name]
    yield ["py", "-3"]


def make_venv() -> None:
    """In place of one that is too old, half made, or whose Python has gone."""
    for python in candidates():
        if works(python, f"{NEW_ENOUGH}; import ensurepip"):
            return run(*python, "-m", "venv", "--clear", str(VENV))
    if not shutil.which("uv"):
        sys.exit(NO_PYTHON)
    shutil.rmtree(VENV, ignore_errors=True)
    return run("uv", "venv", "--quiet", "--seed", "--python", ">=3.11", str(VENV))


def install(kind: str) -> None:
    done = VENV / f".{kind}"
    if done.exists() and done.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    print("Setting up .venv ...", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(*pip, "--editable", ".[dev]" if kind == "dev" else ".")
    done.touch()
    (VENV / ".run").touch()


def run(*command: str) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
