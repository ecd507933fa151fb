"""What `tama pane` draws for the plugin."""

import base64
import io
import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from tama.plugin import desktop


@pytest.fixture
def hook(tama):
    def send(event, session="mine", **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": "/home/dev/shop"}
        tama("hook", "claude-plugin", stdin=json.dumps(payload | fields))

    return send


def edit(hook, name, session="mine"):
    hook("PreToolUse", session, tool_name="Edit", tool_input={"file_path": name}, tool_use_id="1")


def starve(tama, clock, status):
    while status()["need"] != "hungry":
        clock.shift(600)
        tama("emit", "prompt")
        tama("clean")


def test_the_band_acts_out_its_own_session_only(claude, hook):
    claude.open("band")
    edit(hook, "ours.py")
    edit(hook, "theirs.py", session="other")
    assert "editing ours.py" in claude.read("band")
    claude.tell("session", id="other")
    assert "editing theirs.py" in claude.read("band")


def test_context_and_quota_reach_the_hud(claude, hook):
    claude.open("band", 140)
    edit(hook, "a.py")
    usage = {
        "session_id": "mine",
        "context_window": {"used_percentage": 37},
        "rate_limits": {"five_hour": {"used_percentage": 10, "resets_at": None}},
    }
    claude.tell("usage", usage=usage)
    assert "63%" in claude.read("band")
    assert "MP" in claude.read("band")


def test_the_pet_stops_waving_once_the_user_has_answered(claude, hook, clock):
    claude.open("band")
    edit(hook, "a.py")
    hook("PermissionRequest", tool_name="Edit")
    clock.shift(3)
    assert "editing" not in claude.read("band")
    hook("Answered")
    clock.shift(3)
    assert "editing a.py" in claude.read("band")


def test_a_moving_pet_is_repainted_and_a_still_one_sends_nothing(claude, tama, clock):
    tama("config", "band", "on")
    claude.open("band")
    assert claude.open("band") == {}
    sent = set()
    for _ in range(20):
        clock.shift(0.2)
        sent |= claude.open("band").keys()
    assert "repaints" in sent
    assert "band" not in sent


@pytest.mark.parametrize("site", ["band", "device"])
def test_images_fill_their_gaps_at_the_screens_own_resolution(claude, tama, site):
    tama("config", "band", "on")
    claude.tell("terminal", cell=[9, 18])
    claude.open(site)
    assert "Pixel" in claude.read(site)
    drawing = claude.shown[site]
    for image in drawing["images"]:
        png = Image.open(io.BytesIO(base64.b64decode(drawing["cells"][image["index"]])))
        assert png.size == (9 * image["columns"], 18 * image["rows"])
    gaps = [it["columns"] for shelf in drawing["shelves"] for it in shelf if it.get("spans") == []]
    assert sum(gaps) == sum(image["columns"] * image["rows"] for image in drawing["images"]) > 0


@pytest.mark.parametrize(
    ("terminal", "pixels", "first", "last"),
    [
        ("foot(1.21.0)", "auto", "\U0001cd00", "\U0001cde5"),
        ("XTerm(379)", "auto", "⠁", "⣿"),
        ("XTerm(379)", "octants", "\U0001cd00", "\U0001cde5"),
        ("foot(1.21.0)", "kitty", "\U0001cd00", "\U0001cde5"),
    ],
)
def test_without_images_it_is_drawn_in_the_best_characters(
    claude, tama, terminal, pixels, first, last
):
    tama("config", "band", "on")
    tama("config", "pixels", pixels)
    claude.tell("terminal", refusal=f"no images (probe: XTVERSION {terminal})", cell=[9, 18])
    claude.open("band")
    assert any(first <= char <= last for char in claude.read("band"))
    assert not claude.shown["band"]["images"]


def test_the_device_takes_the_bands_place_until_it_is_quit(claude):
    claude.open("band")
    claude.open("device", 80, 23)
    assert claude.shown["band"] is None
    assert "snack" in claude.read("device")
    assert claude.tell("key", name="q")["close"]
    assert claude.shown["device"] is None
    assert "Pixel" in claude.read("band")


def test_keys_and_clicks_care_for_the_pet_only_while_the_pane_is_open(claude, status):
    before = status()["weight"]
    claude.tell("key", name="s")
    assert status()["weight"] == before
    claude.open("device", 80, 23)
    claude.tell("key", name="s")
    keyed = status()["weight"]
    assert keyed > before
    lines = claude.read("device").split("\n")
    y = next(y for y, line in enumerate(lines) if "s snack" in line)
    claude.tell("click", x=lines[y].index("snack"), y=y)
    assert status()["weight"] > keyed


def test_the_pane_does_not_ask_to_connect_an_agent(guest):
    claude = guest()
    claude.open("device", 80, 23)
    assert "Egg" in claude.read("device")
    assert "connect" not in claude.read("device")


@pytest.mark.parametrize("name", ["Pixel", "小狐狸", "Zoë 🦊"])
@pytest.mark.parametrize("size", [(1, 1), (24, 6), (48, 31), (80, 23), (400, 120)])
@pytest.mark.parametrize("site", ["band", "device"])
def test_a_drawing_fits_its_room_and_claude_codes_limit(claude, tama, name, size, site):
    tama("name", name)
    tama("config", "band", "big")
    claude.tell("terminal", refusal="XTVERSION foot(1.21.0)" * (name == "Pixel"))
    claude.open(site, *size)
    assert len(claude.read(site).split("\n")) <= size[1]
    assert claude.shown[site]["columns"] <= size[0]
    assert len(json.dumps(claude.shown[site])) < 90_000


def test_a_call_names_the_slash_command_in_the_hint_line_and_the_band(claude, tama, clock, status):
    claude.open("band")
    assert not claude.look()["hint"]
    starve(tama, clock, status)
    assert claude.look()["hint"] == "Pixel ! hungry → /tama feed"
    assert "/tama feed" in claude.read("band")


def test_the_egg_and_its_hatching_get_one_toast_each(guest, tama, clock):
    claude = guest()
    assert "egg" in claude.open("band")["toast"]
    assert "toast" not in claude.open("band")
    for _ in range(5):
        tama("pat")
    assert "hatched" in claude.open("band")["toast"]
    assert "toast" not in guest().open("band")


@pytest.mark.parametrize(
    ("setting", "gone"),
    [("spinner", {"face"}), ("band", {"band", "line"}), ("enabled", {"face", "band", "line"})],
)
def test_a_setting_turns_its_places_off(claude, tama, setting, gone):
    claude.open("band")
    tama("config", setting, "off")
    assert {place for place in ("face", "band", "line") if not claude.look()[place]} == gone


def test_the_band_is_not_shown_twice_when_the_status_line_has_it(claude, tama):
    claude.open("band")
    tama("config", "statusline", "band")
    assert claude.look()["band"]
    tama("install", "claude", "--yes")
    assert claude.look()["band"] is None


def test_the_desktop_gets_an_svg_whose_buttons_are_commands(claude, tama):
    claude.open("egg", 1, 1)
    egg = claude.shown["egg"]
    assert "Pixel" in "".join(ElementTree.fromstring(egg["svg"]).itertext())
    assert len(egg["buttons"]) == 9
    for button in egg["buttons"]:
        assert "Pixel" in tama(*button["command"].split())


def test_the_svg_is_drawn_again_only_when_it_would_differ(claude, tama, clock):
    claude.open("egg", 1, 1)
    first = claude.shown["egg"]["svg"]
    clock.shift(7)
    assert claude.look()["egg"]["svg"] == first
    tama("shell", "mint")
    assert claude.look()["egg"]["svg"] != first


def test_a_theme_too_rich_for_the_svg_gives_way(claude, tama, monkeypatch):
    claude.open("egg", 1, 1)
    limit = len(claude.shown["egg"]["svg"]) + 1000
    monkeypatch.setattr(desktop, "LONGEST_SVG", limit)
    tama("theme", "use", "grove")
    assert len(claude.look()["egg"]["svg"]) <= limit
