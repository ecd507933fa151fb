"""The time together as the pet tells it. It is glad of company, and never of long hours."""

from msgspec import Struct

from tama.base.days import day_of
from tama.content.library import Library
from tama.occasions import Occasion
from tama.sim.almanac import postcard_of
from tama.sim.log import Entry
from tama.sim.state import Diary, Pet, World
from tama.text.safe import clean
from tama.text.words import later, run_on, tr
from tama.view.dates import date_of, spoken_day
from tama.view.model import View
from tama.view.wording import word

NAMED = 3
"""A sentence lists so many names, and counts the rest if they are several."""
HARD_DAY = 5
"""Red test runs in one day."""
_LINES = {
    "earnest": {
        "visits": later("You came by on {n} different days, and I loved every one."),
        "hardest": later("{date} was hard: {n} red runs. You stayed with it, and I was proud."),
        "ill": later("I was poorly on {date}, and very brave about it."),
        "trips": later("I got to see {places}! I waved at everyone."),
        "first_day": later("This is our very first day, and I already like it here."),
        "nobody": later("It was a quiet time. I kept your place warm and counted clouds."),
        "company": later("You kept me company on {n} of these {days} days. I loved it."),
        "tests": later("I kept score of the tests: {green} green, {red} red. I cheered a lot."),
        "rested": later("The time off was yours, and I am so glad you took it."),
        "unrested": later("You never took a day off. Please do; I will be right here."),
        "farewell": later("Thank you for having me."),
    },
    "sarcastic": {
        "visits": later("You turned up on {n} different days. Not that I was counting."),
        "hardest": later("Then there was {date}: {n} red runs. We have agreed not to discuss it."),
        "ill": later("I was ill on {date}. There were no flowers."),
        "trips": later("I inspected {places}. Home remains adequate."),
        "first_day": later("Day one. I have inspected the premises, and I suppose I'll stay."),
        "nobody": later("Nothing happened. Some of our finest work, I thought."),
        "company": later("You turned up on {n} of these {days} days. Not that I was counting."),
        "tests": later("The tests went {green} green, {red} red. I take credit for the green."),
        "rested": later("The rest of the time you had a life, I hear. Keep that up."),
        "unrested": later("Not one day off. Take one; I could use the peace."),
        "farewell": later("I'd do it all again. Don't make it weird."),
    },
    "chill": {
        "visits": later("We hung out on {n} different days. Good times."),
        "hardest": later("{date} was uphill: {n} red runs. Some days are."),
        "ill": later("Got sick on {date}. Mostly lay down, so not a big change."),
        "trips": later("Drifted through {places}. Good spots to sit."),
        "first_day": later("First day. Found a good spot. No rush."),
        "nobody": later("A slow stretch. I napped through most of it. Recommended."),
        "company": later("We hung out on {n} of these {days} days. Good times."),
        "tests": later("Tests came and went: {green} green, {red} red. It all works out."),
        "rested": later("The rest was time off. That counts too."),
        "unrested": later("No days off, though. Take one. The code will keep."),
        "farewell": later("Same spot tomorrow. Or whenever."),
    },
}


class Period(Struct, frozen=True):
    days: list[Diary]
    is_first_day: bool
    entries: list[Entry]
    growing: list[Entry]
    """Every step of the present pet's growth, also those before these days."""
    elders: list[Pet]
    keepsakes: list[str]

    @staticmethod
    def met_on(page: Diary) -> bool:
        return bool(page.calls or page.turns or page.care)

    @property
    def days_met(self) -> int:
        return sum(map(self.met_on, self.days)) or int(self.is_first_day)

    def total(self, measure: str) -> int:
        return sum(getattr(page, measure) for page in self.days)


def story(period: Period, view: View, world: World, library: Library) -> list[str]:
    """A few short paragraphs."""
    voice = _LINES[view.status.personality]
    green, red = period.total("tests_passed"), period.total("tests_failed")
    tests = tr(voice["tests"], green=f"{green:,}", red=f"{red:,}") if green else ""
    paragraphs = (
        _company(period, world, voice),
        (_growing(period, view, library), _elders(period), _training(view)),
        _own_life(period, library, voice),
        _hard_days(period, world, voice),
        (tests, *_progress(period, library), _shelf(period, library)),
        (_farewell(period, world, voice),),
    )
    texts = (clean(run_on(*sentences)) for sentences in paragraphs)
    return [text for text in texts if text]


