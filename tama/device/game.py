"""Left or right: guess which way the pet will look."""

from tama.app.app import App
from tama.live.surface import Message
from tama.sim.care import will_play
from tama.text.spans import Row, Span
from tama.text.words import run_on, tr

RESULT_SECONDS = 4


class Game(Message, frozen=True):
    """A game as it stands. It is also the answer to starting one, and to each guess."""

    rounds: int
    results: tuple[bool, ...]
    looked: str = ""
    ended_at: float = 0

    def caption(self) -> Row:
        marks = [Span("● ", "good") if won else Span("× ", "bad") for won in self.results]
        marks.append(Span("· " * (self.rounds - len(self.results)), "dim"))
        score = tr("{wins} of {rounds}", wins=sum(self.results), rounds=self.rounds)
        return [*marks, Span(" " + (score if self.ended_at else tr("left or right?")))]

    def sentence(self) -> str:
        if not self.looked:
            return tr("Which way will it look? Type left or right.")
        told = tr("It looks left.") if self.looked == "left" else tr("It looks right.")
        result = tr("You guessed it.") if self.results[-1] else tr("You missed.")
        if self.ended_at:
            score = tr("You won {wins} of {rounds}.", wins=sum(self.results), rounds=self.rounds)
            return run_on(told, result, score)
        return run_on(told, result, tr("Round {n}: left or right?", n=len(self.results) + 1))


class Refused(Message, frozen=True):
    """The pet will not play, and has said why."""


def begin(app: App) -> Game | Refused:
    world = app.present()
    if world.pet and will_play(world):
        return Game(app.rules.care.game_rounds, tuple(world.pet.game))
    app.act("play", guess="")
    return Refused()


def guess(app: App, game: Game, side: str) -> Game | Refused:
    remarks = app.act("play", guess=side)
    round_ = next((r for r in remarks if r.occasion in ("round_won", "round_lost")), None)
    if not round_ or not app.world.pet:
        return Refused()
    if so_far := tuple(app.world.pet.game):
        return Game(game.rounds, so_far, round_.thing)
    results = (*game.results, round_.occasion == "round_won")
    return Game(game.rounds, results, round_.thing, ended_at=round_.at)
