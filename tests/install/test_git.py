"""Real git, in a repository that tama follows."""

import os
import shutil
import time
from pathlib import Path

import pytest

from tama.band.live import Band
from tama.band.strip import Setup
from tama.hosts import reflog
from tama.live import runner
from tests.hands import Hands
from tests.hosts.agents import AGENTS, COMMITTED

COMMIT = ("commit", "--allow-empty", "-m", "More")


@pytest.fixture
def change(git):
    """Commit a new file."""

    def commit(name):
        Path(name).write_text(name)
        git("add", name)
        git("commit", "-m", name)

    return commit


@pytest.fixture
def followed(tama, git):
    tama("install", "git", "--yes")


def test_what_was_done_before_does_not_count_and_what_follows_does(followed, git, work):
    assert work() == {}
    for _ in range(2):
        git(*COMMIT)
        git("push")
    assert work() == work() == {"calls": 4, "commits": 2, "pushes": 2}


def test_nothing_in_the_repository_changes(tama, git, files, save, work):
    save("shop/.githooks/pre-push", "#!/usr/bin/env python3\n", 0o755)
    git("config", "core.hooksPath", ".githooks")
    before = files()
    assert "nothing in it changes" in tama("install", "git", "--yes")
    assert "Already connected" in tama("install", "git", "--yes")
    tama("doctor")
    assert files() == before
    tama("uninstall", "git")
    assert files() == before
    git(*COMMIT)
    assert work() == {}


@pytest.mark.parametrize("scope", ["--local", "--global"])
def test_whoever_takes_the_hooks_later_takes_nothing_from_the_pet(followed, git, work, scope):
    git("config", scope, "core.hooksPath", ".husky/_")
    git(*COMMIT, "--no-verify")
    assert work()["commits"] == 1


def test_a_push_counts_only_when_it_moves_the_tracking_ref(followed, git, work, save):
    git(*COMMIT)
    git("push", "--dry-run")
    refusal = save("origin.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n", 0o755)
    git("push", code=1)
    assert work() == {"calls": 1, "commits": 1}
    refusal.unlink()
    git("push")
    assert work()["pushes"] == 1
    assert "up-to-date" in git("push")
    git("remote", "rename", "origin", "upstream")
    assert work()["pushes"] == 1


def test_a_push_of_several_branches_is_one_push():
    logged = [
        reflog.ReflogEntry("push", ref, at, commit)
        for ref, at, commit in [
            ("main", 1, "a"),
            ("fix", 1, "b"),
            ("main", 1, "c"),
            ("fix", 2, "d"),
        ]
    ]
    assert [entry.at for entry in reflog.deeds(logged)] == [1, 1, 2]


def test_moving_refs_about_is_no_work(tama, git, change, work):
    git("clone", "../origin.git", "../theirs")
    git("-C", "../theirs", *COMMIT)
    git("-C", "../theirs", "push")
    git("switch", "-c", "side")
    change("a")
    git("switch", "main")
    change("b")
    tama("install", "git", "--yes")
    Path("b").write_text("later")
    for line in (
        *("stash", "fetch", "pull --rebase", "merge side -m commit", "reset --hard HEAD~"),
        *("rebase main side", "branch -m side commit", "branch -c commit copy", "tag v1"),
        *("checkout --detach", "checkout --orphan new", "switch main", "stash pop", "gc"),
    ):
        git(*line.split())
        assert work() == {}, line


def test_an_amend_a_pick_and_a_revert_are_commits(tama, git, change, work):
    change("a")
    tama("install", "git", "--yes")
    git("commit", "--amend", "-m", "Better")
    git("revert", "--no-edit", "HEAD")
    git("cherry-pick", "HEAD~")
    assert work()["commits"] == 3


