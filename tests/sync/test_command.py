"""`tama sync`, as it is typed, through a folder and through git."""

import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
import zlib
from pathlib import Path

import pytest

from tama.app import background
from tama.root import ROOT
from tama.sim.state import DAY
from tama.sync import git_place

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

OLD_EXPORT = Path(__file__).parents[1] / "releases" / "1.0.0" / "export.toml"


def everything_in(place):
    files = place.glob("*/*")
    return b"".join(zlib.decompress(path.read_bytes().partition(b"\n")[2]) for path in files)


def git(*words):
    return subprocess.check_output(["git", *map(str, words)], text=True)


@pytest.fixture
def on(monkeypatch, tmp_path):
    """Move to another machine."""
    return lambda name: monkeypatch.setenv("TAMA_HOME", str(tmp_path / name))


@pytest.fixture
def by_hand(monkeypatch):
    """Nothing is exchanged in the background."""
    monkeypatch.setattr(background, "start", lambda *_: None)


@pytest.fixture
def repository(tmp_path):
    git("init", "--quiet", "--bare", path := tmp_path / "pet.git")
    return path


@pytest.mark.parametrize("kind", ["folder", pytest.param("git", marks=needs_git)])
def test_the_same_command_brings_the_pet_to_a_second_machine(
    tama, status, on, by_hand, tmp_path, request, clock, kind
):
    place = tmp_path / "Dropbox" if kind == "folder" else request.getfixturevalue("repository")
    tama("new", "--name", "Pixel")
    tama("theme", "new", "mine")
    tama("theme", "use", "mine")
    tama("fit", "log", "30", "--sport", "run")
    tama("emit", "commit")
    assert "--yes" in tama("sync", place, code=1)
    assert "workouts" in tama("sync", place, "--yes")
    first = status(), tama("fit", "list", "--json")

    on("desktop")
    assert "Pixel is shared" in tama("sync", place, "--yes")
    assert (status(), tama("fit", "list", "--json")) == first
    assert tama("config", "theme") == "mine\n"
    assert "empty" in tama("recall", code=1)
    tama("emit", "commit")
    tama("fit", "remove", json.loads(first[1])[0]["id"])
    tama("sync")

    on("tama")
    assert "heard 0m ago" in tama("sync")
    assert (status()["work"]["commits"], tama("fit", "list", "--json")) == (2, "[]\n")
    assert "lives on here" in tama("sync", "off")
    assert "not shared" in tama("sync")


def test_a_keeper_with_a_pet_on_each_machine_is_told_first_which_one_stays(
    tama, on, by_hand, tmp_path, clock
):
    place = tmp_path / "Dropbox"
    assert "on your other machines" in tama("sync", place, "--yes")
    on("desktop")
    tama("new", "--name", "Pixel")
    clock.shift(600)

    said = tama("sync", place, "--yes")

    assert said.index("Pixel goes to the hall of fame") < said.index("lives here too now")
    assert "This machine's own Pixel is in the hall of fame" in said


def test_the_place_holds_no_label_path_project_or_login(tama, by_hand, home, tmp_path):
    tama("config", "labels", "full")
    tama("sync", place := tmp_path / "Dropbox", "--yes")
    call = {"tool_name": "Edit", "tool_input": {"file_path": "/home/keeper/shop/secret.py"}}
    payload = {"session_id": "s", "hook_event_name": "PostToolUse", "cwd": "/home/keeper/shop"}
    tama("hook", "claude", stdin=json.dumps(payload | call))
    tama("sync")
    held = everything_in(place)
    assert b'"edit"' in held
    assert [
        word for word in (b"secret", b"shop", b"/home", home.data.encode()) if word in held
    ] == []


@pytest.mark.parametrize("order", [("import", "sync"), ("sync", "import")])
def test_the_ids_that_1_0_0_made_from_the_login_stay_out_of_the_place(
    tama, status, on, by_hand, tmp_path, order
):
    old, place = tomllib.loads(OLD_EXPORT.read_text("utf-8"))["world"], tmp_path / "Dropbox"
    for command in order:
        tama(command, {"import": OLD_EXPORT, "sync": place}[command], "--yes")
    tama("sync")
    pets, held = [pet["identity"] for pet in (old["pet"], *old["hall"])], everything_in(place)
    assert old["pet"]["identity"]["name"].encode() in held
    assert [pet for pet in pets if not pet["story"] and pet["id"].encode() in held] == []

    here = status()
    on("desktop")
    tama("sync", place, "--yes")
    assert (status()["id"], status()["stats"]) == (here["id"], here["stats"])


