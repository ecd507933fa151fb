"""Left or right: guess which way the pet will look. Device, band and command all play it here."""

from msgspec import Struct

from tama.app.ledger import Ledger
from tama.occasions import Occasion
from tama.sim.care import will_play
from tama.sim.events import Play, Side

GUESS_KEYS: dict[str, Side] = {
    **dict.fromkeys(("left", "l", "a"), "left"),
    **dict.fromkeys(("right", "r", "d"), "right"),
}
"""During a game. A hand that tries one of these letters must not scold it or put it to bed."""


class Game(Struct, frozen=True):
    rounds: int
    results: tuple[bool, ...]
    looked: str = ""
    ended_at: float = 0


def invite(ledger: Ledger) -> Game | None:
    """The game as it stands. A pet that will not play is asked anyway, so that it says why."""
    world = ledger.present()
    if world.pet and will_play(world):
        return Game(ledger.rules.care.game_rounds, tuple(world.pet.game))
    ledger.record(Play())
    return None


def guess(ledger: Ledger, game: Game, side: Side) -> Game | None:
    told = ledger.record(Play(side))
    round_ = next(
        (entry for entry in told if entry.occasion in (Occasion.ROUND_WON, Occasion.ROUND_LOST)),
        None,
    )
    if not round_ or not (pet := ledger.world.pet):
        return None
    if pet.game:
        return Game(game.rounds, tuple(pet.game), round_.thing)
    results = (*game.results, round_.occasion == Occasion.ROUND_WON)
    return Game(game.rounds, results, round_.thing, ended_at=round_.at)
