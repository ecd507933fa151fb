"""The manual is true: its commands run, its links lead somewhere, and it leaves nothing out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tama import settings
from tama.cli.command import COMMANDS
from tama.root import ROOT

PAGES = [Path(ROOT, "README.md"), *sorted(Path(ROOT, "docs").glob("*.md"))]


def script_of(page):
    return "".join(
        re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [*filter(script_of, PAGES)], ids=lambda page: page.name)
def test_the_commands_on_a_page_run_in_an_empty_home(page):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-exc", script_of(page)],
        cwd=Path.home(),
        env=os.environ | {"PATH": path},
        input="",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_reference_has_every_command_setting_and_field(tama, status):
    tama("help")
    reference = Path(ROOT, "docs", "commands.md").read_text("utf-8")
    wanted = [f"`tama {name}" for name in COMMANDS]
    wanted += [f"`{key}`" for key in (*settings.MEANINGS, *status())]
    assert [name for name in wanted if name not in reference] == []
