"""Reading back a command that some tama installed, to see where it leads without running it."""

import glob
import os
import re
import shlex

from msgspec import Struct

from tama.base.home import Home
from tama.install import disk, launch

_WORD = r"""(?:'[^']*+'|"'"|[^\s'"();|&<>])++"""
_FISH_WORD = r"'(?:[^'\\]|\\.)*+'"


class HookCommand(Struct, frozen=True):
    """What `launch.words` put together."""

    python: str
    script: str
    data: str
    roots: list[str]

    @property
    def needs(self) -> list[str]:
        return [self.python, self.script, *(root for root in self.roots if not _floats(root))]

    def is_broken(self) -> bool:
        roots = (glob.escape(root).replace(launch.ANY_MINOR, "python3.*") for root in self.roots)
        there = all(map(os.path.exists, self.needs)) and all(map(glob.glob, roots))
        # A copy of 1.0.0 cannot open today's save. Its scripts know nothing of `ANY_MINOR`.
        return not there or launch.ANY_MINOR not in disk.read_text(self.script)

    def feeds(self, home: Home) -> bool:
        return os.path.realpath(self.data) == os.path.realpath(home.data)

    def is_this_copy(self) -> bool:
        return self.python == launch.portable(launch.python())


def words_in(line: str) -> list[str]:
    """The first command in the line that runs a bare Python."""
    word = _FISH_WORD if line.startswith("set -g ") else _WORD
    found = re.search(rf"(& )?({word} '?-I'? '?-S'?(?: (?!2>){word})+)", line, re.DOTALL)
    if not found:
        return []
    shell = "powershell" if found[1] else "fish" if word == _FISH_WORD else "sh"
    return [_unquoted(shell, each) for each in re.findall(word, found[2], re.DOTALL)]


def call_in(line: str) -> HookCommand | None:
    words = words_in(line)
    # Flags and the host's name have no slash.
    match [*words[:1], *(word for word in words[1:] if "/" in word)]:
        case [python, script, data, _, *roots]:
            return HookCommand(python, script, data, roots)
    return None


def _floats(root: str) -> bool:
    return launch.ANY_MINOR in root


def _unquoted(shell: str, word: str) -> str:
    if shell == "sh" or not word.startswith("'"):
        return "".join(shlex.split(word))
    doubled = r"(['‘’‚‛])\1" if shell == "powershell" else r"\\(['\\])"
    return re.sub(doubled, r"\1", word[1:-1])
