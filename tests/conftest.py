import os
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tama.home import Home
from tama.text.words import speak

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "TMPDIR", "PYTEST_CURRENT_TEST")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test lives in an empty home folder, in UTC and in English."""
    for name in set(os.environ) - set(KEPT_VARIABLES):
        monkeypatch.delenv(name)
    user, folder = tmp_path / "user", str(tmp_path / "tama")
    user.mkdir()
    variables = {"HOME": user, "USERPROFILE": user, "TAMA_HOME": folder, "USER": "keeper"}
    for name, value in (variables | {"TZ": "UTC", "LANG": "C.UTF-8"}).items():
        monkeypatch.setenv(name, str(value))
    time.tzset()
    speak({})
    return Home(folder, folder)


@pytest.fixture
def samples():
    """Real inputs from other people, which stay outside the project. Skips without them."""
    folder = Path(os.path.abspath(__file__)).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no folder of real samples beside the checkout")
    return folder


@pytest.fixture
def tama(capsys):
    """Run a command in this process and return what it printed. `code` is the expected exit."""
    from tama.cli.main import run

    def call(*words, code=0):
        result = run([str(word) for word in words])
        out, err = capsys.readouterr()
        assert result == code, out + err
        return err if code else out

    return call
