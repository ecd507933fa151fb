"""`make run` and `make test` on a machine whose Python will not do."""

import sys

import pytest

from scripts import start

TOO_OLD = "#!/bin/sh\nexit 1\n"


@pytest.fixture
def commands(user, save, monkeypatch):
    """What would be run, where `.venv` and `python3` are too old."""
    ran = []
    monkeypatch.setenv("PATH", str(user / "bin"))
    monkeypatch.setattr(start, "PYTHON", str(save(".venv/bin/python", TOO_OLD, 0o755)))
    monkeypatch.setattr(start, "VENV", user / ".venv")
    monkeypatch.setattr(start, "run", lambda *command: ran.append(" ".join(command)))
    monkeypatch.setattr(sys, "executable", str(save("bin/python3", TOO_OLD, 0o755)))
    return ran


@pytest.mark.parametrize(
    ("program", "making"), [("python3.12", "python3.12 -m venv --clear"), ("uv", "uv venv")]
)
def test_a_bad_venv_is_made_again_with_what_is_at_hand(commands, save, program, making):
    save(f"bin/{program}", "#!/bin/sh\n", 0o755)
    start.make_venv()
    assert commands[0].startswith(making)


def test_with_no_suitable_python_it_says_how_to_get_one(commands):
    with pytest.raises(SystemExit, match="brew install python"):
        start.main(["run"])
    assert commands == []
