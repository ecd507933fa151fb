import json
import os
import random
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.app import upkeep
from tama.app.ledger import Ledger
from tama.base.repository import project_of
from tama.base.tags import tag
from tama.root import ROOT
from tama.statusline.answer import answer, render
from tama.statusline.request import Request
from tama.store.database import beat, pulse
from tama.text.safe import without_escapes
from tama.text.spans import cells

SECRET = "xyzzyplugh"


def payload(session="one", cwd="/home/dev/shop", used=23, **more):
    fields = {"session_id": session, "cwd": str(cwd), "context_window": {"used_percentage": used}}
    return json.dumps(fields | more).encode()


def request(home, beside=False, **fields):
    return Request(payload(**fields), home.data, home.config, beside)


def line(home, form="plain", **fields):
    return render(Ledger(home), request(home, **fields), form).rstrip("\n")


def script(home, *flags):
    roots = ROOT, sysconfig.get_path("purelib")
    path = f"{ROOT}/hooks/statusline.py"
    return [sys.executable, "-I", "-S", *flags, path, home.data, home.config, *roots]


def repository(folder, head="ref: refs/heads/main\n"):
    (folder / ".git").mkdir(parents=True, exist_ok=True)
    (folder / ".git/HEAD").write_text(head)
    return folder


def test_it_shows_folder_and_branch_the_pet_and_the_context(desk, home, tmp_path):
    desk.ledger.configure("bubble", "0")
    desk.start("Read", file_path="app.ts")
    emoji, shop = desk.view().names.emoji, repository(tmp_path / "shop")
    assert line(home, cwd=shop) == f"shop main  |  📄{emoji} Pixel happy  ♥♥♥♥  |  ctx 23%"
    assert line(home, cwd=shop, beside=True).startswith("📄")


def test_by_default_a_remark_stays_long_enough_to_be_read_even_on_a_narrow_line(
    desk, home, clock, monkeypatch
):
    clock.shift(3600)
    desk.send("UserPromptSubmit")
    clock.shift(5 * 60)
    desk.send("UserPromptSubmit")
    clock.shift(3 * 60)
    desk.finish("Bash", command="git push")
    [quip] = [entry.said for entry in desk.ledger.log() if entry.occasion == "push"]
    for _ in range(5):
        if quip in line(home):
            break
        clock.shift(60)  # What came before it has its turn first.
    monkeypatch.setenv("COLUMNS", "80")
    assert quip in line(home)
    assert quip not in line(home, session="two")
    monkeypatch.delenv("COLUMNS")
    clock.shift(59)
    assert quip in line(home)
    assert quip in line(home, "words")
    clock.shift(120)
    assert quip not in line(home)


def test_presence_decides_how_much_it_says(desk, home):
    quip = desk.ledger.act("pat")[0].said
    assert quip not in line(home)
    desk.ledger.configure("presence", "lively")
    assert quip in line(home)
    desk.ledger.configure("presence", "quiet")
    assert line(home) == f"{desk.view().names.emoji} Pixel"
    desk.ledger.configure("enabled", "off")
    assert answer(request(home)) == b""


def test_two_sessions_each_see_their_own_reaction_and_the_pet_counts_both(desk, home, clock):
    desk.finish("Read", file_path="a.py")
    clock.shift(30)
    desk.finish("Bash", "one", error="Exit code 1\n1 failed in 0.1s", command="pytest")
    desk.finish("Edit", "two", file_path="b.py")
    assert "❌" in line(home, session="one")
    assert "📝" in line(home, session="two")
    assert desk.view().status.work.calls == 3


def test_context_and_quota_reach_the_band_once(desk, home):
    limits = {"five_hour": {"used_percentage": 82.5, "resets_at": time.time() + 266 * 60}}
    for _ in range(3):
        line(home, rate_limits=limits)
    assert "HP ██████░░ 77%  ✦ MP █░░░░░░░ 18% 4h26m" in desk.band()
    before = pulse(home)
    line(home, rate_limits=limits)
    assert pulse(home) == before


