"""The JavaScript: under node against the real program, and under Claude Code's own checks."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tama.plugin.drawing import _NARROW, drawn
from tama.text.ansi import Palette
from tama.text.spans import Span

HERE = Path(__file__).parent
NODE, CLAUDE = shutil.which("node"), shutil.which("claude")
SCENARIOS = re.findall(r"async '(.*)'\(claude\)", (HERE / "scenarios.mjs").read_text("utf-8"))

OFFLINE = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

needs_node = pytest.mark.skipif(not NODE or os.name == "nt", reason="needs node and sh")
needs_claude = pytest.mark.skipif(not CLAUDE, reason="needs Claude Code")


@pytest.fixture
def copy(plugin, tmp_path):
    return Path(shutil.copytree(plugin, tmp_path / "plugin"))


def script(folder, line):
    folder.mkdir()
    path = folder / "tama"
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)
    return path


def succeeds(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@needs_node
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario, pet, copy, tmp_path, tama):
    """Another project's tama comes first on PATH, and so does one in the open folder."""
    real = script(tmp_path / "our bin", f'exec {shlex.quote(sys.executable)} -m tama "$@"')
    foreign = script(tmp_path / "their bin", "echo 'usage: tama TASK'")
    script(tmp_path / "project", ": > was-run")
    folders = [".", foreign.parent, *[real.parent] * (not scenario.startswith("missing"))]
    if scenario.startswith("installed"):
        tama("install", "claude", "--yes")
        for name in "cat", "rm":
            (foreign.parent / name).symlink_to(shutil.which(name))
    (copy / "package.json").write_text('{"type": "module"}')
    variables = {"PATH": os.pathsep.join(map(str, folders)), "REAL_TAMA": str(real)}
    command = NODE, HERE / "scenarios.mjs", copy, scenario
    # The program holds this test's pipes, so one that outlived node would time it out.
    succeeds(*command, cwd=tmp_path / "project", env=os.environ | variables)
    assert not (tmp_path / "project" / "was-run").exists()


@needs_claude
def test_claude_code_finds_marketplace_and_plugin_valid(plugin):
    for folder in plugin, plugin.parents[1]:
        succeeds(CLAUDE, "plugin", "validate", "--strict", folder, env=os.environ | OFFLINE)


@needs_claude
def test_every_surface_accepts_its_drawing(claude, tama, copy):
    tama("theme", "use", "grove")
    claude.open("egg", 1, 1)
    everything = [Span(chr(code)) for code in range(0xA1, 0x2900)]
    grids = [span for span in everything if _NARROW.fullmatch(span.text)]
    rows = [grids[start : start + 80] for start in range(0, len(grids), 80)]
    news = claude.shown | {"device": drawn(rows, 80, Palette())}
    (copy / "news.js").write_bytes(b"export default " + msgspec.json.encode(news))
    shutil.copy(HERE / "surfaces.test.ts", copy)
    succeeds(CLAUDE, "plugin", "test", copy, env=os.environ | OFFLINE)
