"""The album: forms and species, keepsakes, finds, postcards and visitors."""

from tama.art.canvas import Picture
from tama.art.scene import Look
from tama.content.library import Library
from tama.pages.blocks import (
    GAP,
    Block,
    Drawing,
    Fact,
    Note,
    heading,
    lay_out,
    sentence,
    side_by_side,
    tiled,
)
from tama.pages.portrait import Easel, caption, keepsake
from tama.pages.room import no_postcards
from tama.sim.almanac import SEASONS, VISITS, postcard_id
from tama.sim.life import latest_pet
from tama.sim.state import World
from tama.text.ansi import hex_of
from tama.text.safe import clean
from tama.text.spans import Row, Span, wrap
from tama.text.words import run_on, tr
from tama.view.collection import collected, everything
from tama.view.dates import date_of
from tama.view.home_life import guest
from tama.view.looks import look_of

FORM_TILE = 26
TILE = 20
GOAL_TILE = 40
NEAREST_GOALS = 6
TRAINING = ("workouts", "workout_minutes", "sports", "thriving_days")
"""The totals that only fitness data moves."""


def album(world: World, library: Library, easel: Easel, *, every_goal: bool) -> list[Block]:
    return [
        *_forms(world, library, easel),
        *_species(world, library, easel),
        Note(tr("Keep a look that you have reached: tama wear NAME"), "dim"),
        GAP,
        *_things(tr("Keepsakes"), "keepsakes", world, library, easel),
        *_things(tr("Finds"), "finds", world, library, easel),
        *_postcards(world, library, easel),
        *_visitors(world, library, easel),
        *_to_come(world, library, easel, every_goal),
    ]


def _forms(world: World, library: Library, easel: Easel) -> list[Block]:
    forms, reached = library.cast.forms, set(world.keeper.album)
    species = look_of(latest_pet(world), world, library).species
    exhibits, words = [], []
    for key, form in forms.items():
        name, look = clean(tr(form.name)), Look(key, species)
        if key in reached:
            exhibits.append((easel.pet(look), [[Span("✓ ", "good"), Span(name, bold=True)]]))
            words.append(tr("{name}: reached.", name=name))
        else:
            hint = wrap(clean(tr(form.hint)), min(FORM_TILE, easel.columns) - 2)
            shadow = easel.stage.kit.sprites.silhouette(look)
            exhibits.append((shadow, [[Span(line, "dim")] for line in ("? ? ?", *hint)]))
            words.append(tr("Not reached yet: {hint}", hint=tr(form.hint)))
    return [
        heading(tr("Forms"), easel.columns, _out_of(len(reached & set(forms)), len(forms))),
        GAP,
        Drawing(easel.gallery(exhibits, FORM_TILE), "\n".join(words)),
        GAP,
    ]


def _species(world: World, library: Library, easel: Easel) -> list[Block]:
    known = library.cast.species
    met = [key for key in world.keeper.album if key in known]
    if not met:
        return []
    names = {key: clean(library.name_of(key)) for key in met}
    exhibits = [(easel.pet(Look("", key)), [[Span(names[key], bold=True)]]) for key in met]
    return [
        heading(tr("Species met"), easel.columns, _out_of(len(met), len(known))),
        GAP,
        Drawing(easel.gallery(exhibits, TILE), tr(", ").join(names.values())),
        GAP,
    ]


def _things(title: str, part: str, world: World, library: Library, easel: Easel) -> list[Block]:
    dates, known = collected(world, library)[part], everything(library)[part]
    labels = {key: (library.name_of_thing(key), date_of(at)) for key, at in dates.items()}
    exhibits = [(keepsake(library, key), caption(*label)) for key, label in labels.items()]
    words = (tr("{name}: earned {date}.", name=name, date=date) for name, date in labels.values())
    head = heading(title, easel.columns, _out_of(len(dates), len(known)))
    if not dates:
        return [head, Note(tr("The shelf is bare, for now."), "dim"), GAP]
    return [head, GAP, Drawing(easel.gallery(exhibits, TILE), "\n".join(words)), GAP]


