"""Carrying out the effects that touch the save or the machine."""

import os
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tama.app import absence, eggs, upkeep
from tama.app.ledger import Ledger
from tama.art.stage import load_stage
from tama.base.files import write_whole
from tama.live import effects, game
from tama.live.surface import (
    AgentsConnected,
    AgentsFound,
    Browsed,
    Checked,
    Fetched,
    Message,
    Played,
    Returned,
    Saved,
)


def run(effect: effects.Effect, ledger: Ledger) -> Message | None:
    answer = _ERRANDS[type(effect)](effect, ledger)
    upkeep.share(ledger)
    return answer if isinstance(answer, Message) else None


def _lay_egg(_: effects.LayEgg, ledger: Ledger) -> None:
    ledger.record(eggs.egg(eggs.next_identity(ledger.library, ledger.present())))


def _fetch(effect: effects.Fetch, ledger: Ledger) -> Fetched:
    return Fetched(effect.purpose, ledger.present(), ledger.library, ledger.log(effect.entries))


def _browse(effect: effects.Browse, ledger: Ledger) -> Browsed:
    entries = ledger.log() if effect.purpose == "recap" else []
    stage = load_stage(ledger.home, effect.theme)
    return Browsed(effect.purpose, ledger.present(), ledger.library, entries, stage)


def _save_file(effect: effects.SaveFile, _: Ledger) -> Saved:
    import platformdirs

    folder = platformdirs.user_downloads_dir()
    path = os.path.join(folder if os.path.isdir(folder) else os.path.expanduser("~"), effect.name)
    write_whole(path, effect.text.encode(), 0o644)
    return Saved(path)


def _visit(_: effects.Visit, ledger: Ledger) -> Returned | None:
    away = absence.absence(ledger)
    absence.note(ledger)
    return Returned(away, ledger.library) if away else None


def _go_to_agent(_: effects.GoToAgent, ledger: Ledger) -> None:
    from tama.live.going import go_or_complain

    go_or_complain(ledger)


# The installers are slow to import, and seldom needed.


def _check_agents(_: effects.CheckAgents, ledger: Ledger) -> Checked:
    if any(pet.work.calls for pet in ledger.world.everyone):
        return Checked(connected=True)
    from tama.install import installer

    return Checked(bool(installer.connected(ledger.home)))


def _find_agents(_: effects.FindAgents, ledger: Ledger) -> AgentsFound:
    from tama.install import offers

    return AgentsFound(offers.find(ledger.home))


def _connect_agents(effect: effects.ConnectAgents, _: Ledger) -> AgentsConnected:
    from tama.install import offers

    return AgentsConnected(tuple(map(offers.accept, effect.offers)))


_ERRANDS: dict[type[effects.Effect], Callable[[Any, Ledger], object]] = {
    # The ledger dates and numbers the event that it is given, so it gets a copy.
    effects.RecordEvent: lambda effect, ledger: ledger.record(replace(effect.event)),
    effects.Configure: lambda effect, ledger: ledger.configure(effect.key, effect.text),
    effects.Invite: lambda _, ledger: Played(game.invite(ledger)),
    effects.Guess: lambda effect, ledger: Played(game.guess(ledger, effect.game, effect.side)),
    effects.LayEgg: _lay_egg,
    effects.Fetch: _fetch,
    effects.Browse: _browse,
    effects.SaveFile: _save_file,
    effects.Visit: _visit,
    effects.GoToAgent: _go_to_agent,
    effects.CheckAgents: _check_agents,
    effects.FindAgents: _find_agents,
    effects.ConnectAgents: _connect_agents,
}
