"""Real git, in a repository with tama's hooks."""

import sys
from pathlib import Path

import pytest

from tama.install import launch
from tests.hosts.agents import AGENTS, COMMITTED

COMMIT = ("commit", "--allow-empty", "-m", "More")
EVENTS = ("post-commit", "pre-push", "reference-transaction")
OWN_HOOKS = {
    "shell": '#!/bin/sh -e\necho "$1" >> "$LOG"\ncat >> "$LOG"\nexit 0\n',
    "python": f"#!{sys.executable}\nimport os, sys\n"
    "print(*sys.argv[1:2], sys.stdin.read(), file=open(os.environ['LOG'], 'a'))\n",
}


def test_a_push_counts_only_when_it_moves_the_tracking_ref(tama, git, work, save):
    tama("install", "git", "--yes")
    git(*COMMIT)
    git("push", "--dry-run")
    refusal = save("origin.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n", 0o755)
    git("push", code=1)
    assert work() == {"calls": 1, "commits": 1}
    refusal.unlink()
    git("push", "origin", "main", "main:copy")
    assert "up-to-date" in git("push")
    git("update-ref", "-d", "refs/remotes/origin/main")
    git("fetch")
    assert work() == {"calls": 2, "commits": 1, "pushes": 1}


def test_a_rebase_makes_no_new_commits(tama, git, work):
    git(*COMMIT)
    tama("install", "git", "--yes")
    git("rebase", "--force-rebase", "--keep-empty", "HEAD~")
    assert work() == {}


@pytest.mark.parametrize("kind", ["shell", "python", "linked"])
def test_the_hooks_already_there_still_get_their_arguments_and_input(
    tama, git, work, save, user, monkeypatch, kind
):
    monkeypatch.setenv("LOG", str(user / "log"))
    for event in EVENTS:
        if kind == "linked":
            Path(".git/hooks", event).symlink_to(save("shared-hook", OWN_HOOKS["shell"], 0o755))
        else:
            save(f"shop/.git/hooks/{event}", OWN_HOOKS[kind], 0o755)

    def hooks():
        return {p: (p.is_symlink(), p.read_bytes()) for p in Path(".git/hooks").iterdir()}

    before = hooks()
    for _ in range(3):
        tama("install", "git", "--yes")
    git(*COMMIT)
    git("push")
    head, log = git("rev-parse", "HEAD").strip(), (user / "log").read_text().split()
    assert f"origin refs/heads/main {head}" in " ".join(log)
    moved = log.index("refs/remotes/origin/main")
    assert (log[moved - 3], log[moved - 1]) == ("prepared", head)
    assert work() == {"calls": 2, "commits": 1, "pushes": 1}
    tama("uninstall", "git")
    assert hooks() == before


@pytest.mark.parametrize(("mode", "code"), [(0o755, 1), (0o644, 0)])
def test_the_users_hook_can_still_stop_a_push_unless_it_was_off(tama, git, save, mode, code):
    save("shop/.git/hooks/pre-push", "#!/bin/sh\nexit 1\n", mode)
    tama("install", "git", "--yes")
    git(*COMMIT)
    git("push", code=code)


def test_a_repositorys_own_hooks_path_is_followed_from_a_subfolder(tama, git, work, files):
    git("config", "core.hooksPath", "tools/hooks")
    Path("src").mkdir()
    tama("install", "git", "--workspace", "src", "--yes")
    git(*COMMIT)
    assert work()["commits"] == 1
    tama("uninstall")
    assert not Path("tools").exists()


def test_a_hooks_path_shared_by_every_repository_is_refused(tama, git, user, files):
    git("config", "--global", "core.hooksPath", user / "all-hooks")
    before = files()
    assert "shared by every repository" in tama("install", "git", "--yes", code=1)
    assert files() == before


def test_every_worktree_feeds_the_pet(tama, git, work):
    git("worktree", "add", "../second")
    tama("install", "git", "--workspace", "../second", "--yes")
    assert "Already connected" in tama("install", "git", "--yes")
    git(*COMMIT)
    git("-C", "../second", *COMMIT)
    assert work()["commits"] == 2


def test_outside_a_repository_it_says_so(tama, git, user):
    assert "not in a git repository" in tama("install", "git", "--workspace", user, code=1)


def test_with_tama_deleted_git_is_undisturbed(tama, git, user, monkeypatch):
    monkeypatch.setattr(launch, "ROOT", str(user / "deleted"))
    tama("install", "git", "--yes")
    git(*COMMIT, "--quiet")
    assert git(*COMMIT, "--quiet") + git("push", "--quiet") == ""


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
