"""How a game of left or right stands, in marks and in words."""

from tama.live.game import Game
from tama.text.spans import Row, Span
from tama.text.words import run_on, tr

RESULT_SECONDS = 4


def caption(game: Game) -> Row:
    marks = [Span("● ", "good") if won else Span("× ", "bad") for won in game.results]
    marks.append(Span("· " * (game.rounds - len(game.results)), "dim"))
    score = tr("{wins} of {rounds}", wins=sum(game.results), rounds=game.rounds)
    return [*marks, Span(" " + (score if game.ended_at else tr("left or right?")))]


def sentence(game: Game) -> str:
    if not game.looked:
        return tr("Which way will it look? Type left or right.")
    told = tr("It looks left.") if game.looked == "left" else tr("It looks right.")
    result = tr("You guessed it.") if game.results[-1] else tr("You missed.")
    if game.ended_at:
        score = tr("You won {wins} of {rounds}.", wins=sum(game.results), rounds=game.rounds)
        return run_on(told, result, score)
    return run_on(told, result, tr("Round {n}: left or right?", n=len(game.results) + 1))
