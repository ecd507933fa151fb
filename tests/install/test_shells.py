"""Real bash, zsh, fish and PowerShell, typed at in tmux."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

import pytest

from tama.install import launch, shells

# Each has a prompt hook of the user's own, which logs the status that it sees.
START_UP = {
    "bash": (".bashrc", "HISTCONTROL=ignoreboth\nPROMPT_COMMAND='echo $? >> ~/statuses'"),
    "zsh": (".zshrc", "precmd() { echo $? >> ~/statuses }"),
    "fish": (
        ".config/fish/config.fish",
        "function fish_prompt; echo -n '> '; end\n"
        "function mine --on-event fish_prompt; echo $status >> ~/statuses; end",
    ),
    "pwsh": (
        ".config/powershell/Microsoft.PowerShell_profile.ps1",
        "function prompt { $ok = $?; Add-Content ~/statuses ($ok ? 0 : $LASTEXITCODE); '> ' }",
    ),
}


unix_shells = pytest.mark.parametrize("shell", ["bash", "zsh", "fish"], indirect=True)
only_bash = pytest.mark.parametrize("shell", ["bash"], indirect=True)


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
    name = {"fish": "status", "pwsh": "LASTEXITCODE"}.get(shell.name, "?")
    shell.enter(f'echo "was ${name}"')
    wait_for(lambda: "was 7\n" in shell.screen)
    assert "tama" not in shell.screen.replace(os.environ["HOME"], "")


@unix_shells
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


@only_bash
def test_an_empty_or_hidden_line_does_not_repeat_the_last_command(shell, tama, work):
    tama("install", "shell", "--yes")
    shell.open()
    for line in "git commit --allow-empty -m tools", "", " ls", " KEY=private", "pytest 0":
        shell.enter(line)
    wait_for(lambda: work().get("calls", 0) >= 4 and work().get("tests_passed"))
    assert (work()["calls"], work()["commits"]) == (4, 1)


@only_bash
def test_a_bash_before_4_4_counts_a_repeat_that_history_skips(shell, tama, user, work):
    tama("install", "shell", "--yes")
    with (user / ".bashrc").open("a") as bashrc:
        bashrc.write("_tama_bash=302 PS0=\n")
    shell.open()
    for line in "pytest 3", "pytest 3", "", "pytest 3", "pytest 0":
        shell.enter(line)
    wait_for(lambda: work().get("tests_passed") and work()["calls"] >= 4)
    assert work() == {"calls": 4, "tests_failed": 3, "tests_passed": 1}


@only_bash
def test_another_terminals_command_in_a_shared_history_is_not_ours(shell, tama, save, work):
    sharing = "history -a; history -c; history -r; echo 0 >> ~/statuses"
    save(".bashrc", f"HISTCONTROL=ignoreboth:erasedups\nPROMPT_COMMAND='{sharing}'")
    tama("install", "shell", "--yes")
    shell.open()
    for line in "ls", "ls", " ls", " ls", "ls":
        with open(os.path.expanduser("~/.bash_history"), "a") as history:
            history.write("pytest 1\n")
        shell.enter(line)
    shell.enter("pytest 2")
    wait_for(lambda: work().get("tests_failed") and work()["calls"] >= 4)
    assert (work().get("tests_passed"), work()["tests_failed"]) == (None, 1)


# What matters of bash-preexec: the first command after its part of the prompt is the user's.
PREEXEC = """
bash_preexec_imported=defined
precmd() { echo $? >> ~/statuses; }
run() { local code=$? each; for each in "${precmd_functions[@]}" precmd; do
  again $code; $each; done; }
again() { return $1; }
trap '[[ -z $__bp_preexec_interactive_mode || $BASH_COMMAND == _tama_prompt* ]] ||
  echo "$BASH_COMMAND" >> ~/seen; __bp_preexec_interactive_mode=' DEBUG
PROMPT_COMMAND+=$'\nrun\n__bp_preexec_interactive_mode=on'
"""


@only_bash
@pytest.mark.parametrize("loaded_first", [True, False])
def test_bash_preexec_misses_no_command(shell, tama, save, user, work, loaded_first):
    bashrc = save(".bashrc", PREEXEC * loaded_first)
    tama("install", "shell", "--yes")
    bashrc.write_text(bashrc.read_text() + PREEXEC * (not loaded_first))
    shell.open()
    assert [shell.enter(line) for line in ("pytest 3", "pytest 0")] == [3, 0]
    wait_for(lambda: work().get("tests_passed"))
    assert work() == {"calls": 2, "tests_passed": 1, "tests_failed": 1}
    assert (user / "seen").read_text() == "pytest 3\npytest 0\n"


@pytest.mark.parametrize("existing", [None, ".profile", ".bash_profile"])
def test_on_macos_a_login_bash_is_connected_too(tama, save, files, monkeypatch, existing):
    monkeypatch.setattr(shells, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("SHELL", "/bin/bash")
    save(".bashrc", "echo not for login shells\n")
    if existing:
        save(existing, "MINE=kept\n")
    before = files()
    tama("install", "shell", "--yes")
    login = ["bash", "-lic", "echo $MINE $(type -t _tama_prompt)"]
    said = subprocess.run(login, capture_output=True, text=True, start_new_session=True).stdout
    assert said.split() == ["kept"] * bool(existing) + ["function"]
    tama("uninstall", "shell")
    assert files() == before


@pytest.mark.parametrize("shell", ["pwsh"], indirect=True)
def test_in_powershell_a_missing_runner_is_no_failed_test(shell, tama, work):
    tama("install", "shell", "--yes")
    tama("doctor")
    shell.open()
    for line in "pytest 3", "jest", "", "pytest 0":
        shell.enter(line)
    wait_for(lambda: work().get("tests_passed") and work()["calls"] == 3)
    assert work()["tests_failed"] == 1


def test_a_powershell_profile_in_utf_16_is_left_alone(tama, save, programs):
    programs("pwsh")
    profile = save(START_UP["pwsh"][0], "Set-Alias g git".encode("utf-16"))
    assert "left alone" in tama("install", "shell", "--yes", code=1)
    assert profile.read_text("utf-16") == "Set-Alias g git"


def test_after_a_purge_an_open_terminal_lays_no_new_egg(shell, tama, home, user, save):
    tama("install", "shell", "--yes")
    shell.open()
    spy = save("bin/spy", "#!/bin/sh\ncat >> ~/told\n", 0o755)
    spelling = {"fish": "set _tama_hook {}", "pwsh": "$_tama_hook = @('{}', 'x')"}
    shell.enter(spelling.get(shell.name, "_tama_hook=({})").format(spy))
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


@unix_shells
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
