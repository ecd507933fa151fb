import re
import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tama.band.hud import hud_row
from tama.band.live import Band
from tama.band.strip import HEIGHTS, Setup, band_rows, stage_columns
from tama.content.theme import Bar, Hud
from tama.live.runner import Runner
from tama.live.surface import Display, Key
from tama.sim.state import Outing
from tama.statusline.rows import status_row
from tama.text.ansi import Palette
from tama.text.spans import cells, plain, width
from tama.view.model import FitnessStatus, Need, Remark, ScreenStatus, Training

WARNING = "小狐狸 may leave for the cloud. Give it care, or: tama vacation on, tama mode gentle"


def with_status(view, **changes):
    return replace(view, status=replace(view.status, **changes))


def trained(view, vitality=71, tier="healthy", age=3600, fresh=None):
    view = with_status(view, fitness=FitnessStatus(vitality, tier, 230, 2, "mono"))
    return replace(view, training=Training([], age, age > 8 * 3600, fresh))


@pytest.fixture
def crowded(desk):
    """Everything that the band can say, all at once, in wide characters."""
    desk.ledger.act("name", name="小狐狸" * 4)
    for number in range(9):
        desk.send("SubagentStart", agent_id=f"a{number}", agent_type="helper")
    for number in range(4):
        desk.start("Edit", f"s{number}", "很长的项目名字" * 3, file_path="文件名" * 9 + ".ts")
    desk.send("PermissionRequest")
    soon = int(time.time()) + 9000
    desk.report(context=7, five_hour=9, seven_day=60, five_hour_resets=soon, seven_day_resets=soon)
    view = with_status(trained(desk.view()), screen=ScreenStatus(142, 63.0, None))
    return replace(
        view,
        speech=Remark(view.now, "idle", "这是一句很长的话，" * 8),
        need=Need("hungry", "f", "feed"),
        coach=("×3", "↻ core.js", "⏰ 2h"),
        snooze_minutes=25,
    )


class Backdrop:
    """Layout does not depend on the drawing, which is most of the time that a frame takes."""

    sprites = SimpleNamespace(pet=lambda _: {(0, 0): ("#ffffff", True)}, likeness=lambda _: None)
    kit = SimpleNamespace(sprites=sprites)

    def layers_and_count(self, scene, width, height, now):
        return ({(width - 1, 0): ("#ffffff", True)},), len(scene.minis)


@pytest.mark.parametrize("mode", ["auto", "big", "on", "line", "off"])
def test_no_row_is_too_wide_at_any_width(crowded, mode):
    troubled = replace(with_status(crowded, warning=WARNING), notice="主题坏了 " * 30)
    for columns in range(20, 201):
        for view, height in ((crowded, 12), (troubled, columns % 12 + 1)):
            rows = band_rows(view, Backdrop(), (columns, height), Palette(), Setup(mode, True))
            assert max(map(width, rows), default=0) <= columns
            assert len(rows) <= (0 if mode == "off" else 1 if columns < 60 else height)
            assert rows or mode == "off"


@pytest.mark.parametrize("presence", ["quiet", "focus", "lively"])
def test_the_status_line_fits_and_keeps_the_call_at_any_width(crowded, presence):
    view = replace(crowded, settings=replace(crowded.settings, presence=presence))
    for columns in range(20, 201):
        row = status_row(view, ("很长的项目名字" * 9, "feature/" * 9), columns)
        assert width(row) <= columns
        assert "! hungry" in plain(row)


def test_the_warning_is_on_every_surface_at_every_size(crowded):
    view = with_status(crowded, warning=WARNING)
    for columns in range(20, 201, 3):
        texts = [plain(status_row(view, ("shop", "main"), columns))]
        for mode, height in (("line", 1), ("auto", 5), ("on", 4), ("big", 8), ("big", 2)):
            rows = band_rows(view, Backdrop(), (columns, height), Palette(), Setup(mode))
            texts.append("".join(map(plain, rows)))
        assert all("may leave" in text for text in texts)
        if columns >= 110:
            assert all("tama vacation on, tama mode gentle" in text for text in texts)


def test_the_scene_keeps_its_width_whatever_is_said(desk, crowded):
    for view in (crowded, replace(crowded, speech=None, need=None, focus=None)):
        first = desk.band("on", (100, 4), view).split("\n")[0]
        assert cells(first.partition("小")[0]) == stage_columns(100, big=False) + 2


def test_auto_opens_while_the_agent_works_and_folds_afterwards(desk, clock):
    assert desk.band("auto") == "(•.•) Pixel  food ♥♥♥♥  fun ♥♥♥♥"
    desk.start("Read", file_path="/home/dev/shop/app.ts")
    assert len(desk.band("auto").split("\n")) == HEIGHTS["on"]
    assert "reading app.ts" in desk.band("auto")
    desk.send("Interrupt")
    clock.shift(30)
    assert "\n" not in desk.band("auto")


def test_a_call_names_its_key_where_keys_work_and_its_command_elsewhere(desk):
    view = replace(desk.view(), need=Need("hungry", "f", "feed"))
    assert "! hungry → press f" in desk.band(view=view, keys=True)
    assert "! hungry → tama feed" in desk.band(view=view)


def test_a_celebration_that_is_no_commit_is_not_captioned_as_one(desk):
    view = desk.view()
    party = replace(view, scene=replace(view.scene, act="commit", since=view.now))
    assert "committed" not in desk.band(view=replace(party, speech=Remark(0, "birthday", "Yay")))
    assert "committed" in desk.band(view=replace(party, speech=Remark(0, "commit", "Yay")))


