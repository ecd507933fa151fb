"""The shipped world is whole, and a user's world.toml adds to it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tama.art.stage import load_stage
from tama.art.world.postcard import postcard
from tama.base.errors import TamaError
from tama.content.almanac import load_almanac
from tama.content.atlas_loader import load_atlas
from tama.content.cast import load_cast
from tama.content.theme import Theme
from tama.root import ROOT
from tama.sim.almanac import TRIPS, VISITS
from tama.text.spans import cells

MANUAL = Path(ROOT, "docs", "themes.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(\[places\..*?)```", MANUAL, re.DOTALL)


def overlay(home, text, encoding="utf-8"):
    Path(home.config).mkdir(parents=True, exist_ok=True)
    Path(home.config, "world.toml").write_bytes(text.encode(encoding))


def test_every_place_has_a_find_every_body_visits_and_every_month_has_a_festival(home):
    almanac, cast = load_almanac(home), load_cast(home)
    adults = {name for name, form in cast.forms.items() if form.stage == "adult"}
    assert set(almanac.guests) == set(cast.species) | adults
    assert {find.measure for find in almanac.finds.values()} == {TRIPS + p for p in almanac.places}
    assert {gift.measure for gift in almanac.mementos.values()} == {
        VISITS + g for g in almanac.guests
    }
    assert sorted(festival.month for festival in almanac.festivals.values()) == list(range(13))


def test_no_guest_needs_a_thing_that_only_training_or_a_long_holiday_brings(home):
    almanac = load_almanac(home)
    far = {TRIPS + name for name, place in almanac.places.items() if place.distance == "holiday"}
    near = {name for name, find in almanac.finds.items() if find.measure not in far}
    lures = {name: guest.drawn_by for name, guest in almanac.guests.items() if guest.drawn_by}
    assert [name for name, things in lures.items() if near.isdisjoint(things)] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_voice_has_several_stories_of_each_place_and_they_fit_a_bubble(home, language):
    atlas = load_atlas(home, language)
    assert all(len(set(lines)) >= 3 for pools in atlas.stories.values() for lines in pools.values())
    told = (atlas.stories | atlas.tales).items()
    short = [
        line for key, pools in told if key != "long_absence" for s in pools.values() for line in s
    ]
    assert [line for line in short if cells(line) > 44] == []


def test_nothing_is_left_in_english_in_the_chinese_world(home):
    atlas = load_atlas(home, "zh")
    tables = (atlas.seasons, atlas.places, atlas.finds, atlas.mementos, atlas.furnishings)
    entries = [e for table in (*tables, atlas.guests, atlas.festivals) for e in table.values()]
    fields = ("name", "view", "doing", "habit", "about")
    words = [getattr(entry, field, "") for entry in entries for field in fields]
    voices = (atlas.stories | atlas.tales).values()
    words += [line for pools in voices for lines in pools.values() for line in lines]
    words += [*atlas.uses.values(), *atlas.weather.values()]
    assert [text for text in words if text and text.isascii()] == []


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_manuals_overlay_adds_a_place_with_its_find(home, encoding, newline):
    overlay(home, EXAMPLE.replace("\n", newline), encoding)
    almanac, gallery = load_almanac(home), load_stage(home, Theme()).gallery
    assert almanac.places["allotment"].distance == "evening"
    assert almanac.things["radish"].measure == "trips:allotment"
    assert "beach" in almanac.places
    assert load_atlas(home, "zh").places["allotment"].name == "The Allotment"
    assert len(postcard(gallery, "allotment", "winter", {})) == 60 * 36


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('"fence"', '"fense"', r'places.allotment.scene: .*"fense"; did you mean fence\?'),
        ("0, 28]", "0, -999999999]", "places.allotment.scene: .*>= -60"),
        ('"evening"', '"soon"', "places.allotment.distance: .*soon"),
        ("trips:allotment", "trips:alotment", "finds.radish.measure: .*did you mean allotment"),
        ("RRRRR", "RRRR", "finds.radish.grid: row . is 4 wide, not 5"),
        ("RRRRR", "RR?RR", 'finds.radish.grid: row . has "\\?"'),
        ("finds.radish", "mementos.apple", "mementos.apple: another thing already has this id"),
        ("chill = ", "# ", "stories.allotment.chill: needs a line"),
        ("I dug", "I {dug}", "stories.allotment.earnest.0.: has an unknown placeholder"),
        ("view = ", "veiw = ", "places.allotment.veiw: unknown key; did you mean view"),
        ("[finds.radish]", '[uses]\nnap = "{name}"\n[finds.radish]', "uses.nap: has an unknown"),
    ],
)
def test_a_mistake_in_an_overlay_is_named_even_to_the_simulation(home, right, wrong, complaint):
    overlay(home, EXAMPLE.replace(right, wrong, 1))
    with pytest.raises(TamaError, match=f"world.toml: {complaint}"):
        load_almanac(home)


def test_once_cached_the_almanac_loads_no_art_and_no_stories(home):
    load_almanac(home)
    code = (
        "import sys; from tama.base.home import Home; from tama.content.almanac import *;"
        f"load_almanac(Home({home.config!r}, {home.config!r})); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "tama.content.almanac" in loaded
    assert not {"tama.content.atlas", "tomllib"} & set(loaded)
