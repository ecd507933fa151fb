"""What this machine remembers of the place and of the others there. It is kept in the save."""

import msgspec
from msgspec import Struct

from tama.sim.state import DAY, HOUR, World
from tama.store.database import Database
from tama.sync.parcels import Machine

SILENT_AFTER = 30 * DAY
"""A machine that has said nothing for this long no longer holds the others up."""
GONE_AFTER = 90 * DAY
"""Then its files are cleared away. Should it come back, it writes them again."""
IN_FLIGHT = HOUR
"""A hook may still be storing an event that is dated before its machine last spoke."""


class Company(Struct):
    joined_at: int = 0
    me: Machine | None = None
    """As last published."""
    origin: str = ""
    """Under which it was."""
    others: dict[str, Machine] = {}
    taken: dict[str, str] = {}
    """The stamp of each file that has been taken in."""
    sent: dict[str, str] = {}
    """For each file of ours, a digest of what it was made from."""
    things: str = ""
    """A digest of our workouts and theme, as of when the place last had all of them."""
    held: int = 0
    """How many of our events are in another machine's checkpoint."""
    newer_seen: bool = False
    failing_since: int = 0

    def present(self, now: int) -> dict[str, Machine]:
        return {
            origin: machine
            for origin, machine in self.others.items()
            if not machine.left and now - machine.heard < SILENT_AFTER
        }

    def gone(self, checkpoint: World, now: int) -> list[str]:
        """Machines that have long been silent, and all of whose work is in the checkpoint."""
        return [
            origin
            for origin, machine in self.others.items()
            if now - machine.heard >= GONE_AFTER and checkpoint.has(origin) >= machine.last
        ]

    def leads_or_agrees(self, me: Machine) -> bool:
        """Whether this machine plays by the rules that hold, and so may write checkpoints."""
        everyone = [me, *self.present(me.heard).values()]
        leader = min(everyone, key=lambda machine: (machine.joined_at, machine.rules))
        return leader.rules == me.rules and not self.newer_seen

    def complete_until(self, world: World, now: int) -> int:
        """No event can still arrive that is dated before this."""
        times = [now]
        for origin, machine in self.present(now).items():
            if world.has(origin) >= machine.last:
                times.append(machine.heard)
            else:
                times.append(world.shares[origin].at if origin in world.shares else 0)
        return min(times) - IN_FLIGHT


def from_meta(text: str) -> Company:
    try:
        return msgspec.json.decode(text, type=Company)
    except msgspec.DecodeError:
        return Company()  # All of it can be learnt again from the place.


def load(save: Database) -> Company:
    return from_meta(save.get("company"))


def store(save: Database, company: Company) -> None:
    save.put("company", msgspec.json.encode(company).decode())
