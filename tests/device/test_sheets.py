"""Help, stats, the menu and set-up."""

import json
import time
from pathlib import Path

import pytest

from tama.app import intake


@pytest.mark.parametrize("key", ["?", "i", "o", "a"])
def test_escape_closes_a_sheet_and_then_leaves(toy, key):
    toy.press(key)
    assert "esc close" in toy.text

    toy.press("escape")
    assert "esc close" not in toy.text
    assert not toy.runner.finished

    toy.press("escape")
    assert toy.runner.finished


@pytest.mark.parametrize("key", ["?", "i", "o", "a", "p"])
def test_q_leaves_from_anywhere(toy, key):
    toy.press(key, "q")

    assert toy.runner.finished


def test_help_scrolls_to_its_end_in_a_small_window(toy):
    toy.resize(40, 12)
    toy.press("?")
    assert "feed it a meal" in toy.text
    assert "quit" not in toy.text

    toy.press(*["down"] * 30)

    assert toy.reads("quit coding agent works.")


def titles_of_the_stats(toy):
    titles = []
    for _ in range(20):
        toy.press("i")
        titles.append(toy.text.partition("╭─ ")[2].partition(" ─")[0])
    return list(dict.fromkeys(titles))


def test_i_pages_through_the_stats_and_fitness_joins_them_with_a_workout(toy, tama):
    usual = ["Care", "Character", "Work", "Growing up", "Screen time", "Log"]
    assert titles_of_the_stats(toy) == usual
    toy.press("escape")
    assert "vitality" not in toy.text

    tama("fit", "log", "40", "--sport", "run")
    toy.wait()

    assert toy.view.scene.monitor
    assert toy.reads("vitality run 40m")
    assert titles_of_the_stats(toy) == [*usual[:4], "Fitness", *usual[4:]]


def test_an_open_stats_page_follows_the_work(toy):
    toy.press("i", "i", "i")
    before = toy.text

    toy.elsewhere("call", marks=["commit"])

    assert "╭─ Work" in toy.text
    assert toy.text != before


@pytest.mark.parametrize(
    ("key", "setting", "value"),
    [("m", "mode", "classic"), ("n", "nag", "persistent"), ("c", "shell", "mint")],
)
def test_the_menu_changes_settings_for_good(toy, key, setting, value):
    toy.press("o", key)
    assert value in toy.text

    toy.open()

    assert getattr(toy.view.settings, setting) == value


def test_vacation_starts_with_enter_and_ends_with_a_click(toy):
    toy.press("o", "enter", "escape")
    assert toy.status.state == "vacation"

    toy.click("On vacation")
    toy.click("v Vacation")

    assert toy.status.state != "vacation"


def test_a_snooze_shows_its_minutes_until_it_is_lifted(toy):
    toy.press("o", "z", "1")
    toy.wait(minutes=10)
    assert toy.reads("snoozed 20m")
    toy.resize(60, 20)
    assert "snoozed 20m" in toy.lines[0]

    toy.press("o", "z", "0")

    assert toy.status.screen.snoozed_until is None


def test_a_snooze_for_the_rest_of_today_ends_at_midnight(toy):
    toy.press("o", "z", "4")

    assert toy.status.screen.snoozed_until.startswith("2027-01-05T00:00")


def test_going_outside_repays_the_debt_that_the_panel_shows(toy):
    for _ in range(12):
        toy.wait(minutes=10)
        toy.elsewhere("prompt")
    debt = toy.status.screen.debt
    assert toy.reads(f"screen 2h debt {int(debt)}")

    toy.press("o", "w", "2")

    assert toy.status.screen.debt == pytest.approx(debt - 20)


def test_a_slip_of_the_finger_in_the_menu_does_not_scold(toy):
    toy.press("o", "d")

    assert toy.status.fun == 100


def test_a_button_beside_the_open_menu_does_what_it_says(toy):
    toy.set(bugs=2)
    toy.press("o")

    toy.click("c clean")

    assert (toy.status.bugs, toy.view.settings.shell) == (0, "coral")
    assert "Menu" in toy.text


def test_switched_off_it_says_so_and_takes_no_care(toy, tama):
    tama("config", "enabled", "off")
    toy.wait()

    toy.press("d")

    assert toy.reads("tama config enabled on")
    assert toy.status.fun == 100


@pytest.fixture
def agents(egg):
    """The files that Claude Code and Codex would get."""
    files = Path.home() / ".claude/settings.json", Path.home() / ".codex/hooks.json"
    for file in files:
        file.parent.mkdir()
    return files


def test_the_first_run_from_the_egg_to_the_first_real_event(egg, agents):
    claude, codex = agents
    assert egg.reads("Egg Hatching a connect your agent")

    egg.press("a")
    assert egg.reads("Claude Code ~/.claude/settings.json status line Codex ~/.codex/hooks.json")
    assert not claude.exists()

    egg.press("y")
    assert {"hooks", "statusLine"} <= set(json.loads(claude.read_text()))
    assert codex.exists()
    assert egg.reads("Claude Code is connected. gentle classic")

    egg.press("g")
    assert egg.status.mode == "gentle"
    assert egg.reads("tama dock tama band notify me")

    egg.press("a")
    assert egg.reads("will notify you")

    call = {"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": "Read"}
    intake.take(egg.home, "claude", json.dumps(call).encode(), time.time())
    egg.wait()
    assert "It works!" in egg.text

    egg.press("enter")
    assert "connect your agent" not in egg.text


def test_with_five_agents_the_last_sheet_of_set_up_still_shows_whole(egg, agents):
    for folder in ".gemini", ".cline", ".copilot":
        (Path.home() / folder).mkdir()
    egg.resize(80, 24)

    egg.press("a", "y", "g")

    assert egg.reads(
        "Restart Claude Code, Gemini CLI, Copilot CLI Codex Cline's dock waits for you"
    )
    assert "a notify me  esc close" in egg.text


@pytest.mark.parametrize("key", ["n", "escape", "enter", "q"])
def test_nothing_is_connected_without_a_yes(egg, agents, key):
    egg.press("a", key)

    assert not any(file.exists() for file in agents)


def test_an_agent_can_be_left_out(egg, agents):
    egg.press("a", "1", "y")

    assert [file.exists() for file in agents] == [False, True]


def test_settings_that_cannot_be_read_are_left_alone_and_the_rest_is_connected(egg, agents):
    claude, codex = agents
    claude.write_text("{ not json")

    egg.press("a", "y")

    assert claude.read_text() == "{ not json"
    assert codex.exists()
    assert egg.reads("Claude Code: Codex is connected.")


def test_with_no_agent_it_names_other_things_to_live_on(egg):
    egg.press("a")

    assert egg.reads("No coding agent was found tama install shell")
