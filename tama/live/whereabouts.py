"""The pane that an agent runs in: going there, saying where it is, and whether it has the focus."""

import os
import shlex
import time
from contextlib import suppress

import msgspec

from tama.base.errors import TamaError
from tama.live.panes import run
from tama.text.words import tr
from tama.view.activity import Agent

AT_THE_KEYS = 60
"""Seconds since a key. It stands in for the focus where a terminal does not report that."""
MOST_PANES = 50

Screen = tuple[str, str]
"""A terminal's device, and all that it is called, in lower case."""


class Whereabouts:
    """A terminal that cannot be steered."""

    def __init__(self, agent: Agent) -> None:
        self.told, self.heard = agent.place, agent.heard

    def go(self) -> bool:
        """Bring the pane to the front. Returns whether the user now has it before them."""
        return False

    def describe(self) -> str:
        return ""

    def has_focus(self) -> bool:
        """Only the agent's own environment can ask this. Instead of no, it may raise."""
        window = os.environ.get("WINDOWID", "")
        active = window.isdecimal() and run("xprop", "-root", "_NET_ACTIVE_WINDOW")
        return bool(active) and hex(int(window)) in str(active).replace(",", " ").split()

    def screen(self, own: Screen) -> Screen:
        """Where to send a notification, given the agent's own terminal."""
        return own

    def lets_through(self) -> bool:
        """Whether a notification that the agent sends gets out."""
        return True

    def _shared(self, variable: str) -> bool:
        return os.environ.get(variable) == self.told.get(variable)


class Tmux(Whereabouts):
    """Each server numbers its panes from %0, so a pane means nothing without its server."""

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        self.pane, self.socket = self.told["TMUX_PANE"], _socket_in(self.told.get("TMUX", ""))

    def go(self) -> bool:
        started, _, pane = self._ask("#{start_time} #{pane_id}").partition(" ")
        if pane != self.pane or int(started) > self.heard:
            raise TamaError(tr("its pane is gone"))
        self._tmux("select-window", "-t", self.pane, ";", "select-pane", "-t", self.pane)
        if _socket_in(os.environ.get("TMUX", "")) != self.socket:
            return False
        with suppress(TamaError):  # With nobody attached there is no client to move.
            self._tmux("switch-client", "-t", self.pane)
        return True

    def describe(self) -> str:
        return shlex.join(["tmux", "-S", self.socket, "attach", "-t", self.pane])

    def has_focus(self) -> bool:
        reports_focus = self._tmux("show-options", "-sv", "focus-events") == "on"
        for pane, flags, active in self._clients("pane_id", "client_flags", "client_activity"):
            at_keys = time.time() - int(active) < AT_THE_KEYS
            if pane == self.pane and ("focused" in flags if reports_focus else at_keys):
                return True
        return False

    def screen(self, own: Screen) -> Screen:
        """tmux drops what a pane sends, so this is the terminal last used to look at tmux."""
        clients = self._clients(
            "client_activity", "client_tty", "client_termname", "client_termtype"
        )
        _, device, *names = max(clients, default=["", ""])
        return device, " ".join(names).lower()

    def lets_through(self) -> bool:
        return self._ask("#{allow-passthrough} #{window_active}") in ("all 0", "all 1", "on 1")

    def _clients(self, *fields: str) -> list[list[str]]:
        told = self._tmux("list-clients", "-F", "|".join(f"#{{{field}}}" for field in fields))
        return [line.split("|") for line in told.splitlines()]

    def _ask(self, question: str) -> str:
        return self._tmux("display-message", "-p", "-t", self.pane, question)

    def _tmux(self, *words: str) -> str:
        return run("tmux", "-S", self.socket, *words)


class Zellij(Whereabouts):
    def go(self) -> bool:
        """Not every version can focus a pane by its id, so this goes round until it is there."""
        if not self._shared("ZELLIJ_SESSION_NAME"):
            return False
        for _ in self._act("query-tab-names").splitlines():
            passed: list[list[str]] = []
            while (here := self._focused()) not in passed and len(passed) < MOST_PANES:
                if self._is_among(here):
                    return True
                passed.append(here)
                self._act("focus-next-pane")
            self._act("go-to-next-tab")
        return False

    def describe(self) -> str:
        return shlex.join(["zellij", "attach", self.told.get("ZELLIJ_SESSION_NAME", "")])

    def has_focus(self) -> bool:
        return self._is_among(self._focused())

    def screen(self, own: Screen) -> Screen:
        return own[0], ""  # The name is of the terminal outside, which its sequences never reach.

    def lets_through(self) -> bool:
        return False

    def _is_among(self, panes: list[str]) -> bool:
        return f"terminal_{self.told['ZELLIJ_PANE_ID']}" in panes

    def _focused(self) -> list[str]:
        clients = self._act("list-clients").splitlines()[1:]
        return [pane for client in clients for pane in client.split()[1:2]]

    def _act(self, action: str) -> str:
        return run(
            "zellij", "--session", self.told.get("ZELLIJ_SESSION_NAME", ""), "action", action
        )


class WezTerm(Whereabouts):
    def go(self) -> bool:
        self._cli("activate-pane", "--pane-id", self.told["WEZTERM_PANE"])
        return self._shared("WEZTERM_UNIX_SOCKET")

    def describe(self) -> str:
        return tr("WezTerm pane {id}", id=self.told["WEZTERM_PANE"])

    def has_focus(self) -> bool:
        clients = msgspec.json.decode(self._cli("list-clients", "--format", "json"))
        return any(
            str(client["focused_pane_id"]) == self.told["WEZTERM_PANE"]
            and client["idle_time"]["secs"] < AT_THE_KEYS
            for client in clients
        )

    def _cli(self, *words: str) -> str:
        socket = self.told.get("WEZTERM_UNIX_SOCKET", "")
        return run("wezterm", "cli", "--no-auto-start", *words, WEZTERM_UNIX_SOCKET=socket)


class KittyWindow(Whereabouts):
    """Without a socket to talk to, only the kitty that tama itself runs in can be steered."""

    def go(self) -> bool:
        if not self.told.get("KITTY_LISTEN_ON") and not self._shared("KITTY_PID"):
            return False
        self._remote("focus-window", f"--match=id:{self.told['KITTY_WINDOW_ID']}")
        return True

    def describe(self) -> str:
        return tr("kitty window {id}", id=self.told["KITTY_WINDOW_ID"])

    def has_focus(self) -> bool:
        if not self.told.get("KITTY_LISTEN_ON"):
            return False  # kitty itself then keeps quiet about a window that has the focus.
        match = f"--match=id:{self.told['KITTY_WINDOW_ID']} and state:focused"
        return any(top["is_focused"] for top in msgspec.json.decode(self._remote("ls", match)))

    def _remote(self, *words: str) -> str:
        return run("kitty", "@", *words, KITTY_LISTEN_ON=self.told.get("KITTY_LISTEN_ON", ""))


_BY_VARIABLE = {
    "TMUX_PANE": Tmux,
    "ZELLIJ_PANE_ID": Zellij,
    "WEZTERM_PANE": WezTerm,
    "KITTY_WINDOW_ID": KittyWindow,
}
"""A multiplexer comes before the terminal that it runs in."""


def place_of(agent: Agent) -> Whereabouts:
    kinds = (kind for variable, kind in _BY_VARIABLE.items() if variable in agent.place)
    return next(kinds, Whereabouts)(agent)


def _socket_in(variable: str) -> str:
    """`TMUX` is the socket, the server's process id and a session's number."""
    return variable.rsplit(",", 2)[0]
