"""The rules, and the rulebook that the simulation is handed."""

from collections.abc import Iterable

from tama.base.home import Home
from tama.content.almanac import load_almanac
from tama.content.loader import ContentError, load
from tama.content.species import Cast
from tama.settings import choices
from tama.signals import MARKS
from tama.sim.rules import Rulebook, Rules
from tama.text.words import tr


def load_rulebook(home: Home, cast: Cast) -> Rulebook:
    rules = load(home, "rules", Rules, lambda rules: _check(rules, cast))
    almanac = load_almanac(home)
    goals: dict[str, list[tuple[int, str]]] = {}
    for name, prize in almanac.things.items():
        goals.setdefault(prize.measure, []).append((prize.at, name))
    grams = {name: form.grams for name, form in cast.forms.items()}
    return Rulebook(rules, cast.lineage, grams, almanac, goals)


def _check(rules: Rules, cast: Cast) -> None:
    """What the types cannot say: that each name in an open table means something."""
    _only("growth.stages", rules.growth.stages, ("baby", "child", "teen"))
    _only("screen.nags", rules.screen.nags, choices("nag"))
    adults = tuple(name for name, form in cast.forms.items() if form.stage == "adult")
    _only("growth.adults", rules.growth.adults, adults)
    for adult, worths in rules.growth.adults.items():
        _only(f"growth.adults.{adult}", worths, MARKS)
    if rules.needs.warn_hours > rules.needs.leave_hours:
        raise ContentError("needs.warn_hours", tr("must not be more than leave_hours"))


def _only(place: str, table: Iterable[str], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise ContentError(
                f"{place}.{key}", tr("is not one of {known}", known=", ".join(known))
            )