def test_a_commit_with_a_made_up_date_counts_as_of_now(followed, git, status, home, monkeypatch):
    for date in "2001-01-01T00:00:00", "2098-01-01T00:00:00":
        monkeypatch.setenv("GIT_COMMITTER_DATE", date)
        git(*COMMIT)
    assert status()["work"]["commits"] == 2
    assert abs(Hands(home).world.at - time.time()) < 3600


def test_every_worktree_feeds_the_pet(tama, git, work):
    git("worktree", "add", "--detach", "../second")
    Path("../second/src").mkdir()
    tama("install", "git", "--workspace", "../second/src", "--yes")
    assert "Already connected" in tama("install", "git", "--yes")
    git(*COMMIT)
    assert work()["commits"] == 1
    git("-C", "../second", *COMMIT, "-m", "Elsewhere")
    assert work()["commits"] == 2


def test_an_open_view_notices_a_commit(followed, git, home, monkeypatch):
    view = runner.Runner(Hands(home), Band(Setup()))
    git(*COMMIT)
    monkeypatch.setattr(view, "_git_due", 0)
    assert view.poll()
    assert view.ledger.world.keeper.totals["commits"] == 1


def test_where_it_cannot_connect_it_says_so(tama, git, user):
    assert "not in a git repository" in tama("install", "git", "--workspace", user, code=1)
    assert "no folder" in tama("install", "git", "--workspace", user / "typo", code=1)
    git("config", "core.logAllRefUpdates", "false")
    assert "keeps no reflog" in tama("install", "git", "--yes", code=1)


def test_a_deleted_repository_troubles_no_command_and_can_be_forgotten(followed, tama, user, work):
    os.chdir(user)
    shutil.rmtree("shop")
    assert (work(), tama.stderr) == ({}, "")
    tama("doctor", code=1)
    assert "Stop counting" in tama("uninstall", "git", "--workspace", "shop")
    tama("doctor")


def test_an_agents_commit_counts_once_though_the_log_has_it_too(followed, git, send, work):
    agent = AGENTS["claude"]()
    send("claude", agent.begin("git commit"))
    git(*COMMIT)
    send("claude", agent.ran("git commit", COMMITTED))
    assert work() == {"calls": 1, "commits": 1}


def test_any_hosts_event_brings_the_logs_news_before_it(followed, git, send, home):
    git(*COMMIT)
    send("shell", b"0 5\nls")
    assert Hands(home).world.keeper.totals["commits"] == 1


def test_a_hook_that_still_reports_a_followed_repository_counts_once(followed, git, send, work):
    git(*COMMIT)
    send("git", b"commit\n")
    assert work()["commits"] == 1


@pytest.mark.parametrize("host", AGENTS)
def test_a_commit_seen_by_git_the_shell_and_an_agent_counts_once(send, work, clock, host):
    agent, line = AGENTS[host](), "git commit -m More && make slow"
    for count in 1, 2:
        send(host, agent.begin(line))
        send("git", b"commit\n")
        clock.shift(90)
        send("shell", f"0 90000\n{line}".encode())
        send(host, agent.ran(line, COMMITTED))
        assert work() == {"calls": count, "commits": count}


def test_the_users_commit_and_an_agents_later_one_are_two(send, work, clock):
    agent = AGENTS["codex"]()
    send("git", b"commit\n")
    clock.shift(60)
    send("codex", agent.begin("git commit"), agent.ran("git commit", COMMITTED))
    assert work()["commits"] == 2


@pytest.mark.parametrize(
    ("variable", "present"),
    [("EDITOR", True), ("CLAUDECODE", False), ("CLINE_WRAPPER_PATH", False)],
)
def test_only_a_commit_outside_an_agent_is_time_at_the_screen(
    send, status, clock, monkeypatch, variable, present
):
    status()
    clock.shift(3600)
    monkeypatch.setenv(variable, "1")
    for _ in range(3):
        send("git", b"commit\n")
        clock.shift(300)
    assert (status()["screen"]["session_minutes"] > 0) == present
