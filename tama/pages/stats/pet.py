"""The pages on how the pet is kept, who it is, and the work that it has watched."""

from tama.content.library import Library
from tama.pages.blocks import Block, Fact, Note
from tama.sim import identity, keeper
from tama.sim.rules import LevelRules, Rules
from tama.sim.state import Identity, Pet, World
from tama.text.words import later, tr
from tama.view.model import Status, View
from tama.view.wording import word

STAT_COLOURS = {
    "debug": "info",
    "patience": "good",
    "chaos": "bad",
    "wisdom": "magic",
    "snark": "warning",
}
_WORK = {
    later("Reads"): ("read", "search", "web"),
    later("Edits"): ("edit",),
    later("Commands"): ("shell",),
    later("Tests passed"): ("test_pass",),
    later("Tests failed"): ("test_fail",),
    later("Commits"): ("commit",),
    later("Pushes"): ("push",),
}


def care(view: View, world: World, rules: Rules) -> list[Block]:
    status = view.status
    weight = tr("{n} g, overweight") if view.overweight else tr("{n} g")
    return [
        *([Note(status.warning, "bad")] if status.warning else []),
        *([Note(view.sync_trouble, "warning")] if view.sync_trouble else []),
        Fact(tr("Age"), view.names.age),
        Fact(tr("Weight"), weight.format(n=status.weight), "warning" if view.overweight else ""),
        Fact(tr("Mistakes"), str(status.mistakes)),
        Fact(tr("Discipline"), str(status.discipline), "info", (status.discipline, 100)),
        experience(view),
        Fact(tr("Streak"), streak(status.streak)),
        *_unlocks(status.level, keeper.best_level(world.keeper), rules.levels),
    ]


def character(view: View, library: Library) -> list[Block]:
    names, status = view.names, view.status
    squashed = library.book.rules.work.epic_squashed_bugs
    able = identity.at_least(status.rarity, "epic")
    facts = {
        tr("Kind"): kind(status, names.species),
        tr("Nature"): names.personality,
        tr("Trait"): names.trait,
        tr("Path"): names.path,
        tr("Ability"): tr("a green run squashes {n} bugs", n=squashed) if able else "",
    }
    return [*(Fact(label, value) for label, value in facts.items() if value), *stats(view)]


def work(pet: Pet) -> list[Block]:
    if not pet.work.calls:
        return [Note(tr("No work seen yet. Connect an agent: tama install"), "dim")]
    counts = {
        tr(label): sum(pet.work.marks.get(mark, 0) for mark in marks)
        for label, marks in _WORK.items()
    }
    most = max(counts.values())
    return [
        Fact(tr("Tool calls"), f"{pet.work.calls:,}"),
        *(Fact(label, f"{count:,}", "info", (count, most)) for label, count in counts.items()),
        Fact(tr("Turns"), f"{pet.work.turns:,}"),
        *([Fact(tr("Tokens"), f"{pet.work.tokens:,}")] if pet.work.tokens else []),
    ]


def stats(view: View) -> list[Fact]:
    return [
        Fact(word(stat), str(value), STAT_COLOURS.get(stat, "info"), (value, 100))
        for stat, value in view.status.stats.items()
    ]


def experience(view: View) -> Fact:
    earned, span = view.xp_progress
    text = tr("{n}/{most} XP", n=earned, most=span) if earned < span else tr("top level")
    return Fact(view.names.level, text, "accent", view.xp_progress)


def kind(rolled: Identity | Status, species: str) -> str:
    text = tr("shiny {rarity} {species}") if rolled.shiny else tr("{rarity} {species}")
    return text.format(rarity=word(rolled.rarity), species=species)


def tally(calls: int, passes: int, commits: int) -> str:
    return tr(
        "calls {calls}, green runs {passes}, commits {commits}",
        calls=f"{calls:,}",
        passes=f"{passes:,}",
        commits=f"{commits:,}",
    )


def streak(days: int) -> str:
    return tr("day {n}", n=days) if days else tr("none")


def _unlocks(level: int, best: int, rules: LevelRules) -> list[Note]:
    """The next two things that a level brings. Prestige takes none away, so it skips those."""
    if level >= rules.highest:
        return [Note(tr("Begin again, with higher stats: tama prestige"), "dim")]
    rewards = (
        (rules.loop_coach_level, later("Level {n}: spots edit loops")),
        (rules.clock_coach_level, later("Level {n}: minds the clock")),
        (rules.path_level, later("Level {n}: chooses a path")),
    )
    ahead = sorted(reward for reward in rewards if reward[0] > best)
    ahead.append((rules.highest, later("Level {n}: prestige")))
    return [Note(tr(text, n=at), "dim") for at, text in ahead[:2]]
