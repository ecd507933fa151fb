"""What the band and the status line show for each thing that an agent does."""

import pytest

from tama.sim.state import MINUTE
from tama.statusline.rows import status_row
from tama.text.spans import cells, plain
from tests.story import shortcut

PASSED = {"tool_response": {"stdout": "2 passed in 0.1s"}}


def call(tool, **arguments):
    return {"tool_name": tool, "tool_input": arguments, "tool_use_id": "1"}


def status_line(desk):
    return plain(status_row(desk.view(), ("shop", "main"), 160))


@pytest.fixture
def desk(desk, clock):
    """Past the party for its first work."""
    desk.finish("Read", file_path="a.py")
    clock.shift(30)
    return desk


@pytest.mark.parametrize(
    ("event", "fields", "act", "caption"),
    [
        ("UserPromptSubmit", {}, "jump", "here we go"),
        ("PreToolUse", call("Read", file_path="src/app.ts"), "read", "reading app.ts"),
        ("PreToolUse", call("Grep", pattern="TODO"), "search", "searching"),
        ("PreToolUse", call("Edit", file_path="src/app.ts"), "edit", "editing app.ts"),
        ("PreToolUse", call("Bash", command="npm test -- cart"), "shell", "$ npm test"),
        ("PreToolUse", call("TodoWrite"), "edit", "planning"),
        ("PreToolUse", call("mcp__github__get_issue"), "shell", "using get_issue"),
        (
            "PreToolUse",
            call("WebFetch", url="https://example.com/a"),
            "web",
            "fetching example.com",
        ),
        ("PostToolUseFailure", call("Read", file_path="gone.ts"), "fail", "that failed"),
        ("PostToolUse", call("Bash", command="pytest") | PASSED, "test_pass", "tests pass"),
        ("PostToolUseFailure", call("Bash", command="pytest"), "test_fail", "tests fail"),
        ("PostToolUse", call("Bash", command="git commit -m x"), "commit", "committed!"),
        ("PostToolUse", call("Bash", command="git push"), "push", "pushed!"),
        ("PermissionRequest", {}, "wave", "shop needs you"),
        ("Stop", {}, "cheer", "done!"),
    ],
)
def test_each_kind_of_work_has_its_act_and_caption(desk, event, fields, act, caption):
    desk.send(event, **fields)
    assert desk.view().scene.act == act
    assert all(caption in desk.band(mode, (120, 8)) for mode in ("auto", "big", "on", "line"))


@pytest.mark.parametrize(
    ("gauges", "face"),
    [
        ({"context": 51, "five_hour": 20}, ""),
        ({"context": 50}, "sweating"),
        ({"context": 25}, "dizzy"),
        ({"seven_day": 19}, "droopy"),
    ],
)
def test_the_face_follows_the_hud_but_not_while_it_works(desk, gauges, face):
    desk.report(**gauges)
    assert desk.view().scene.face == face
    desk.start("Read", file_path="a.py")
    assert desk.view().scene.face == ""


def test_it_dozes_after_sleep_after_and_never_at_zero(desk, clock):
    clock.shift(40)
    assert (desk.view().scene.act, desk.view().status.state) == ("doze", "awake")
    desk.ledger.configure("sleep_after", "0")
    assert desk.view().scene.act == "idle"


def test_a_quip_stays_for_as_long_as_the_bubble_setting_says(desk, clock):
    desk.ledger.configure("bubble", "20")
    quip = desk.ledger.act("pat")[0].said
    clock.shift(19)
    assert quip in desk.band()
    clock.shift(2)
    assert quip not in desk.band()


def test_speed_and_motion_decide_how_much_it_moves(desk, clock):
    def frames(key, value):
        desk.ledger.configure(key, value)
        desk.start("WebSearch")
        seen = []
        for _ in range(30):
            clock.shift(0.1)
            seen.append(desk.band())
        return sum(map(str.__ne__, seen, seen[1:]))

    assert frames("speed", "fast") > frames("speed", "slow") > frames("motion", "off") == 0


def test_without_the_scene_only_the_pet_is_drawn(desk):
    def dots():
        return sum("\u2800" < char <= "\u28ff" for char in desk.band())

    with_scenery = dots()
    desk.ledger.configure("scene", "off")
    assert 0 < dots() < with_scenery


def test_the_coach_learns_to_spot_a_loop_at_level_5_and_the_clock_at_level_7(desk, clock):
    def signals_at(level):
        with shortcut(desk.ledger) as world:
            world.keeper.totals["level"] = level
        return desk.view().coach

    for _ in range(12):
        desk.finish("Edit", file_path="core.js")
        clock.shift(10 * MINUTE)
    assert signals_at(4) == ()
    assert signals_at(5) == ("↻ core.js",)
    assert signals_at(7) == ("↻ core.js", "⏰ 2h")
    assert "↻ core.js · ⏰ 2h" in desk.band()
    assert "↻ core.js · ⏰ 2h" in status_line(desk)


def test_after_an_hour_it_says_to_go_outside_until_that_is_snoozed(desk, tama, clock):
    while not ((speech := desk.view().speech) and speech.occasion == "touch_grass"):
        assert desk.view().status.screen.session_minutes <= 61
        clock.shift(30)
        desk.send("UserPromptSubmit")
    clock.shift(60)
    for text in (desk.band(size=(160, 4)), desk.band("line", (200, 1)), status_line(desk)):
        assert speech.said in text
    assert "1h1m" in status_line(desk)
    tama("snooze", "30")
    assert speech.said not in desk.band(size=(160, 4)) + status_line(desk)


def test_a_screen_reader_gets_words_and_no_hearts(desk, tama):
    desk.start("Edit", file_path="app.ts")
    desk.report(context=40)
    words = "Pixel is focused.  editing app.ts  Food 100, fun 100, of 100. Bugs: 0."
    assert tama("band", "--once", "--plain") == f"{words}  Context left: 40%.\n"
    assert tama("statusline", "--plain").startswith(words)


def test_in_chinese_no_row_is_too_wide(desk):
    desk.ledger.configure("language", "zh")
    desk.start("Edit", "two", file_path="app.ts")
    desk.send("PermissionRequest")
    view = desk.view()
    assert cells(view.speech.said) > len(view.speech.said)
    for columns in range(20, 201, 7):
        for mode in ("big", "on", "line"):
            rows = desk.band(mode, (columns, 10), view, keys=True).split("\n")
            assert max(map(cells, rows)) <= columns
