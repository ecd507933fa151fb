import io
import json
import os
import time
from pathlib import Path

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from tama.base.home import Home
from tama.text.words import keep_to_ascii, speak

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.desk", "tests.machine"]

KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "TMPDIR", "PYTEST_CURRENT_TEST")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test lives in an empty home folder, in UTC and in English."""
    for name in set(os.environ) - set(KEPT_VARIABLES):
        monkeypatch.delenv(name)
    user, folder = tmp_path / "user", str(tmp_path / "tama")
    user.mkdir()
    variables = {"HOME": user, "USERPROFILE": user, "TAMA_HOME": folder, "TAMA_SEED": "keeper"}
    for name, value in (variables | {"TZ": "UTC", "LANG": "C.UTF-8"}).items():
        monkeypatch.setenv(name, str(value))
    time.tzset()
    speak({})
    keep_to_ascii(False)
    return Home(folder, folder)


@pytest.fixture
def samples():
    """Real inputs from other people, which stay outside the project. Skips without them."""
    folder = Path(os.path.abspath(__file__)).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no folder of real samples beside the checkout")
    return folder


@pytest.fixture
def tama(capsys, monkeypatch):
    """Run a command in this process and return what it printed. `code` is the expected exit."""
    from tama.cli.main import run

    def call(*words, code=0, stdin=None):
        if stdin is not None:
            raw = stdin.encode() if isinstance(stdin, str) else stdin
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        result = run([str(word) for word in words])
        out, call.stderr = capsys.readouterr()
        assert result == code, out + call.stderr
        return call.stderr if code else out

    return call


@pytest.fixture
def status(tama):
    return lambda: json.loads(tama("status", "--json"))


@pytest.fixture
def clock():
    """Time stands still on Monday 2027-01-04 at 09:00 UTC, until `clock.shift(seconds)`."""
    with time_machine.travel(1_799_053_200.0, tick=False) as traveller:
        yield traveller
