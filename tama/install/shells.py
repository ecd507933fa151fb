"""The start-up files that load one of `hooks/shell/` into an interactive shell."""

import os
import re
import shutil
import subprocess
import sys

import platformdirs

from tama.base.home import Home
from tama.install import disk, launch
from tama.install.scripts import BEGIN, END, Block
from tama.install.target import Target
from tama.text.words import tr

_BASH_OR_ZSH = """\
_tama_hook=({words})
_tama_data={data}
if [ -r {snippet} ]; then . {snippet}; fi"""
_FISH = """\
set -g _tama_hook {words}
set -g _tama_data {data}
if test -r {snippet}; source {snippet}; end"""
_POWERSHELL = """\
$global:_tama_hook = @({words})
$global:_tama_data = {data}
if (Test-Path -LiteralPath {snippet}) {{ . {snippet} }}"""
_FROM_BASHRC = f"""\
# A new terminal on macOS reads this file, and not ~/.bashrc.
[ -z "${{BASH_VERSION-}}" ] || eval "$(sed -n '/^{BEGIN}/,/^{END}/p' ~/.bashrc 2>/dev/null)\""""
_PROFILE = "Microsoft.PowerShell_profile.ps1"


def startup_files(home: Home, command: list[str]) -> list[Target]:
    """Of the shells that are installed, or whose file has travelled here."""
    user = os.path.expanduser("~")
    config = os.environ.get("XDG_CONFIG_HOME") or os.path.join(user, ".config")
    files = {
        "bash": os.path.join(user, ".bashrc"),
        "zsh": os.path.join(os.environ.get("ZDOTDIR") or user, ".zshrc"),
        "fish": os.path.join(config, "fish", "conf.d", "tama.fish"),
        "pwsh": os.path.join(config, "powershell", _PROFILE),
    }
    if launch.on_windows():
        documents = platformdirs.user_documents_dir()
        files["pwsh"] = os.path.join(documents, "PowerShell", _PROFILE)
        files["powershell"] = os.path.join(documents, "WindowsPowerShell", _PROFILE)
    found: list[Target] = [
        (Profile if path.endswith(".ps1") else StartupFile)(path, shell, command, home)
        for shell, path in files.items()
        if shutil.which(shell) or os.path.exists(path)
    ]
    return found + _login_file(user)


def _login_file(user: str) -> list[Target]:
    """A login bash reads only the first of these that exists, so a new one must hide none."""
    if sys.platform != "darwin":
        return []
    paths = [os.path.join(user, name) for name in (".bash_profile", ".bash_login", ".profile")]
    present = list(filter(os.path.exists, paths))
    chosen = [path for path in present if BEGIN in disk.read_text(path)]
    if os.environ.get("SHELL", "").endswith("bash"):
        chosen += (present or paths)[:1]
    return [Block(path, _FROM_BASHRC) for path in dict.fromkeys(chosen)]


class StartupFile(Block):
    def __init__(self, path: str, shell: str, command: list[str], home: Home) -> None:
        self.shell = shell
        kind = "ps1" if path.endswith(".ps1") else shell
        snippet, data = launch.script_path(f"shell/tama.{kind}"), launch.portable(home.data)
        lines = {"fish": _FISH, "ps1": _POWERSHELL}.get(kind, _BASH_OR_ZSH).format(
            words=(", " if kind == "ps1" else " ").join(map(self.quote, command)),
            data=self.quote(data),
            snippet=self.quote(snippet),
        )
        super().__init__(path, lines)

    def quote(self, word: str) -> str:
        return launch.quote(self.shell, word)

    def probes(self, text: str) -> list[list[str]]:
        if not shutil.which(self.shell):
            return []  # Dotfiles travel to machines that lack their shell.
        return list(map(self.runner, self.lines_in(text)[:1]))

    def runner(self, line: str) -> list[str]:
        run = "$_tama_hook" if self.shell == "fish" else '"${_tama_hook[@]}"'
        return launch.runner(self.shell, f"{line}\n{run}")


class Profile(StartupFile):
    """PowerShell's. `shell` is `pwsh`, or `powershell` for the one that comes with Windows."""

    def quote(self, word: str) -> str:
        """In ASCII, since Windows PowerShell reads a file without a BOM in the local code page."""
        if self.shell == "pwsh" or word.isascii():
            return launch.quote("powershell", word)
        plain = "'" + word.replace("'", "''") + "'"
        spelled = re.sub(
            r"[^ -~]", lambda c: f"' + [char]::ConvertFromUtf32({ord(c[0])}) + '", plain
        )
        return f"({spelled})"

    def runner(self, line: str) -> list[str]:
        run = "$program, $words = $_tama_hook; $input | & $program @words"
        return [self.shell, "-NoProfile", "-Command", f"{line}\n{run}"]

    def obstacle(self, text: str) -> str:
        if "\0" in text or "# SIG # Begin" in text:
            return tr("{path} is signed or is not UTF-8, so it was left alone", path=self.path)
        # Such a policy would greet every new window with an error about the profile.
        if launch.on_windows() and not self.holds_tama(text) and self._forbids_scripts():
            return tr(
                "{shell} may not run a profile; to allow it, run there: {command}",
                shell=self.shell,
                command="Set-ExecutionPolicy -Scope CurrentUser RemoteSigned",
            )
        return ""

    def _forbids_scripts(self) -> bool:
        if not shutil.which(self.shell):
            return False
        # What the window that tama runs in was started with does not hold for new ones.
        inherited = ("PSEXECUTIONPOLICYPREFERENCE", "PSMODULEPATH")
        variables = {key: value for key, value in os.environ.items() if key not in inherited}
        question = [self.shell, "-NoProfile", "-Command", "Get-ExecutionPolicy"]
        answer = subprocess.run(
            question, stdin=subprocess.DEVNULL, capture_output=True, env=variables, check=False
        )
        return answer.stdout.strip() in (b"Restricted", b"AllSigned")
