"""Chinese reads as Chinese, and gives way to English where it cannot be shown."""

import subprocess
import sys

import pytest

from tama.text.spans import cells, wrap
from tama.text.words import run_on


@pytest.fixture(autouse=True)
def chinese_pet(tama, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "欢迎Pixel" in tama("new", "--name", "Pixel")
    for _ in range(5):
        tama("pat")


def test_ascii_symbols_leave_the_chinese_words(tama):
    tama("config", "glyphs", "ascii")
    card = tama("card")

    assert "Pixel孵出来了。" in card
    assert all(char.isascii() or cells(char) == 2 for char in card)
    assert len(set(map(cells, card.splitlines()))) == 1


def test_on_the_linux_console_it_speaks_english_without_braille_or_emoji(tama, monkeypatch):
    assert "Pixel孵出来了。" in tama("log")
    monkeypatch.setenv("TERM", "linux")
    assert (tama("status") + tama("card") + tama("band", "on", "--once")).isascii()
    log = tama("log")
    assert "Pixel hatched." in log
    assert "??" not in log + tama("card") + tama("band", "--once") + tama("statusline", stdin="")


def test_an_output_that_is_not_utf8_gets_english(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    done = subprocess.run([sys.executable, "-m", "tama", "status"], capture_output=True, check=True)
    assert b"food " in done.stdout
    assert b"??" not in done.stdout


@pytest.mark.parametrize(
    ("text", "columns", "lines"),
    [
        ("爬出了一只bug。", 12, ["爬出了一只", "bug。"]),
        ("用 tama 看看这1000天", 16, ["用 tama 看看这", "1000天"]),
        ("它说“好！”", 8, ["它说", "“好！”"]),
        ("一二三（四）", 8, ["一二三", "（四）"]),
    ],
)
def test_a_line_breaks_between_characters_but_not_in_a_word_or_at_its_punctuation(
    text, columns, lines
):
    assert wrap(text, columns) == lines


def test_only_a_narrow_stop_is_followed_by_a_space():
    assert run_on("猜中了。", "", "再来！", "Yes.", "No.") == "猜中了。再来！Yes. No."
