"""Make the view model from the world, the latest remarks and the agents' records."""

from msgspec import Struct
from msgspec.structs import replace

from tama.agents.record import Record
from tama.art.scene import CEREMONIES, Look, Mini, Monitor, Scene
from tama.base.latest import keeps_latest
from tama.content.library import Library
from tama.content.theme import Theme
from tama.occasions import NUDGES, Act, Occasion
from tama.settings import Settings
from tama.sim import keeper, screen_time, tips
from tama.sim.life import latest_pet, overweight, xp_for
from tama.sim.rules import Rules
from tama.sim.speech import current
from tama.sim.state import HOUR, MINUTE, Pet, World
from tama.sim.vitality import better_goal
from tama.text.words import tr
from tama.view import activity, director
from tama.view.activity import Agent
from tama.view.home_life import home_life
from tama.view.looks import emoji_of, face_of, look_of
from tama.view.model import Names, Need, Progress, Remark, Status, Training, View
from tama.view.status import points_until_today, status_of
from tama.view.voice import Voice
from tama.view.wording import REMEDIES, duration, word

PARTY_SECONDS = 120
LIVELY_SECONDS = 10
"""`auto` keeps the band open this long after the last thing, so that it does not flap."""
# The world moves on once a second, and a live view is built ten times as often.
_status_of, _home_life = keeps_latest(status_of), keeps_latest(home_life)


class Sources(Struct):
    """What a view is made from. `world` has been advanced to the present."""

    world: World
    library: Library
    settings: Settings
    theme: Theme
    remarks: list[Remark]
    sessions: dict[str, Record]
    notice: str
    only: str | None = None
    """The tag of the one session to act out, if not all of them."""
    has_workout_source: bool = False
    sync_trouble: str = ""


