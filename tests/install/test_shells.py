"""Real bash, zsh and fish, typed at in tmux."""

import os
import shutil
import subprocess
import sys
import tempfile
import time

import pytest

from tama.install import launch

# Each has a prompt hook of the user's own, which logs the status that it sees.
START_UP = {
    "bash": (".bashrc", "HISTCONTROL=ignoreboth\nPROMPT_COMMAND='echo $? >> ~/statuses'"),
    "zsh": (".zshrc", "precmd() { echo $? >> ~/statuses }"),
    "fish": (
        ".config/fish/config.fish",
        "function fish_prompt; echo -n '> '; end\n"
        "function mine --on-event fish_prompt; echo $status >> ~/statuses; end",
    ),
}


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Shell:
    def __init__(self, name, user, socket):
        self.name, self.log, self.socket = name, user / "statuses", socket

    def tmux(self, *words):
        command = ["tmux", "-f", os.devnull, "-S", self.socket, *words]
        return subprocess.run(command, capture_output=True, text=True).stdout

    def open(self):
        self.log.touch()
        self.tmux("new-session", "-d", "-x", "200", "-y", "50", self.name, "-i")
        wait_for(self.log.read_text)

    def enter(self, line):
        """Returns the status that the user's own prompt hook saw."""
        before = self.log.read_text()
        self.tmux("send-keys", line, "Enter")
        wait_for(lambda: self.log.read_text() != before)
        return int(self.log.read_text().split()[-1])

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")


