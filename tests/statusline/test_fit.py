"""The status line fits the room that Claude Code leaves it, on the terminal that shows it."""

import json

import pytest

from tama.statusline.answer import answer
from tama.statusline.request import Request
from tama.text.spans import cells


@pytest.fixture
def lines(desk, tmp_path, monkeypatch):
    def ask():
        payload = {"session_id": "one", "workspace": {"project_dir": str(tmp_path / "shop")}}
        request = Request(json.dumps(payload).encode(), desk.home.data, desk.home.config)
        return answer(request).decode().replace("\x1b[0m", "").splitlines()

    for name, value in {"COLUMNS": "100", "NO_COLOR": "1", "CLAUDE_CONFIG_DIR": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    desk.ledger.configure("statusline", "band")
    return ask


def pad(path, padding, start=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(start + json.dumps({"statusLine": {"padding": padding}}), "utf-8")


def test_padding_is_kept_free_on_both_sides_and_the_nearest_settings_count(lines, tmp_path):
    unpadded = max(map(cells, lines()))

    pad(tmp_path / "settings.json", 4, start="\ufeff")
    assert max(map(cells, lines())) == unpadded - 8

    pad(tmp_path / "shop/.claude/settings.local.json", 1)
    assert max(map(cells, lines())) == unpadded - 2

    pad(tmp_path / "shop/.claude/settings.local.json", "wide")
    assert max(map(cells, lines())) == unpadded - 8


@pytest.mark.parametrize("form", ["line", "band"])
def test_the_linux_console_gets_neither_braille_nor_emoji(lines, desk, monkeypatch, form):
    desk.ledger.configure("statusline", form)
    assert not "".join(lines()).isascii()

    monkeypatch.setenv("TERM", "linux")

    assert "".join(lines()).isascii()