def _company(period: Period, world: World, voice: dict[str, str]) -> list[str]:
    met, days = period.days_met, len(period.days)
    if period.is_first_day:
        return [tr(voice["first_day"])]
    away = any(day >= period.days[0].day for day in world.days_away)
    holiday = tr("There was even a vacation.") if away else ""
    if not met:
        return [tr(voice["nobody"]), holiday]
    # Looking in for a pat does not spoil a day off.
    worked = sum(page.calls > 0 for page in period.days)
    rest = "rested" if worked < days else "unrested" if days >= 7 else ""
    # In a long story, "of these 62 days" would pass for a second count of the days together.
    company = tr(voice["company" if days <= 7 or met == 1 else "visits"], n=met, days=days)
    return [company, rest and tr(voice[rest]), holiday]


def _hard_days(period: Period, world: World, voice: dict[str, str]) -> list[str]:
    hardest, sentences = max(period.days, key=lambda page: page.tests_failed), []
    if hardest.tests_failed >= HARD_DAY:
        day = spoken_day(hardest.day, world.day)
        sentences.append(tr(voice["hardest"], date=day, n=hardest.tests_failed))
    name = world.pet.identity.name if world.pet else None
    own = (each for each in period.entries if each.name == name)
    latest = {each.occasion: spoken_day(day_of(each.at), world.day) for each in own}
    if date := latest.get("call_sick"):
        sentences.append(tr(voice["ill"], date=date))
    if date := latest.get("departed"):
        sentences.append(tr("I left for the cloud on {date}. It is better here.", date=date))
    elif date := latest.get("warning"):
        sentences.append(tr("On {date} I thought of leaving, but here I am.", date=date))
    return sentences


def _growing(period: Period, view: View, library: Library) -> str:
    if view.status.stage == "egg":
        return tr("I am still an egg, but I have plans.")
    steps = [step for step in period.growing if day_of(step.at) >= period.days[0].day]
    if not steps:
        return ""
    last, form = steps[-1], library.name_of(steps[-1].form)
    if any(step.occasion == Occasion.ADOPTED for step in steps):
        return tr("I moved in on {date}, and made myself at home.", date=date_of(steps[0].at))
    hatched = next((step for step in steps if step.occasion == Occasion.HATCHED), None)
    if hatched is last:
        return tr("I hatched on {date}, and there you were.", date=date_of(last.at))
    if hatched:
        return tr("I hatched on {date} and grew into {form}.", date=date_of(hatched.at), form=form)
    return tr("On {date} I grew into {form}.", date=date_of(last.at), form=form)


def _own_life(period: Period, library: Library, voice: dict[str, str]) -> list[str]:
    """Where it went, and who came."""

    def things(occasion: Occasion) -> list[str]:
        return [each.thing for each in period.entries if each.occasion == occasion]

    trips = filter(None, (postcard_of(key, library.book.almanac) for key in things(Occasion.HOME)))
    places = _listed([*dict.fromkeys(library.atlas().places[place].name for place, _ in trips)])
    guests = _listed([*dict.fromkeys(map(library.name_of, things(Occasion.GUEST)))])
    return [
        places and tr(voice["trips"], places=places),
        guests and tr("{thing} came to visit.", thing=guests),
    ]


def _elders(period: Period) -> str:
    names = _listed([pet.identity.name for pet in period.elders])
    return names and tr("The hall of fame keeps a warm spot for {names}.", names=names)


def _training(view: View) -> str:
    tier = view.status.fitness and view.status.fitness.tier
    if tier not in ("healthy", "thriving"):
        return ""
    return tr("You went out and trained, and it keeps me {tier}.", tier=word(tier))


def _progress(period: Period, library: Library) -> list[str]:
    latest = {entry.occasion: entry for entry in period.entries}
    levels = [entry.n for entry in period.entries if entry.occasion == Occasion.LEVEL_UP]
    sentences = [tr("We reached level {n}.", n=max(levels))] if levels else []
    if "prestige" in latest:
        sentences.append(tr("We began again from the bottom, for the fun of it."))
    if path := latest.get("path"):
        sentences.append(tr("Our path is {path}.", path=library.name_of(path.thing)))
    return sentences


def _shelf(period: Period, library: Library) -> str:
    names = _listed([library.name_of_thing(key) for key in period.keepsakes])
    return names and tr("New on our shelf: {names}.", names=names)


def _farewell(period: Period, world: World, voice: dict[str, str]) -> str:
    if not world.pet:
        return tr("I am in the cloud now. The view is nice, but I would come home if you called.")
    return tr("The rest is still to be written.") if period.is_first_day else tr(voice["farewell"])


def _listed(names: list[str]) -> str:
    """The latest few."""
    if len(names) > NAMED + 1:
        listed = tr(", ").join(names[-NAMED:])
        return tr("{names} and {n} more", names=listed, n=len(names) - NAMED)
    if len(names) > 1:
        return tr("{names} and {last}", names=tr(", ").join(names[:-1]), last=names[-1])
    return "".join(names)
