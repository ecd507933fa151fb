"""tama's part in one repository's hooks."""

import os
import re
import shlex
import shutil
import subprocess

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import launch
from tama.install.scripts import BEGIN, SHEBANG, Block
from tama.text.words import tr

ASIDE = ".before-tama"
_CHAIN = f'if [ -x "$0{ASIDE}" ]; then exec "$0{ASIDE}" "$@"; fi'
_SHELL_SCRIPT = r"#!.*\b(?:ba|da|k|z)?sh\b[^\r\n]*\n"

# Git has no hook for after a push. `pre-push` notes which process is pushing, and the push
# counts when that process goes on to move a remote-tracking ref.
_LINES = {
    "post-commit": """\
if [ ! -d "$(git rev-parse --git-path rebase-merge)" ]; then
  echo commit | {tell}
fi""",
    "pre-push": """{{ echo "$PPID" >{note}; }} 2>/dev/null || true""",
    "reference-transaction": """\
if [ "$1" = prepared ] && {{ read -r pusher <{note}; }} 2>/dev/null && [ "$pusher" = "$PPID" ]; then
  updates=$(cat)
  echo "$updates" | while read -r _ new ref; do
    case $ref in refs/remotes/*) ;; *) continue ;; esac
    [ "$(git rev-parse -q --verify "$ref")" != "$new" ] || continue
    rm -f {note}
    echo push | {tell}
    break
  done
  exec <<UPDATES
$updates
UPDATES
fi""",
}


def hooks_folder(workspace: str) -> str:
    """Where the repository at or above this folder keeps its hooks."""
    if not shutil.which("git"):
        raise TamaError(tr("git is not installed"))
    if not (folder := _git(workspace, "rev-parse", "--git-path", "hooks")):
        raise TamaError(tr("{path} is not in a git repository", path=workspace))
    scope = _git(workspace, "config", "--show-scope", "core.hooksPath")
    if scope.startswith(("global", "system")):
        raise TamaError(
            tr(
                "Your core.hooksPath is shared by every repository, and tama stays out of it; "
                "give this one its own with: git config core.hooksPath .git/hooks"
            )
        )
    return os.path.realpath(os.path.join(workspace, folder))


def _git(folder: str, *arguments: str) -> str:
    answer = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    return os.fsdecode(answer.stdout).rstrip("\r\n")


class GitHook(Block):
    """At the top of the user's shell script, which may exit anywhere.

    A hook of another kind, or a link to a shared one, is moved aside and run from tama's.
    """

    executable = True
    start = SHEBANG

    def __init__(self, path: str, home: Home, command: list[str]) -> None:
        note = shlex.quote(launch.portable(os.path.join(home.hosts, "pushing")))
        lines = _LINES[os.path.basename(path)].format(tell=launch.quiet("sh", command), note=note)
        chained = os.path.lexists(path + ASIDE) or _needs_moving(path)
        super().__init__(path, f"{lines}\n{_CHAIN}" if chained else lines)

    def insert(self, text: str) -> str:
        shebang, _, rest = (self.start if _needs_moving(self.path) else text).partition("\n")
        return f"{shebang}\n{self.block}{rest}"

    def aside(self) -> str:
        return self.path + ASIDE if _CHAIN in self.block else ""

    def obstacle(self, text: str) -> str:
        if self.holds_tama(text) or not os.path.lexists(self.path + ASIDE):
            return ""
        return tr("{path} is in the way; move it and try again", path=self.path + ASIDE)

    def probes(self, text: str) -> list[list[str]]:
        lines = [line for line in self.lines_in(text) if launch.is_ours(line, "git")]
        return [launch.runner("sh", line.partition(" | ")[2]) for line in lines]


def _needs_moving(path: str) -> bool:
    if not os.path.isfile(path) or os.path.islink(path):
        return os.path.lexists(path)
    with open(path, encoding="latin-1", newline="") as file:
        head = file.read(1000)
    return BEGIN not in head and not (re.match(_SHELL_SCRIPT, head) and os.access(path, os.X_OK))