def test_the_waving_ends_when_the_dialog_closes_and_the_status_line_is_back(desk, home, clock):
    desk.start("Bash", command="npm test")
    desk.send("PermissionRequest")
    assert "👋" in answer(request(home)).decode()  # It was on its way as the dialog opened.
    clock.shift(2)
    assert "shop needs you" in desk.band()
    assert request(home).last_answer() is None
    line(home, session="two")
    assert "shop needs you" in desk.band()

    assert "💻" in line(home)
    assert "$ npm test" in desk.band()
    assert desk.view().speech is None

    desk.send("Notification", notification_type="permission_prompt")
    assert "shop needs you" in desk.band()


def test_claude_codes_own_payloads_are_understood(desk, samples):
    gauges = {
        name: Request((samples / f"hosts/payloads/claude/{name}.json").read_bytes(), "", "").gauges
        for name in ("statusline-start", "statusline", "statusline-limits")
    }
    week = {"seven_day": 63, "seven_day_resets": 1799280000}  # The five hours are long over.
    assert list(gauges.values()) == [{}, {"context": 93}, {"context": 93, **week}]


def test_the_whole_band_is_four_columns_narrower_and_keeps_its_indent(desk, home, monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")
    desk.ledger.configure("statusline", "band")
    rows = line(home, "ansi").split("\n")
    assert len(rows) == 4
    assert all(row.startswith("\x1b[0m") for row in rows)
    assert 80 < max(cells(without_escapes(row)) for row in rows) <= 86


def test_for_tmux_a_hash_stays_text(desk, home):
    desk.ledger.act("name", name="#(reboot)")
    assert "#[bold]##(reboot)#[default]" in line(home, "tmux")
    assert "\x1b" not in line(home, "tmux")


def test_the_branch_is_found_from_a_subfolder_a_worktree_and_a_detached_head(tmp_path):
    main = repository(tmp_path / "main", "ref: refs/heads/feature/cart\r\n")
    assert project_of(f"{main}/src/deep", "")[1] == "feature/cart"
    (main / ".git/worktrees/side").mkdir(parents=True)
    (main / ".git/worktrees/side/HEAD").write_text("ref: refs/heads/fix\n")
    (side := tmp_path / "side").mkdir()
    for link in (main / ".git/worktrees/side", "../main/.git/worktrees/side"):
        (side / ".git").write_text(f"gitdir: {link}\n")
        assert project_of(str(side), "")[1] == "fix"
        assert project_of(f"{side}/src", "")[0] == "main"
    assert project_of(str(repository(main, "9f2c4e1" + "0" * 33 + "\n")), "")[1] == "9f2c4e1"


def test_escape_sequences_in_names_reach_no_terminal(desk, home, tmp_path):
    evil = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
    folder = repository(tmp_path / f"sh{evil}op", f"ref: refs/heads/ma{evil}in\n")
    desk.start("Read", project=f"sh{evil}op", file_path=f"a{evil}.py")
    assert line(home, cwd=folder).replace(" ", "").isprintable()
    assert desk.band().replace("\n", "").isprintable()


def test_the_last_line_is_reused_until_something_that_it_shows_changes(
    desk, home, tmp_path, monkeypatch
):
    shop = repository(tmp_path / "shop")
    changes = [
        lambda: desk.start("Read", file_path="a.py"),
        lambda: repository(shop, "ref: refs/heads/other\n"),
        lambda: monkeypatch.setenv("COLUMNS", "50"),
        lambda: monkeypatch.setenv("NO_COLOR", "1"),
        lambda: desk.ledger.configure("presence", "lively"),
        lambda: desk.ledger.act("feed"),
    ]
    for change in changes:
        fresh = answer(request(home, cwd=shop))
        assert request(home, cwd=shop, cost={"total_duration_ms": 5}).last_answer() == fresh
        assert request(home, cwd=shop, used=30).last_answer() is None
        change()
        assert request(home, cwd=shop).last_answer() is None


def test_the_whole_band_is_redrawn_each_second_unless_the_pet_sleeps(desk, home, clock):
    def is_reused():
        answer(request(home))
        clock.shift(3)
        return request(home).last_answer() is not None

    desk.ledger.configure("statusline", "band")
    assert not is_reused()
    clock.shift(100)
    assert is_reused()


def test_a_hook_that_is_still_at_work_rules_out_the_last_line(desk, home):
    answer(request(home))
    Path(home.folder(home.markers), "1-1").touch()
    assert request(home).last_answer() is None


@pytest.mark.parametrize("seed", range(3))
def test_through_a_long_turn_most_lines_are_drawn_ahead_and_each_is_right(desk, home, clock, seed):
    chance, used, reused = random.Random(seed), 10, 0
    tools = {"Read": "file_path", "Edit": "file_path", "Grep": "pattern", "TodoWrite": "todos"}
    clock.shift(30)  # So that the session's minutes tick with the clock's.
    desk.send("UserPromptSubmit")
    desk.send("UserPromptSubmit", "two")
    for step in range(160):
        if step % 2 == 0:
            tool, session = chance.choice(list(tools)), chance.choice(["one", "one", "two"])
            arguments = {tools[tool]: chance.choice(["a.py", "b.py", "c.py"])}
            desk.start(tool, session, **arguments)
        else:
            desk.finish(tool, session, error="no" * (chance.random() < 0.05), **arguments)
            used += chance.random() < 0.4
        clock.shift(chance.choice([0.2, 1, 5]))
        asked = request(home, context_window={"used_percentage": used})
        if (last := asked.last_answer()) is None:
            answer(asked)
        else:
            reused += 1
            assert last.decode() == render(Ledger(home), asked, "ansi")
    assert reused > 80


@pytest.mark.parametrize("command", ["git commit -m done", "pytest", "git push"])
def test_calls_during_a_celebration_reuse_its_line_until_it_is_over(desk, home, clock, command):
    desk.send("UserPromptSubmit")
    desk.finish("Edit", file_path="a.py")
    clock.shift(20)
    desk.finish("Bash", command=command)
    reused = []
    for step in range(40):
        (desk.finish if step % 2 else desk.start)("Read", file_path="a.py")
        if last := request(home).last_answer():
            assert last.decode() == render(Ledger(home), request(home), "ansi")
            reused.append("📄" in last.decode())
        else:
            answer(request(home))
        clock.shift(0.4)
    assert (reused[0], reused[-1]) == (False, True)


@pytest.mark.parametrize("earlier", [10, 100_000])
def test_the_daily_upkeep_leaves_no_old_line_to_be_reused(desk, home, clock, earlier):
    desk.send("UserPromptSubmit")
    beat(home, "." * earlier)
    answer(request(home))
    with desk.ledger.change() as change:
        change.save.put("upkeep_day", "yesterday")
    upkeep.tend(Ledger(home))
    assert pulse(home)[1] < 100
    desk.send("Stop")
    for _ in range(40):
        assert request(home).last_answer() is None
        beat(home)


def test_a_call_that_ends_while_a_view_loads_the_save_is_seen(desk, home, monkeypatch):
    desk.send("UserPromptSubmit")
    ledger, load = Ledger(home), Ledger._load
    ledger.refresh()
    before = ledger.world.has(ledger.stored.origin)

    def overtaken(*arguments):
        monkeypatch.setattr(Ledger, "_load", load)
        desk.finish("Edit", file_path="a.py")
        return load(*arguments)

    beat(home)
    monkeypatch.setattr(Ledger, "_load", overtaken)
    assert ledger.world.has(ledger.stored.origin) == before + 1


def test_a_reused_line_is_always_the_one_that_would_be_drawn_afresh(desk, home, clock):
    desk.ledger.configure("presence", "lively")
    desk.send("UserPromptSubmit")
    desk.finish("Bash", command="git commit -m done")
    reused = 0
    for _ in range(120):
        clock.shift(0.3)
        if (last := request(home).last_answer()) is None:
            answer(request(home))
            os.utime(request(home).cache, (time.time(), time.time()))  # Or it would be swept.
        else:
            reused += 1
            assert last.decode() == render(Ledger(home), request(home), "ansi")
    assert reused > 100


@given(st.recursive(st.none() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3))
def test_a_field_of_any_type_is_survived(odd):
    figures = {"used_percentage": odd, "resets_at": odd}
    fields = {"session_id": odd, "cwd": odd, "workspace": odd, "context_window": figures}
    raw = json.dumps(fields | {"rate_limits": {"five_hour": figures, "seven_day": odd}}).encode()
    asked = Request(raw, "", "")
    assert 0 <= asked.gauges.get("context", 0) <= 100
    assert asked.last_answer() is None


@pytest.mark.parametrize("raw", [b"", b'{"session_id": "a', b"[]", b"\xff\xfe\0", b"[" * 99_999])
def test_broken_input_still_shows_the_pet(live_desk, home, raw):
    done = subprocess.run(script(home), input=raw, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Pixel" in done.stdout.decode()


def test_the_command_writes_utf_8_and_does_not_wait_for_stdin_to_close(live_desk):
    command, pipe = [sys.executable, "-m", "tama", "statusline"], subprocess.PIPE
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) as held_open:
        held_open.stdin.write(payload())
        held_open.stdin.flush()
        assert held_open.wait(10) == 0
        text = held_open.stdout.read().decode()
    assert "♥" in text
    assert "ctx 23%" in text


def test_the_fast_path_imports_neither_os_nor_json(live_desk, home):
    def imported():
        done = subprocess.run(script(home, "-Ximporttime"), input=payload(), capture_output=True)
        assert b"Pixel" in done.stdout
        return {row.rpartition("|")[2].strip() for row in done.stderr.decode().splitlines()}

    assert "sqlite3" in imported()
    # The line may go stale between two runs, but not every time.
    assert any(not imported() & {"os", "json", "re", "sqlite3"} for _ in range(4))


def test_a_broken_overlay_is_one_line_and_no_traceback(desk, home):
    Path(home.config, "rules.toml").write_text("[time")
    assert answer(request(home)).decode().count("\n") == 1
    assert b"rules.toml" in answer(request(home))


def work_with_secrets(desk, home, tmp_path, file, project):
    folder = repository(tmp_path / SECRET / project, f"ref: refs/heads/{project}\n")
    desk.send("UserPromptSubmit", cwd=str(folder), prompt=SECRET)
    calls = {
        "Read": {"file_path": f"{folder}/{file}"},
        "Grep": {"pattern": SECRET},
        "Bash": {"command": f"echo {SECRET}"},
        "WebFetch": {"url": f"https://example.com/{SECRET}?q={SECRET}"},
    }
    for tool, arguments in calls.items():
        for event in ("PreToolUse", "PostToolUse"):
            call = {"tool_name": tool, "tool_input": arguments, "tool_response": {"stdout": SECRET}}
            desk.send(event, cwd=str(folder), **call)
            answer(request(home, cwd=folder))
    assert Path(home.sessions, f"{tag('one')}.line").exists()
    return b"".join(path.read_bytes() for path in Path(home.data).rglob("*") if path.is_file())


@pytest.mark.parametrize("shape", ["line", "band"])
def test_a_secret_is_in_no_file_that_tama_wrote(desk, home, tmp_path, shape):
    desk.ledger.configure("statusline", shape)
    written = work_with_secrets(desk, home, tmp_path, "app.ts", "shop")
    assert b"app.ts" in written
    assert SECRET.encode() not in written
    desk.send("SessionEnd")
    assert os.listdir(home.sessions) == []


@pytest.mark.parametrize("shape", ["line", "band"])
def test_with_labels_off_nor_is_one_in_a_name(desk, home, tmp_path, shape):
    desk.ledger.configure("statusline", shape)
    desk.ledger.configure("labels", "off")
    assert SECRET.encode() not in work_with_secrets(desk, home, tmp_path, SECRET, SECRET)


def test_on_and_off_leave_claude_codes_settings_as_they_were(tama):
    settings = Path.home() / ".claude/settings.json"
    settings.parent.mkdir()
    settings.write_text(own := '{"statusLine": {"type": "command", "command": "echo mine"}}')
    tama("statusline", "on")
    assert "statusline.py" in settings.read_text()
    tama("statusline", "off")
    assert settings.read_text() == own
