"""Looking after the pet with keys and clicks."""

import pytest

from tama.device.lcd import TURN_SECONDS
from tama.sim.events import Prompt


@pytest.mark.parametrize(
    ("key", "button", "before", "act", "after"),
    [
        ("f", "f feed", {"food": 50}, "eat", {"food": 75}),
        ("s", "s snack", {"fun": 50}, "snack", {"fun": 75}),
        ("c", "c clean", {"bugs": 2}, "clean", {"bugs": 0}),
        ("m", "m!meds", {"doses": 1, "calling": "sick"}, "medicine", {"sick": False}),
        ("l", "l light", {}, "sleep", {"state": "tucked"}),
        ("d", "d!scold", {"tantrum": True, "calling": "tantrum"}, "scold", {"discipline": 25}),
        ("space", "␣ pat", {"fun": 50, "patted_at": 0}, "pat", {"fun": 52}),
    ],
)
@pytest.mark.parametrize("clicked", [False, True])
def test_each_button_cares_and_is_acted_out_at_once(toy, key, button, before, act, after, clicked):
    toy.set(**before)

    toy.click(button) if clicked else toy.press(key)

    assert {field: getattr(toy.status, field) for field in after} == after
    assert toy.view.scene.act == act
    assert toy.reads(toy.view.speech.said)


def test_a_click_on_the_pet_pats_it_and_one_on_the_sky_does_not(toy):
    frame = toy.frame
    assert frame.key_at(8, 6) == ""

    toy.press(frame.key_at(20, 13))

    assert toy.view.scene.act == "pat"


def test_a_call_names_the_key_that_helps_until_it_is_answered(toy):
    toy.set(food=0, calling="hungry")
    assert "! hungry: press f" in toy.text

    toy.click("f!feed")

    assert "hungry: press" not in toy.text


def test_the_panel_has_who_it_is_how_it_is_and_both_ways_to_grow(toy):
    toy.set(stage="teen", form="bytey", age=2160, calls=412, food=40, discipline=25, weight=19)

    assert toy.reads("Pixel Lv.1 Bytey 1d12h food ♥ ♥ ♡ ♡ fun discipline 25% weight 19 g")
    assert toy.reads("Growing up age 1d12h/3d calls 412/800")


def test_the_screen_goes_dark_when_it_is_tucked_in(toy):
    day = toy.frame.rows[7]

    toy.press("l")
    toy.wait(20)

    assert toy.view.scene.dark
    assert toy.frame.rows[7] != day
    assert "tucked in" in toy.text


def test_a_game_is_five_guesses_and_then_the_buttons_come_back(toy):
    toy.set(fun=50)
    toy.press("p")
    assert toy.reads("left or right? ← left → right esc stop")

    toy.click("← left")
    toy.press("right", "left", "right", "left")

    wins = sum(toy.runner.model.game.results)
    assert f"{wins} of 5" in toy.text
    assert toy.status.fun == (75 if wins >= 3 else 55)
    assert "f feed" in toy.text
    toy.wait(10)
    assert "of 5" not in toy.text


def test_letters_guess_during_a_game_instead_of_scolding_or_tucking_in(toy):
    toy.press("p", "l", "r", "a", "d")

    assert len(toy.view.game) == 4
    assert (toy.status.state, toy.status.fun) == ("awake", 100)


def test_the_score_shows_in_the_smallest_window_while_it_talks(toy):
    toy.resize(40, 12)

    toy.press("p", "left")

    assert toy.view.speech
    assert "left or right?" in toy.text


def test_escape_stops_a_game_and_playing_again_takes_it_up(toy):
    toy.press("p", "left", "left", "escape")
    assert not toy.runner.finished
    assert "f feed" in toy.text

    toy.press("p", "left", "left", "left")

    assert "of 5" in toy.text


def test_a_sick_pet_says_why_it_will_not_play(toy):
    toy.set(doses=1)

    toy.press("p")

    assert toy.view.speech.occasion == "too_sick"
    assert "left or right?" not in toy.text


@pytest.mark.parametrize("size", [(40, 12), (60, 20), (80, 24), (30, 8)])
def test_the_warning_and_both_ways_out_show_at_every_size(toy, size):
    toy.ledger.configure("mode", "classic")
    toy.set(doses=1, neglect=800, warned_for=60)
    toy.resize(*size)

    seen = ""
    for _ in range(4):
        seen += toy.text
        toy.wait(TURN_SECONDS)

    assert all(words in seen for words in ("Pixel may leave", "vacation", "mode gentle"))


def leave_it_for_ten_days(toy):
    toy.ledger.configure("mode", "classic")
    toy.press("q")
    toy.clock.shift(6 * 86_400)
    toy.ledger.record(Prompt())
    toy.clock.shift(4 * 86_400)
    toy.open()
    assert toy.status.state == "departed"


def test_one_key_brings_it_home_from_the_cloud(toy):
    leave_it_for_ten_days(toy)
    assert toy.reads("While you were away 10d Pixel left for the cloud.")

    toy.press("r")

    assert (toy.status.name, toy.status.state) == ("Pixel", "awake")


def test_one_key_lays_a_new_egg_and_the_old_pet_stays_in_the_hall(toy):
    leave_it_for_ten_days(toy)

    toy.click("lay a new egg")

    assert toy.status.stage == "egg"
    assert [pet.identity.name for pet in toy.ledger.world.hall] == ["Pixel"]


def test_those_keys_do_nothing_while_it_lives(toy):
    toy.press("n", "r")

    assert (toy.status.name, toy.status.wearing, toy.ledger.world.hall) == ("Pixel", None, [])


def test_it_is_still_its_own_species_after_the_adults_ceremony(toy):
    toy.set(stage="teen", form="bytey", age=4400, calls=799)
    toy.elsewhere("call", marks=["edit"])
    toy.wait(minutes=1)

    assert (toy.status.stage, toy.status.body) == ("adult", toy.status.species)


def test_it_tells_what_happened_during_an_absence_once(toy):
    toy.press("q")
    toy.clock.shift(300)
    for mark in ("edit", "commit", "test_pass"):
        toy.ledger.act("call", marks=[mark])
    toy.clock.shift(6900)

    toy.open()
    assert toy.reads("While you were away 2h Tool calls watched: 3. Commits: 1.")

    toy.open()
    assert "While you were away" not in toy.text


def test_a_night_with_the_lid_closed_is_an_absence_but_an_hour_of_watching_is_not(toy):
    for _ in range(20):
        toy.wait(minutes=3)
    assert "While you were away" not in toy.text

    toy.clock.shift(5 * 3600)
    toy.ledger.act("call", marks=["commit"])
    toy.wait(minutes=5 * 60)

    assert toy.reads("While you were away 10h Commits: 1.")


def test_a_save_that_cannot_be_written_is_reported_and_the_toy_goes_on(toy, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(toy.ledger, "record", full)

    toy.press("f")

    assert toy.reads("No space left on device")
    assert not toy.runner.finished


def test_opening_it_and_the_sync_that_this_starts_leave_a_dozing_pet_dozing(toy):
    toy.wait(minutes=3)
    toy.open()
    toy.elsewhere("fitness")
    assert toy.view.scene.act == "doze"
