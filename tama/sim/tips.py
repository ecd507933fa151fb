"""What is explained once: on the status line for a few minutes, and by the next command."""

from tama.sim import screen_time
from tama.sim.life import Life
from tama.sim.rules import Rules
from tama.sim.state import MINUTE, World


def due(world: World, rules: Rules) -> list[str]:
    """The tips that no command has printed yet, and that apply now."""
    return [tip for tip in world.tips if _applies(tip, world, rules)]


def showing(world: World, rules: Rules) -> str:
    """The one to show beside the pet, if any."""
    since = world.at - rules.time.tip_minutes * MINUTE
    return next((tip for tip in due(world, rules) if world.tips[tip] > since), "")


def begin(life: Life) -> None:
    """At a prompt the keeper is looking, so that is when a tip's minutes start."""
    world = life.world
    for tip, began in world.tips.items():
        if not began and _applies(tip, world, life.rules) and not showing(world, life.rules):
            world.tips[tip] = world.at


def _applies(tip: str, world: World, rules: Rules) -> bool:
    return screen_time.debt_to_show(world, rules.screen) > 0 if tip == "debt" else not world.gentle
