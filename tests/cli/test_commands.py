import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama import settings
from tama.app import when
from tama.base.errors import TamaError
from tama.cli.command import COMMANDS
from tama.cli.main import MODULES
from tests.hands import Hands


def test_the_same_seed_gives_the_same_first_pet(tama, status, monkeypatch, tmp_path):
    first = status()
    monkeypatch.setenv("TAMA_HOME", str(tmp_path / "elsewhere"))
    assert status()["id"] == first["id"]

    monkeypatch.setenv("TAMA_SEED", "something else")
    moved = (tmp_path / "elsewhere").rename(tmp_path / "moved")
    monkeypatch.setenv("TAMA_HOME", str(moved))
    grid = "AAAAAA\\nA@AA@A\\nAAAAAA\\nAAAAAA"
    (moved / "species.toml").write_text(
        f'[species.pea]\nname = "Pea"\nemoji = "🫘"\ngrid = "{grid}"\npalette = {{A = "#55aa55"}}',
        encoding="utf-8",
    )
    rolled = ("id", "name", "species", "rarity", "shiny", "personality", "stats")
    assert [status()[key] for key in rolled] == [first[key] for key in rolled]


def test_without_a_seed_one_user_gets_another_egg_in_each_home(status, monkeypatch, tmp_path):
    monkeypatch.delenv("TAMA_SEED")
    first = status()
    monkeypatch.setenv("TAMA_HOME", str(tmp_path / "elsewhere"))
    assert status()["id"] != first["id"]


def test_new_chooses_the_first_egg_and_then_refuses_while_it_lives(tama, status):
    tama("new", "--name", "Pixel", "--species", "Fox", "--personality", "chill")
    assert [status()[key] for key in ("name", "species", "personality", "wearing")] == [
        *("Pixel", "fox", "chill", "fox")
    ]
    assert "tama reset" in tama("new", code=1)
    assert Hands().world.hall == []


def test_reset_asks_backs_up_and_keeps_the_old_pet(tama, status, home):
    old = status()
    assert "--yes" in tama("reset", code=1)
    assert "did you mean dragon" in tama("reset", "--yes", "--species", "dragn", code=1)
    assert status()["id"] == old["id"]

    tama("reset", "--yes")
    assert status()["id"] != old["id"]
    assert list(Path(home.backups).glob("*-reset.db"))
    tama("recall", "1")
    assert status()["id"] == old["id"]
    assert len(Hands().world.hall) == 1


def test_a_name_stays_text_and_has_a_limit(tama, status):
    assert "\x1b" not in tama("name", '<b>&"\x1b[31m火火\n{name}')
    assert status()["name"] == '<b>&"火火 {name}'
    assert "24" in tama("name", "火" * 13, code=1)
    assert "visible" in tama("name", "\x1b[2J", code=1)


def test_only_what_is_in_the_album_can_be_worn(tama):
    for _ in range(5):
        tama("pat")
    assert "album" in tama("wear", "unicorn", code=1)
    species = Hands().look().status.species
    tama("wear", species.title())
    assert (Hands().look().scene.look.form, Hands().look().status.form) == ("nibble", "bit")
    tama("wear", "off")
    assert Hands().look().scene.look.form == "bit"


def test_play_is_one_round_with_a_side_and_the_rest_of_the_game_without(tama):
    for _ in range(5):
        tama("pat")
    assert tama("play", "LEFT").count("Round") == 1
    assert tama("play").count("Round") == 4


def test_no_quip_repeats_until_its_pool_is_used_up(tama, clock):
    ledger = Hands()
    for _ in range(5):
        ledger.act("pat")
    pool = ledger.library.quips["pat"][ledger.look().status.personality]
    said = [next(r.said for r in ledger.act("pat") if r.occasion == "pat") for _ in pool]
    assert len(set(said)) == len(pool)
    assert said[-1] in tama("log")


def test_a_batch_is_read_as_people_save_it(tama, status):
    lines = ['{"kind": "Edit", "at": "2020-01-04 09:30"}', "", '{"kind": "commit"}', ""]
    tama("emit", "-", stdin="\r\n".join(lines).encode("utf-8-sig"))
    assert Hands().world.keeper.totals["calls"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"kind": "nap"}', "nap"),
        ('{"kind": "edit", "at": "2999-01-01T00:00:00Z"}', "future"),
        ('{"kind": "edit", "at": "01/02/2024"}', "not a time"),
        ('{"kind": "edit", "time": "2020-01-01"}', "time"),
        ('{"kind": "ed', "truncated"),
        ("[" * 100_000, "object"),
    ],
)
def test_one_bad_line_rejects_the_batch_and_is_named(tama, status, line, cause):
    problem = tama("emit", "-", stdin='{"kind": "edit"}\n' + line, code=1)
    assert "line 2" in problem
    assert cause in problem
    assert status()["work"]["calls"] == 0


def test_every_setting_is_listed_and_checked(tama):
    assert set(settings.MEANINGS) == set(settings.Settings.__struct_fields__)
    assert "slow, normal, fast" in tama("config", "speed", "warp", code=1)
    assert "0-86400" in tama("config", "sleep_after", "-1", code=1)
    assert "did you mean speed" in tama("config", "sped", code=1)
    assert "zh" in tama("config", "language", "klingon", code=1)
    tama("config", "HUD", "Off")
    tama("shell", "mint")
    assert (tama("config", "hud"), tama("shell")) == ("off\n", "mint\n")


