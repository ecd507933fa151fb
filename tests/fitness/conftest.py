import json
import time
from types import SimpleNamespace

import pytest

from tama.app import training
from tama.app.ledger import Ledger
from tama.fitness.services import web
from tama.fitness.unpack import read_paths
from tests.fitness.mocks import KEY, serving


@pytest.fixture
def listed(tama):
    return lambda: json.loads(tama("fit", "list", "--json"))


@pytest.fixture
def saved(tmp_path):
    """Write a file and return its path."""

    def write(content, name="file"):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def read(saved):
    return lambda content: read_paths([saved(content)])


@pytest.fixture
def covered():
    def days():
        return Ledger().read(training.read_history).covered

    return days


@pytest.fixture
def mock(monkeypatch):
    with serving() as server:
        monkeypatch.setattr(web, "time", SimpleNamespace(sleep=server.pauses.append))
        monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)
        yield server


@pytest.fixture
def connect(tama, mock):
    def run(name, code=0, state="abababab", key=KEY):
        landed = f"https://localhost/tama?code=granted&state={state}"
        answers = key if name == "intervals" else f"id\n{key}\nhttps://localhost/tama\n{landed}\n"
        return tama("fit", "connect", name, "--url", mock.url, stdin=answers, code=code)

    return run


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    return move_to