def _postcards(world: World, library: Library, easel: Easel) -> list[Block]:
    """A line for each place that it has been to, with the seasons in which it went."""
    atlas, owned = library.atlas(), collected(world, library)["postcards"]
    blocks: list[Block] = []
    for key, place in atlas.places.items():
        seasons = [atlas.seasons[each].name for each in SEASONS if postcard_id(key, each) in owned]
        blocks += [Fact(place.name, tr(", ").join(seasons))] * bool(seasons)
    count = _out_of(len(owned), len(atlas.places) * len(SEASONS))
    hint = tr("See one, or save it to send: tama postcard PLACE") if owned else no_postcards()
    return [heading(tr("Postcards"), easel.columns, count), *blocks, Note(hint, "dim"), GAP]


def _visitors(world: World, library: Library, easel: Easel) -> list[Block]:
    guests, met = library.atlas().guests, collected(world, library)["visitors"]
    exhibits, words = [], []
    for key in met:
        visits = tr("visits: {n}", n=world.keeper.totals.get(VISITS + key, 1))
        look = guest(key, library.cast, library.atlas()).look
        exhibits.append((easel.stage.kit.guests.pet(look), caption(guests[key].name, visits)))
        words.append(run_on(sentence(guests[key].name, guests[key].habit), visits))
    hint = tr("Guests come after a real break, drawn by the things in its room.")
    return [
        heading(tr("Visitors"), easel.columns, _out_of(len(met), len(guests))),
        *([GAP, Drawing(easel.gallery(exhibits, TILE), "\n".join(words))] if met else []),
        Note(hint, "dim"),
    ]


def _to_come(world: World, library: Library, easel: Easel, every_goal: bool) -> list[Block]:
    """The nearest with their hints, and the rest a line each. Training waits for data."""
    keepsakes = library.atlas().keepsakes
    missing = [key for key in keepsakes if key not in world.keeper.keepsakes]
    goals = [key for key in missing if world.reading or keepsakes[key].measure not in TRAINING]
    if not missing:
        return []
    done = {key: world.keeper.totals.get(keepsakes[key].measure, 0) for key in goals}
    goals.sort(key=lambda key: (-done[key] / keepsakes[key].at, keepsakes[key].at))
    near = goals if every_goal else goals[:NEAREST_GOALS]
    far: list[Block] = [_progress(library, key, done[key]) for key in goals[len(near) :]]
    if far:
        far = [GAP, *far, GAP, Note(tr("All the hints: tama album --all"), "dim")]
    hidden = len(missing) - len(goals)
    return [
        GAP,
        heading(tr("Still to come"), easel.columns),
        GAP,
        _goals(library, {key: done[key] for key in near}, easel),
        *far,
        *([Note(tr("With fitness data, {n} more.", n=hidden), "dim")] if hidden else []),
    ]


def _goals(library: Library, done: dict[str, int], easel: Easel) -> Drawing:
    each, picture = min(GOAL_TILE, easel.columns), 10
    room = max(1, each - picture - 2)
    tiles: list[list[Row]] = []
    words = []
    for key, count in done.items():
        fact, hint = _progress(library, key, count), tr(library.atlas().keepsakes[key].hint)
        bar = Fact("", fact.value, fact.colour, fact.share)
        text = lay_out([Note(fact.label, bold=True), Note(hint, "dim"), bar], room)
        shadow = easel.rows(_shadow(keepsake(library, key)), picture, 4)
        tiles.append(side_by_side((shadow, text), (picture, room)))
        words.append(f"{sentence(fact.label, fact.value)} {hint}")
    return Drawing(tiled(tiles, each, easel.columns), "\n".join(words))


def _progress(library: Library, key: str, count: int) -> Fact:
    goal = library.atlas().keepsakes[key].at
    return Fact(library.name_of_thing(key), _out_of(min(count, goal), goal), "info", (count, goal))


def _out_of(count: int, most: int) -> str:
    return f"{count:,}/{most:,}"


def _shadow(picture: Picture) -> Picture:
    return {point: (hex_of("dim"), True) for point, (_, lit) in picture.items() if lit}