@needs_git
def test_the_ref_of_a_machine_that_is_long_gone_is_deleted(tama, on, by_hand, repository, clock):
    on("container")
    tama("sync", repository, "--yes")
    on("tama")
    tama("sync", repository, "--yes")
    for _ in range(7):
        clock.shift(15 * DAY)
        tama("emit", "commit")
        tama("sync")
    assert len(git("-C", repository, "for-each-ref").splitlines()) == 1
    assert "heard" not in tama("sync")


@needs_git
@pytest.mark.parametrize("has_a_branch", [False, True])
def test_replaced_commits_are_pruned_only_where_nothing_else_is_kept(
    tama, by_hand, repository, monkeypatch, has_a_branch
):
    monkeypatch.setattr(git_place, "MOST_LOOSE_FOLDERS", 4)
    tama("sync", repository, "--yes")
    replaced = git("-C", repository, "rev-parse", "--all").strip()
    tama("emit", "commit")
    tama("sync")
    if has_a_branch:
        latest = git("-C", repository, "rev-parse", "--all").strip()
        git("-C", repository, "branch", "mine", latest)
    os.utime(stored := repository / "objects" / replaced[:2] / replaced[2:], (0, 0))
    tama("emit", "commit")
    tama("sync")
    assert stored.exists() == has_a_branch
    assert "missing" not in git("-C", repository, "fsck")


@needs_git
def test_in_git_it_keeps_one_nameless_commit_and_touches_no_other_ref(tama, by_hand, repository):
    tree = git("-C", repository, "hash-object", "-w", "-t", "tree", "/dev/null").strip()
    author = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
    theirs = git("-C", repository, *author, "commit-tree", "-m", "mine", tree).strip()
    git("-C", repository, "update-ref", "refs/heads/main", theirs)
    Path.home().joinpath(".gitconfig").write_text("[user]\nname = Ada\n[push]\ngpgSign = true\n")
    tama("sync", f"file://{repository}", "--yes")
    for _ in range(2):
        tama("emit", "commit")
        tama("sync")
    assert git("-C", repository, "rev-parse", "main").strip() == theirs
    assert git("-C", repository, "log", "--glob=refs/tama", "--format=%an %cn") == "tama tama\n"


@needs_git
def test_a_rejected_push_shows_in_doctor_and_stats_until_it_is_mended(tama, by_hand, repository):
    tama("sync", repository, "--yes")
    (hook := repository / "hooks" / "pre-receive").write_text("#!/bin/sh\necho full >&2; exit 1\n")
    hook.chmod(0o755)
    tama("emit", "commit")
    assert "full" in tama("sync", code=1)
    assert "failing since" in tama("stats")
    tama("doctor", code=1)
    hook.unlink()
    tama("sync")
    assert "Sync:" in tama("doctor")


@needs_git
@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_with_nobody_there_ssh_neither_asks_for_a_password_nor_guesses(tama, tmp_path, monkeypatch):
    (ssh := tmp_path / "ssh").write_text('#!/bin/sh\necho "$@" >&2; exit 255\n')
    ssh.chmod(0o755)
    monkeypatch.setenv("GIT_SSH_COMMAND", f"{ssh} -i mine")
    assert "-i mine -o BatchMode=yes" in tama("sync", "box:pet.git", "--yes", code=1)


@pytest.mark.parametrize("typed", ["ext::sh -c true", " "])
def test_what_is_no_place_is_refused(tama, typed):
    assert "neither a folder nor a git URL" in tama("sync", typed, "--yes", code=1)


def test_nobody_needs_to_type_it_again(tama, status, on, home, tmp_path):
    """A turn's end sends, and any look at the pet fetches."""
    tama("sync", place := tmp_path / "Dropbox", "--yes")
    on("desktop")
    tama("sync", place, "--yes")
    on("tama")
    hook = [sys.executable, "-I", str(Path(ROOT, "hooks", "hook.py")), "claude", home.data, "."]
    subprocess.run([*hook, ROOT], input=b'{"session_id": "s", "hook_event_name": "Stop"}')
    on("desktop")
    deadline = time.monotonic() + 30
    while not status()["work"]["turns"] and time.monotonic() < deadline:
        tama("pat")
        time.sleep(0.3)
    assert status()["work"]["turns"] == 1


@pytest.mark.parametrize(
    "name", ["tama.sync-conflict-20270104-091500-ABCDEFG.db", "tama (Ada's conflicted copy).db"]
)
def test_a_data_folder_under_a_sync_tool_is_noticed(tama, home, name):
    tama("status")
    shutil.copy(home.save, copy := Path(home.data, name))
    assert "tama sync" in tama("status")
    tama("doctor", code=1)
    assert copy.exists()
