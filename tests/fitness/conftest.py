import json
import time

import pytest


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
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    return move_to
