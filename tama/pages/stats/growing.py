"""The page on what the pet is growing into, and the rule that decides it."""

from tama.content.library import Library
from tama.pages.blocks import Block, Fact, Note
from tama.sim import growth
from tama.sim.rules import Lineage
from tama.sim.state import Pet
from tama.text.words import tr
from tama.view.model import Progress, View
from tama.view.wording import duration

TENTHS = 10


def page(view: View, pet: Pet, library: Library) -> list[Block]:
    rules = library.book.rules.growth
    if pet.stage == "egg":
        waiting = Note(tr("Still an egg. Pats help it hatch: tama pat"))
        return [waiting, *_progress(view.progress)]
    if pet.stage == "adult":
        form = library.cast.forms.get(pet.form)
        grown = Note(tr("Fully grown: {form}", form=view.names.form), "magic", bold=True)
        hint = [Note(tr("The way there: {hint}", hint=tr(form.hint)), "dim")] if form else []
        return [grown, *hint, Note(tr("Its work so far scores:")), *_scores(pet, library, pet.form)]
    tier = view.status.fitness.tier or "" if view.status.fitness else ""
    adult = growth.adult_form(pet, library.book, tier)
    blocks: list[Block] = [*_progress(view.progress)]
    if pet.stage == "child":
        teen = library.name_of(growth.teen_form(pet, library.book))
        text = tr(
            "Next: {form} (mistakes: {n}; neat up to {most})",
            form=teen,
            n=pet.mistakes,
            most=rules.neat_teen_mistakes,
        )
        blocks.append(Note(text))
    if not pet.work.calls and adult in rules.adults:
        return [*blocks, Note(tr("The work it watches will decide its adult form."), "dim")]
    return [
        *blocks,
        Note(tr("Heading for {form}", form=library.name_of(adult)), "magic", bold=True),
        Note(_reason(pet, adult, library.book.lineage), "dim"),
        *_scores(pet, library, adult),
    ]


def _progress(progress: Progress | None) -> list[Fact]:
    if not progress:
        return []
    minutes, calls = progress.minutes_needed, progress.calls_needed
    age = f"{duration(min(progress.minutes, minutes))}/{duration(minutes)}"
    facts = [Fact(tr("Age"), age, "good", (progress.minutes, minutes))]
    if calls:
        made = min(progress.calls, calls)
        facts.append(Fact(tr("Calls"), f"{made}/{calls}", "good", (made, calls)))
    return facts


def _reason(pet: Pet, adult: str, lineage: Lineage) -> str:
    """Each of the first four adults has a rule of its own, which comes before the scores."""
    night = pet.work.night_turns * 100 // max(1, pet.work.turns)
    reasons = {
        lineage.neglected: tr("Its care mistakes ({n}) come before any score.", n=pet.mistakes),
        lineage.model: tr("Near-perfect care and discipline come before any score."),
        lineage.athlete: tr("It is thriving on your training, which comes before any score."),
        lineage.night_owl: tr("{n}% of turns end at night, which comes before any score.", n=night),
    }
    return reasons.get(adult) or tr("The highest score decides:")


def _scores(pet: Pet, library: Library, chosen: str) -> list[Fact]:
    scores = growth.adult_scores(pet, library.book.rules.growth)
    return [
        Fact(
            library.name_of(form),
            f"{score // TENTHS:,}",
            "magic" if form == chosen else "info",
            (score, max(scores.values())),
        )
        for form, score in sorted(scores.items(), key=lambda scored: -scored[1])
    ]
