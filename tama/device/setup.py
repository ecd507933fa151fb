"""Set-up, in three sheets: connect the agents, choose a mode, and how to keep the pet in view."""

from typing import ClassVar

from msgspec.structs import replace

from tama.device.panel import Choice
from tama.device.sheet import Option, Outcome, Page, Sheet, Space
from tama.install import launch, sites
from tama.install.offers import Offer
from tama.live.effects import Configure, ConnectAgents
from tama.pages.blocks import GAP, Block, Note
from tama.text.words import tr
from tama.view.captions import ALERTS_ARE_ON
from tama.view.model import View
from tama.view.wording import KEEP_IN_VIEW

_MODES = {"g": "gentle", "c": "classic"}


class Connect(Sheet, frozen=True):
    widths: ClassVar[tuple[int, int]] = (48, 72)

    agents: tuple[Offer, ...]

    def page(self, view: View, room: Space) -> Page:
        blocks = [
            block for number, each in enumerate(self.agents, 1) for block in _plan(number, each)
        ]
        keys = [Choice("y", tr("connect") if self._chosen() else tr("go on"))]
        if not self.agents:
            other = tr("It can live on your shell or on git: tama install shell, tama install git")
            blocks = [
                Note(tr("No coding agent was found on this machine.")),
                GAP,
                Note(launch.as_typed(other)),
            ]
        elif any(each.pending for each in self.agents):
            promise = tr("Each file is backed up first, and tama uninstall undoes it all.")
            blocks += [
                Note(launch.as_typed(promise), "dim"),
                Note(tr("Press an agent's number to leave it out."), "dim"),
            ]
        return Page(tr("Connect your agent"), room.lay_out(blocks), keys=keys, aside="1/3")

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if key == "y" or (key == "enter" and not self._chosen()):
            return self, [ConnectAgents(self.agents)]
        if key == "n":
            return None, ()
        toggled = tuple(
            replace(each, wanted=not each.wanted) if key == str(number) and each.pending else each
            for number, each in enumerate(self.agents, 1)
        )
        return (Connect(toggled), ()) if toggled != self.agents else None

    def _chosen(self) -> bool:
        return any(each.pending and each.wanted for each in self.agents)


class Mode(Sheet, frozen=True):
    agents: tuple[Offer, ...]

    def page(self, view: View, room: Space) -> Page:
        blocks = [
            *_results(self.agents),
            Note(tr("A gentle pet gets by when you are busy, and always stays.")),
            Note(tr("A classic one needs care about hourly, and can leave after a warning.")),
        ]
        options = [
            Option(key, tr(mode), tr("now") if mode == view.settings.mode else "")
            for key, mode in _MODES.items()
        ]
        return Page(tr("Choose a mode"), room.lay_out(blocks), options, aside="2/3")

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if not (mode := _MODES.get(key)):
            return None
        return Ready(self.agents, view.status.work.calls), [Configure("mode", mode)]


class Ready(Sheet, frozen=True):
    agents: tuple[Offer, ...]
    calls_before: int

    def page(self, view: View, room: Space) -> Page:
        plans = [each.plan for each in self.agents if each.plan and each.connected]
        blocks: list[Block] = []
        if view.status.work.calls > self.calls_before:
            cheer = tr("It works! {name} just saw your agent at work.", name=view.status.name)
            blocks += [Note(cheer, "good", bold=True), GAP]
        elif plans:
            blocks += [Note(tr("Give your agent something to do, and watch."), bold=True), GAP]
            advice = sites.advice([plan.site.host for plan in plans])
            blocks += [*map(Note, advice), GAP]
        keep = launch.as_typed(tr(KEEP_IN_VIEW))
        blocks.append(Note(keep, "info"))
        keys = [Choice("a", tr("notify me"))] if plans and view.settings.alerts == "off" else []
        if keys:
            blocks += [GAP, Note(tr("It can notify you when an agent waits for you."))]
        elif plans:
            blocks += [GAP, Note(tr(ALERTS_ARE_ON, name=view.status.name), "good")]
        return Page(tr("All set"), room.lay_out(blocks), keys=keys, aside="3/3")

    def press(self, key: str, view: View, room: Space) -> Outcome | None:
        if key == "a" and view.settings.alerts == "off":
            return self, [Configure("alerts", "waiting")]
        return (None, ()) if key == "enter" else None


def _plan(number: int, agent: Offer) -> list[Block]:
    if not agent.plan:
        notes = [Note(agent.problem, "warning")]
    elif not agent.wanted:
        notes = [Note(tr("Left out."), "dim")]
    else:
        notes = [*map(Note, agent.plan.lines)] or [Note(tr("Already connected."), "good")]
    return [Note(f"{number}. {agent.title}", "accent", bold=True), *notes, GAP]


def _results(agents: tuple[Offer, ...]) -> list[Block]:
    notes = [
        Note(f"{each.title}: {each.problem}", "warning")
        if each.problem
        else Note(tr("{agent} is connected.", agent=each.title), "good")
        for each in agents
        if each.wanted
    ]
    return [*notes, GAP] if notes else []
