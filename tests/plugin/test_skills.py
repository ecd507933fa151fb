"""The skills' own examples, followed step by step."""

import json
import re
import shlex
from pathlib import Path

import pytest


@pytest.fixture
def skill(plugin):
    return lambda name: (plugin / "skills" / name / "SKILL.md").read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("name", ["theme", "garmin"])
def test_a_skill_runs_only_when_asked(skill, name):
    assert "\ndisable-model-invocation: true\n" in skill(name).split("---")[1]


def test_the_theme_is_put_on_only_by_the_last_step(skill, pet, tama):
    new, *before_approval, use = (
        shlex.split(block.replace("NAME", "axolotl"))[1:] for block in blocks(skill("theme"), "sh")
    )
    path = Path(tama(*new).splitlines()[0].removeprefix("Wrote "))
    path.write_text(blocks(skill("theme"), "toml")[0])
    printed = "".join(tama(*words) for words in before_approval)
    assert "nibbling" in Path(printed.split("Wrote ")[1].strip()).read_text(encoding="utf-8")
    assert "axolotl" not in tama("config", "theme")
    tama(*use)
    assert "axolotl" in tama("config", "theme")


def test_garmin_activities_are_imported_once(skill, clock, pet, tama):
    (block,) = blocks(skill("garmin"), "sh")
    line, document = re.fullmatch(r"tama (.*) <<'JSON'\n(.*)JSON\n", block, re.DOTALL).groups()
    for _ in range(2):
        tama(*line.split(), stdin=document)
    listed = json.loads(tama("fit", "list", "--json"))
    assert [(each["sport"], round(each["minutes"])) for each in listed] == [
        ("run", 37),
        ("cycle", 60),
    ]
