"""What a command leaves unimported still works when it is wanted."""

import subprocess
import sys
from pathlib import Path

from tama.root import ROOT


def in_a_new_python(code):
    start = "from tama.base.startup import hurry, putting_off; import sys\n"
    return subprocess.check_output([sys.executable, "-c", start + code], cwd=ROOT, text=True)


def test_a_module_that_was_put_off_is_imported_at_its_first_use():
    said = in_a_new_python(
        "with putting_off('fractions'):\n"
        "    from fractions import Fraction\n"
        "print('fractions' in sys.modules, Fraction(2, 4), Fraction.from_float(0.25))"
    )
    assert said == "False 1/2 1/4\n"


def test_one_that_is_used_at_once_is_imported_only_once():
    said = in_a_new_python(
        "with putting_off('fractions'):\n"
        "    from fractions import Fraction\n"
        "    half = Fraction(2, 4)\n"
        "import fractions\n"
        "print(isinstance(half, fractions.Fraction))"
    )
    assert said == "True\n"


def test_a_hurried_command_finds_the_usual_folders_and_explains_a_mistake(monkeypatch):
    monkeypatch.delenv("TAMA_HOME")
    config = Path(
        in_a_new_python(
            "hurry(); from tama.base.home import find_home; print(find_home().config)"
        ).strip()
    )
    assert config.is_relative_to(Path.home())
    config.mkdir(parents=True)
    (config / "rules.toml").write_text("[needs]\nwarn_huors = 3\n")
    command = [sys.executable, "-m", "tama", "status"]
    done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True, check=False)
    assert "warn_hours" in done.stderr
