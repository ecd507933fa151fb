"""What tama's shell hook adds to a prompt, and a payload to time each host's hook with."""

import os
import pty
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from tama import hosts

SHELLS = {
    "bash": (".bashrc", "PS1='ready> '\n"),
    "zsh": (".zshrc", "PS1='ready> '\n"),
    "fish": (".config/fish/config.fish", "function fish_prompt; echo -n 'ready> '; end\n"),
}
PAUSE_SECONDS = 0.08
"""Between commands, for the hook in the background to finish, as it would while one types."""


def sample_payloads() -> dict[str, bytes]:
    """One finished call for each host."""
    return {name: hosts.module(name).HOST.sample for name in hosts.NAMES}


def added_ms(rounds: int = 40) -> dict[str, float]:
    """For each installed shell, how much longer the median command takes to get its prompt."""
    return {shell: _added_ms(shell, rounds) for shell in SHELLS if shutil.which(shell)}


class Terminal:
    """An interactive shell in a home of its own, whose start-up file ends with `setup`."""

    def __init__(self, shell: str, home: str, *, hooked: bool, setup: str = "") -> None:
        name, prompt = SHELLS[shell]
        os.makedirs(os.path.dirname(os.path.join(home, name)), exist_ok=True)
        # Without this folder, fish reads every manual page in the background when it first starts.
        os.makedirs(f"{home}/.local/share/fish/generated_completions", exist_ok=True)
        with open(os.path.join(home, name), "w", encoding="utf-8") as file:
            file.write(prompt + setup)
        variables = {"HOME": home, "PATH": os.environ["PATH"], "TERM": "dumb", "LANG": "C.UTF-8"}
        variables["TAMA_HOME"] = os.path.join(home, "tama")
        if hooked:
            tama = [sys.executable, "-m", "tama"]
            install = [*tama, "install", "shell", "--yes"]
            subprocess.run(install, env=variables, check=True, stdout=subprocess.DEVNULL)
        self.screen, device = pty.openpty()
        self.process = subprocess.Popen(
            [shell, "-i"],
            stdin=device,
            stdout=device,
            stderr=device,
            cwd=home,
            env=variables,
            start_new_session=True,
            # The first terminal that a session opens becomes its own.
            preexec_fn=lambda: os.close(os.open(os.ttyname(0), os.O_RDWR)),
        )
        os.close(device)
        self._read_to_prompt(b"\n")

    def enter(self, line: str) -> tuple[str, float]:
        """What the command printed, and the seconds from Enter to the next prompt."""
        os.write(self.screen, line.encode())
        while select.select([self.screen], [], [], PAUSE_SECONDS)[0]:
            os.read(self.screen, 4096)
        began = time.perf_counter()
        os.write(self.screen, b"\r")
        return self._read_to_prompt(b""), time.perf_counter() - began

    def close(self) -> None:
        time.sleep(PAUSE_SECONDS)
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def _read_to_prompt(self, seen: bytes) -> str:
        while b"ready> " not in seen.partition(b"\n")[2]:
            if not select.select([self.screen], [], [], 10)[0]:
                raise TimeoutError(seen)
            seen += os.read(self.screen, 4096)
        return seen.decode(errors="replace")


def _added_ms(shell: str, rounds: int) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pair = [Terminal(shell, f"{folder}/{on}", hooked=on) for on in (False, True)]
        try:
            times = [[terminal.enter("true")[1] for terminal in pair] for _ in range(rounds)]
        finally:
            for terminal in pair:
                terminal.close()
    plain, hooked = map(statistics.median, zip(*times, strict=True))
    return 1000 * float(hooked - plain)
