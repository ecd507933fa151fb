"""The coding agents on this machine, as set-up offers to connect them."""

from msgspec import Struct
from msgspec.structs import replace

from tama.base.errors import TamaError
from tama.base.home import Home
from tama.install import installer, sites


class Offer(Struct, frozen=True):
    """A coding agent on this machine. It has no plan when its files cannot be understood."""

    title: str
    plan: installer.Plan | None
    problem: str = ""
    wanted: bool = True

    @property
    def pending(self) -> bool:
        return bool(self.plan and self.plan.changes)

    @property
    def connected(self) -> bool:
        return bool(self.plan and self.wanted and not self.problem)


def find(home: Home) -> tuple[Offer, ...]:
    return tuple(_look_at(host, home) for host in sites.detected())


def _look_at(host: str, home: Home) -> Offer:
    try:
        return Offer(sites.title(host), installer.plan(host, home))
    except (TamaError, OSError) as error:
        return Offer(sites.title(host), None, str(error))


def accept(agent: Offer) -> Offer:
    """Trouble with one agent does not keep the others from being connected."""
    try:
        if agent.plan and agent.wanted:
            installer.apply(agent.plan)
    except (TamaError, OSError) as error:
        return replace(agent, problem=str(error))
    return agent