def build(sources: Sources, now: float) -> View:
    world, library, settings = sources.world, sources.library, sources.settings
    pet, rules = latest_pet(world), library.book.rules
    everyone = activity.agents_at(sources.sessions, now)
    agents = [agent for agent in everyone if sources.only in (None, agent.session)]
    focus = activity.in_focus(sources.sessions, agents, now)
    begun = director.scheduled(_worth_showing(sources, agents, now), now)
    party = any(
        r.occasion in (Occasion.COMMIT, Occasion.PUSH) and now - r.at < PARTY_SECONDS for r in begun
    )
    status = _status_of(world, library, settings, partying=party)
    scene = _scene(sources, status, begun, agents, focus, now)
    voice = Voice(world, library)
    speech, last_word = _words(sources, voice, begun, now)
    home = _home_life(world, library, idle=scene.act == Act.IDLE and not status.need)
    if pet.trip and settings.bubble:
        speech = Remark(pet.trip.since, "note", home.note)
    floor, ceiling = (xp_for(status.level + step, library.book) for step in (0, 1))
    topped = status.level >= rules.levels.highest
    latest = max((*(a.heard for a in agents), *(r.at for r in begun)), default=0)
    return View(
        now=now,
        settings=settings,
        theme=sources.theme,
        status=status,
        names=_names(status, pet, scene.look, library),
        scene=replace(scene, visitor=home.room.visitor),
        home=home,
        speech=speech,
        last_word=last_word,
        musing=voice.muse(),
        story=pet.identity.story,
        need=Need(word(status.need), *REMEDIES[status.need]) if status.need else None,
        progress=_progress(pet, rules) if world.pet else None,
        xp_progress=(1, 1) if topped else (status.xp - floor, ceiling - floor),
        overweight=overweight(pet, library.book),
        game=tuple(pet.game),
        best_hop=world.keeper.totals.get("best_hop", 0),
        training=_training(sources, rules),
        debt=screen_time.debt_to_show(world, rules.screen),
        snooze_minutes=max(0, -((world.at - world.screen.snoozed_until) // MINUTE)),
        agents=tuple(agents),
        callers=tuple(agent for agent in everyone if agent.calling),
        focus=focus,
        coach=_coach(focus, keeper.best_level(world.keeper), rules, now) if focus else (),
        lively=any(agent.busy for agent in agents) or now - latest < LIVELY_SECONDS,
        notice=sources.notice,
        tip=tips.showing(world, rules),
        sync_trouble=sources.sync_trouble,
    )


def _words(
    sources: Sources, voice: Voice, begun: list[Remark], now: float
) -> tuple[Remark | None, Remark | None]:
    """What is in its bubble, and its last word."""
    settings, rules, saying = sources.settings, sources.library.book.rules, current(sources.world)
    speech = director.speech(begun, now, settings.bubble, rules.screen.nudge_seconds)
    if not saying or not settings.bubble:
        return speech, None
    if sources.only is not None and saying.session not in ("", sources.only):
        return speech, None
    remark = voice.repeat(saying)
    if not remark.said:
        return speech, None
    fresh = saying.aside and settings.motion and now - remark.at < settings.bubble
    return speech or (remark if fresh else None), remark


def _worth_showing(sources: Sources, agents: list[Agent], now: float) -> list[Remark]:
    snoozed = sources.world.at < sources.world.screen.snoozed_until
    oldest = now - max(PARTY_SECONDS, sources.settings.bubble)
    outdated = {
        (Occasion.NEEDS_YOU.value, agent.session) for agent in agents if agent.state != "waiting"
    }
    outdated |= {(Occasion.TURN_END.value, agent.session) for agent in agents if agent.minis}
    return [
        remark
        for remark in sources.remarks
        if oldest < remark.at <= now
        and not (snoozed and remark.occasion in NUDGES)
        and (remark.occasion, remark.session) not in outdated
    ]


def _scene(
    sources: Sources,
    status: Status,
    begun: list[Remark],
    agents: list[Agent],
    focus: Agent | None,
    now: float,
) -> Scene:
    world, settings, pet = sources.world, sources.settings, latest_pet(sources.world)
    # Not just any event: opening a view can bring some about, such as a fitness reading.
    heard = (*world.sessions.values(), focus.heard if focus else 0, begun[-1].at if begun else 0)
    stirred = max(world.present_at, *heard)
    dozing = 0 < settings.sleep_after <= now - stirred
    act, since, remark = director.choose_act(status, begun, focus, now, dozing)
    look, before = look_of(pet, world, sources.library), None
    if remark and remark.occasion == Occasion.UPGRADE:
        before = replace(look, size=max(0, look.size - 1))
    elif remark and act in CEREMONIES:
        before = look_of(pet, world, sources.library, remark.thing)
    subagents = [sub for agent in agents for sub in agent.subagents] if settings.minis else []
    fitness = status.fitness if world.pet else None
    return Scene(
        look=look,
        act=act,
        since=since,
        face=director.face_of(act, focus),
        before=before,
        bugs=remark.n
        if remark and remark.occasion == Occasion.CLEANED
        else pet.bugs * bool(world.pet),
        calling=status.need is not None,
        dark=status.state == "tucked",
        minis=tuple(Mini(sub.joined, sub.left, sub.failed) for sub in subagents),
        monitor=Monitor(fitness.hardware or "", fitness.tier or "", fitness.vitality)
        if fitness
        else None,
        scenery=settings.scene,
        pace=director.pace_of(settings),
        season=status.season,
        away=status.trip is not None,
    )


def _names(status: Status, pet: Pet, look: Look, library: Library) -> Names:
    cast, traits = library.cast, library.book.rules.identity.traits
    level = tr("Lv.{level}", level=status.level)
    if status.prestige:
        level += f"+{status.prestige} ✦"
    if look.path:
        level += f" {cast.paths[look.path].mark}"
    state = tr("on a trip") if status.trip else word(status.state)
    return Names(
        form=library.name_of(status.form),
        species=library.name_of(status.species),
        mood=word(status.mood),
        state=state,
        feeling=word(status.mood) if status.state == "awake" else state,
        personality=word(status.personality),
        trait=tr(traits.get(pet.identity.trait, "")),
        path=library.name_of(pet.path),
        level=level,
        age=duration(pet.age),
        emoji=emoji_of(look, cast),
        face=face_of(look, cast),
    )


def _progress(pet: Pet, rules: Rules) -> Progress | None:
    growth = rules.growth
    if pet.stage == "egg":
        needed = growth.egg_minutes_with_a_call if pet.work.calls else growth.egg_minutes
        return Progress(pet.egg_minutes, needed, pet.work.calls, 0)
    goal = growth.stages.get(pet.stage)
    return Progress(pet.age, goal.minutes, pet.work.calls, goal.calls) if goal else None


def _training(sources: Sources, rules: Rules) -> Training | None:
    world = sources.world
    if not (reading := world.reading):
        return None
    age, lately = max(0, world.at - reading.data_at), rules.fitness.readout_minutes * MINUTE
    fresh = next((out for out in reversed(reading.recent) if world.at - out.end < lately), None)
    age -= age % MINUTE  # A view that changed every second would be drawn every second.
    aged, goal = age > rules.fitness.aged_hours * HOUR, better_goal(reading, sources.settings.goal)
    return Training(
        points_until_today(world, 28), age, aged, fresh, goal, sources.has_workout_source
    )


def _coach(agent: Agent, level: int, rules: Rules, now: float) -> tuple[str, ...]:
    hours = int(now - agent.started) // HOUR
    signals = {
        f"×{agent.failures}": agent.failures,
        f"↻ {agent.circling}": agent.circling and level >= rules.levels.loop_coach_level,
        f"⏰ {duration(hours * 60)}": hours > 0 and level >= rules.levels.clock_coach_level,
    }
    return tuple(signal for signal, shown in signals.items() if shown)