@pytest.fixture(params=START_UP)
def shell(request, user, save, git, monkeypatch):
    """A shell that is not open yet, in a repository, where `pytest N` exits with N."""
    if not (shutil.which("tmux") and shutil.which(request.param)):
        pytest.skip(f"needs tmux and {request.param}")
    save(*START_UP[request.param])
    save("bin/pytest", "#!/bin/sh\nexit $1\n", 0o755)
    save("bin/tama", f'#!/bin/sh\nexec "{sys.executable}" -m tama "$@"\n', 0o755)
    monkeypatch.setenv("PATH", str(user / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", launch.ROOT)
    # Without this folder, fish reads every manual page when it first starts.
    (user / ".local/share/fish/generated_completions").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        made = Shell(request.param, user, f"{folder}/tmux")
        yield made
        made.tmux("kill-server")


def test_tests_and_commits_reach_the_pet_and_the_status_is_untouched(shell, tama, work):
    tama("install", "shell", "--yes")
    shell.open()
    lines = ["pytest 0", "pytest 3", "pytest 3", "git commit --allow-empty -m More", "git push"]
    assert [shell.enter(line) for line in lines] == [0, 3, 3, 0, 0]
    wait_for(lambda: work().get("calls") == 5)
    assert work() == {"calls": 5, "tests_passed": 1, "tests_failed": 2, "commits": 1, "pushes": 1}
    shell.enter("pytest 7")
    shell.enter("echo was $status" if shell.name == "fish" else "echo was $?")
    wait_for(lambda: "was 7\n" in shell.screen)
    assert "tama" not in shell.screen.replace(os.environ["HOME"], "")


def test_the_users_jobs_are_left_to_themselves(shell, tama, user):
    tama("install", "shell", "--yes")
    shell.open()
    last = "$last_pid" if shell.name == "fish" else "$!"
    shell.enter(f"sleep 600 & echo {last} > ~/started")
    shell.enter(f"echo {last} > ~/later; jobs > ~/jobs")
    assert (user / "later").read_text() == (user / "started").read_text() != "\n"
    (job,) = (user / "jobs").read_text().splitlines()
    assert "sleep" in job
    shell.enter(f"kill {last}")


def test_a_commit_and_a_push_that_git_reports_too_count_once(shell, tama, work):
    for host in "shell", "git":
        tama("install", host, "--yes")
    shell.open()
    shell.enter("git commit --allow-empty -m More && git push")
    shell.enter("pytest 0")
    wait_for(lambda: work().get("tests_passed"))
    assert (work()["commits"], work()["pushes"]) == (1, 1)


@pytest.mark.parametrize("shell", ["bash"], indirect=True)
def test_an_empty_or_hidden_line_does_not_repeat_the_last_command(shell, tama, work):
    tama("install", "shell", "--yes")
    shell.open()
    for line in "git commit --allow-empty -m tools", "", " ls", " KEY=private", "pytest 0":
        shell.enter(line)
    wait_for(lambda: work().get("calls", 0) >= 4 and work().get("tests_passed"))
    assert (work()["calls"], work()["commits"]) == (4, 1)


def test_after_a_purge_an_open_terminal_lays_no_new_egg(shell, tama, home, user, save):
    tama("install", "shell", "--yes")
    shell.open()
    spy = save("bin/spy", "#!/bin/sh\ncat >> ~/told\n", 0o755)
    shell.enter(f"set _tama_hook {spy}" if shell.name == "fish" else f"_tama_hook=({spy})")
    assert shell.enter("tama uninstall --purge --yes") == 0
    shell.enter("true")
    assert not os.path.exists(home.data)
    shell.enter(f"mkdir {home.data}")
    wait_for(lambda: (user / "told").exists() and "mkdir" in (user / "told").read_text())
    assert "uninstall" not in (user / "told").read_text()


def test_with_tama_deleted_the_shell_says_nothing(shell, tama, user, monkeypatch):
    monkeypatch.setattr(launch, "ROOT", str(user / "deleted"))
    tama("install", "shell", "--yes")
    shell.open()
    assert shell.enter("pytest 3") == 3
    assert "deleted" not in shell.screen


def test_the_tab_key_completes_commands_and_their_arguments(shell):
    shell.open()
    load = "tama completion fish | source"
    shell.enter(load if shell.name == "fish" else f'eval "$(tama completion {shell.name})"')
    for typed, completed in ("tama unin", "tama uninstall"), ("gem", "tama uninstall gemini"):
        shell.tmux("send-keys", typed, "Tab")
        wait_for(lambda: completed in shell.screen)  # noqa: B023


def test_a_push_with_nothing_to_send_is_only_a_command(send, work, git):
    def typed(*words):
        began = time.time()
        git(*words)
        ended = time.time()
        send("shell", f"0 {int((ended - began) * 1000)} {int(ended * 1e6)}\ngit push".encode())

    git("commit", "--allow-empty", "-m", "More")
    typed("push")
    typed("push")
    git("update-ref", "-d", "refs/remotes/origin/main")
    typed("fetch")  # As in `git pull && git push`.
    assert work() == {"calls": 3, "pushes": 1}


def test_ctrl_c_and_a_missing_runner_are_no_failed_tests(send, work):
    send("shell", b"130 900\npytest", b"127 1\npytest", b"0 50\ntama feed")
    assert work() == {"calls": 1}


@pytest.mark.parametrize("text", ["", "alias a=b", "alias a=b\r\n", "# caf\xe9\n"])
def test_start_up_files_come_back_as_they_were(tama, save, files, programs, text):
    programs("bash", "zsh", "fish")
    bashrc = save(".bashrc", text.encode("latin-1"))
    before = files()
    for _ in range(3):
        tama("install", "shell", "--yes")
    assert bashrc.read_bytes().count(b"hook.py") == 1
    tama("uninstall", "shell")
    assert files() == before


def test_each_shells_folder_variable_is_honoured(tama, user, programs, monkeypatch):
    programs("zsh", "fish")
    monkeypatch.setenv("ZDOTDIR", str(user / "z"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(user / "x"))
    tama("install", "shell", "--yes")
    assert {path.name for path in user.rglob("*") if path.is_file()} == {".zshrc", "tama.fish"}
    assert sorted(os.listdir(user)) == ["x", "z"]