def test_the_agent_that_waits_comes_first_with_its_time(desk, clock):
    desk.start("Edit", "one", "shop", file_path="cart.ts")
    assert "shop working" not in desk.band()
    clock.shift(1)
    desk.send("PermissionRequest", "two", "api")
    clock.shift(42)
    assert "api needs you" in desk.band()
    assert "api needs you" in plain(status_row(desk.view(), ("", ""), 40))
    assert desk.band().split("\n")[-1] == " ! api waiting 42s  ● shop working"


def test_minis_that_are_not_drawn_are_counted(desk):
    for number in range(8):
        desk.send("SubagentStart", agent_id=f"a{number}", agent_type="helper")
    assert "+2" in desk.band(size=(160, 4))
    assert re.search(r"\+[3-8]", desk.band("big", (60, 8)))  # There is no room for six here.
    desk.ledger.configure("minis", "off")
    assert "+" not in desk.band()


@pytest.mark.parametrize(
    ("key", "text"), [("hud", "HP"), ("caption", "reading"), ("enabled", "Pixel")]
)
def test_a_setting_takes_its_part_away(desk, key, text):
    desk.start("Read", file_path="app.ts")
    desk.report(context=80)
    assert text in desk.band()
    desk.ledger.configure(key, "off")
    assert text not in desk.band()


def test_vacation_and_snooze_have_badges(desk, tama):
    tama("snooze", "45m")
    tama("vacation", "on")
    for text in (desk.band("on"), desk.band("big", (120, 8)), desk.band("line", (200, 1))):
        assert "on vacation" in text
        assert "snoozed 45m" in text


def test_vitality_shows_only_with_fitness_data(desk):
    view = desk.view()
    assert "▰" not in desk.band(view=view)
    assert "▰▰▰▱ 71 healthy" in desk.band(view=trained(view))
    assert "71 (11h old)" in desk.band(view=trained(view, age=11 * 3600 + 900))
    assert "71 ride 50m" in desk.band(view=trained(view, fresh=Outing("cycle", 0, 50, 60)))
    assert "no data" in desk.band(view=trained(view, vitality=None, tier=None))


@pytest.mark.parametrize(
    ("gauge", "left", "colour"),
    [
        ("context", 51, "good"),
        ("context", 50, "warning"),
        ("context", 25, "bad"),
        ("five_hour", 15, "info"),
        ("five_hour", 14, "bad"),
        ("seven_day", 14, "bad"),
    ],
)
def test_a_bar_changes_colour_at_its_threshold(gauge, left, colour):
    assert hud_row({gauge: left}, Hud(), 0)[0].fg == colour


def test_the_hud_shows_what_was_reported_and_keeps_the_emptiest_when_cramped():
    gauges = {"context": 9, "five_hour": 60, "five_hour_resets": 266 * 60}
    assert plain(hud_row(gauges, Hud(), 0)) == "♥ HP █░░░░░░░ 9% /compact  ✦ MP █████░░░ 60% 4h26m"
    assert plain(hud_row(gauges, Hud(), 0, 20)) == "♥ HP 9% /compact"
    assert plain(hud_row(gauges, Hud(hp=Bar(hidden=True)), 0)).startswith("✦ MP")
    assert hud_row({}, Hud(), 0) == []


def press(runner, *keys):
    for key in keys:
        runner.send(Key(key))
        runner.look()


def test_the_care_keys_reach_the_pet(desk, clock):
    clock.shift(600)
    runner = Runner(desk.ledger, Band(Setup(keys=True)))
    press(runner, "f")
    assert (runner.view.scene.act, runner.view.status.food) == ("eat", 100)
    press(runner, "l")
    assert runner.view.status.state == "tucked"
    press(runner, "q")
    assert runner.finished


def test_a_game_lasts_five_guesses_and_escape_only_leaves_the_game(desk):
    runner = Runner(desk.ledger, Band(Setup(keys=True)))
    press(runner, "left")
    assert runner.view.game == ()
    press(runner, "p", "left", "right", "escape")
    assert (len(runner.view.game), runner.finished) == (2, False)
    press(runner, "p", "left", "left", "left")
    assert not runner.model.setup.playing
    assert desk.ledger.present().pet.rounds_played == 5


def test_i_shows_the_way_to_the_next_stage_until_it_is_pressed_again(desk):
    desk.ledger.act("call", marks=["read"])
    runner = Runner(desk.ledger, Band(Setup(keys=True)))

    def shown(columns):
        frame = runner.model.render(runner.view, Display(columns, 5, Palette(), desk.stage))
        return plain(frame.rows[-1])

    press(runner, "i")
    assert shown(100) == " age 0m/1h  calls 1/40  mistakes 0  weight 5 g  more: tama stats"
    assert shown(25) == "age 0m/1h  calls 1/40"
    press(runner, "i")
    assert "f feed" in shown(100)


@pytest.mark.parametrize("mode", ["big", "on", "line"])
def test_a_click_on_the_pet_is_a_pat_and_one_on_the_text_is_nothing(desk, mode):
    frame = Band(Setup(mode)).render(desk.view(), Display(100, 9, Palette(), desk.stage))
    assert (frame.key_at(2, 0), frame.key_at(90, 0)) == ("space", "")


def test_a_pet_that_cannot_play_says_why(desk, tama, clock):
    tama("vacation", "on")
    clock.shift(5)
    runner = Runner(desk.ledger, Band(Setup(keys=True)))
    press(runner, "p")
    assert not runner.model.setup.playing
    assert runner.view.speech.occasion == "on_vacation"


def test_a_mode_on_the_command_line_is_for_that_run_only(desk, tama):
    assert len(tama("band", "big", "--once").splitlines()) == 8
    assert tama("band", "off") == ""
    assert len(tama("band").splitlines()) == 1