@pytest.mark.parametrize(
    ("overlay", "place"),
    [
        ("[body]\nfood_minutes = 0", "body.food_minutes"),
        ("[care]\nmeal_fod = 3", "did you mean meal_food"),
        ("[growth.adults.shellby]\nshel = 3", "growth.adults.shellby.shel"),
        ("[body\n", "line 1"),
    ],
)
def test_a_broken_rule_is_named_and_the_pet_does_not_advance_on_it(tama, home, overlay, place):
    tama("status")
    rules = Path(home.config, "rules.toml")
    rules.write_text(overlay)
    problem = tama("emit", "edit", code=1)
    assert str(rules) in problem
    assert place in problem
    rules.unlink()
    assert Hands().world.pet.work.calls == 0


def test_overlays_change_rules_and_quips(tama, status, home):
    tama("status")
    Path(home.config, "rules.toml").write_bytes(b"\xef\xbb\xbf[care]\r\npats_to_hatch = 1\r\n")
    quips = Path(home.config, "quips.toml")
    quips.write_text('[hatched]\nchill = ["{name.__class__}"]')
    assert "hatched.chill[0]" in tama("pat", code=1)
    quips.write_text('[hatched]\nchill = ["Yo, \\u001b[31mI am {name}."]')
    tama("config", "personality", "chill")
    assert f"Yo, I am {status()['name']}." in tama("pat")


def test_a_mistyped_command_gets_a_suggestion_and_exit_two(tama):
    assert "did you mean medicine" in tama("medecine", code=2)
    assert "try list, new, check" in tama("theme", "reef", code=2)
    assert tama("fit", "--yes") == tama("fit")
    assert tama("feed", "now", code=2).count("\n") == 1


def test_help_fits_a_screen_and_names_every_command(tama):
    rows = tama("help").splitlines()
    assert len(rows) <= 42
    assert [name for name in COMMANDS if name not in "\n".join(rows)] == []
    assert 8 <= sum(each.daily for each in COMMANDS.values()) <= 14
    assert any("Care" in row and "snack" in row for row in rows)


def test_every_command_has_help_and_completes(tama):
    names = [name for names in MODULES.values() for name in names]
    assert tama("completion", "--after", "tama").split() == names
    for name in names:
        assert name in tama("--help")
        assert name in tama(name, "--help")
    assert "import" in tama("completion", "--after", "tama fit").split()
    assert tama("completion", "--after", "tama config speed").split() == ["slow", "normal", "fast"]
    assert "chill" in tama("completion", "--after", "tama new --personality").split()


@pytest.mark.parametrize(
    ("typed", "minutes"), [("30", 30), ("45M", 45), ("2 h", 120), ("1,5h", 90), ("1h 30min", 90)]
)
def test_durations_as_people_type_them(typed, minutes):
    assert when.minutes(typed, 180) == minutes


@given(st.text("0123456789hm:.,- TZ+/tomorrow٣", max_size=26) | st.text(max_size=8))
def test_any_text_is_a_time_or_a_message(text):
    now = 1_799_053_200
    for parse, valid in (
        (lambda: when.minutes(text, 180), range(1, 181)),
        (lambda: when.future_day(text, now), range(now // 86_400 + 1, 10**7)),
        (lambda: when.instant(text, now)[0], range(now + 2)),
    ):
        try:
            value = parse()
        except TamaError:
            continue
        assert value in valid


def test_snooze_tomorrow_ends_at_local_midnight_across_daylight_saving(
    tama, status, clock, monkeypatch
):
    monkeypatch.setenv("TZ", "Europe/Berlin")
    time.tzset()
    clock.move_to(datetime(2027, 3, 27, 23, 30, tzinfo=UTC).timestamp())
    tama("snooze", "tomorrow")
    assert status()["screen"]["snoozed_until"] == "2027-03-28T22:00:00Z"
    tama("snooze", "off")
    assert status()["screen"]["snoozed_until"] is None


def test_switched_off_nothing_is_recorded_or_drawn(tama):
    tama("config", "enabled", "off")
    for words in ("fit log 30", "outdoor 10", "snooze 5", "feed", "name Rex"):
        assert "switched off" in tama(*words.split(), code=1)
    assert tama("card") == tama("status")


def test_a_language_is_stored_by_its_code_alone(tama):
    assert tama("config", "language", "EN-\x1b]0;hi\a") == "language = en\n"
    assert "goal takes" in tama("config", "goal", "\udcff", code=1)


def test_a_time_in_utc_says_nothing_of_where_the_keeper_is(monkeypatch):
    monkeypatch.setenv("TZ", "PST8")
    time.tzset()
    offsets = [
        when.instant(f"2026-01-05T01:00:00{zone}", 2e9)[1] for zone in ("Z", "+00:00", "+01")
    ]
    assert offsets == [-480, -480, 60]


def test_a_keepsake_is_announced_as_one(tama):
    assert "New keepsake: Desert island." in tama("vacation", "on")
    assert "On vacation" in tama("reset", "--yes")
