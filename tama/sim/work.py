"""What the agent's work does for the pet and its keeper."""

from tama.occasions import Occasion
from tama.sim import body, identity, keeper, screen_time, seasons, tips
from tama.sim.events import (
    AgentStart,
    Call,
    NeedsYou,
    Prompt,
    SessionEnd,
    SessionEvent,
    SessionStart,
    TurnEnd,
)
from tama.sim.life import Life, nourish
from tama.sim.state import HOUR, MINUTE, Pet, Sighting, Work

_TOTALS = {
    "edit": "edits",
    "test_pass": "tests_passed",
    "test_fail": "tests_failed",
    "commit": "commits",
    "push": "pushes",
}


def watch(life: Life, event: SessionEvent) -> None:
    """Anything that a coding session reports."""
    world = life.world
    if world.paused:
        return
    if isinstance(event, Prompt):
        world.present_at = world.at
    if not life.alone:
        screen_time.note_presence(life)
    if isinstance(event, Prompt):
        tips.begin(life)
    if world.vacation:
        return
    _track_session(life, event)
    if world.pet and isinstance(event, SessionStart | Prompt | Call):
        body.wake(world.pet)
    if isinstance(event, Prompt | Call | TurnEnd):
        keeper.show_up(life)
    count(life, event, felt=_feels_work(world.pet))


def count(life: Life, event: SessionEvent, *, felt: bool) -> None:
    """Add it to the totals. If it is `felt`, the pet reacts too."""
    match event:
        case Call():
            _finish_call(life, event, felt)
        case TurnEnd(tokens):
            _end_turn(life, tokens, felt)
        case AgentStart():
            keeper.tally(life, "agents")
        case SessionStart() if felt:
            life.tell(Occasion.HELLO)
        case NeedsYou() if felt:
            life.tell(Occasion.NEEDS_YOU)


def _feels_work(pet: Pet | None) -> bool:
    return pet is not None and pet.stage != "egg" and pet.sleep != "tucked"


def _records(life: Life) -> list[Work]:
    """Work is counted twice: on the pet at home, and in the share of the event's origin."""
    pet, share = life.world.pet, life.share
    return [pet.work, share.work.setdefault(pet.uid, Work())] if pet and share else []


def _finish_call(life: Life, call: Call, felt: bool) -> None:
    fresh = [mark for mark in call.marks if not _seen_already(life, mark, call.witness, call.took)]
    # Whoever reported the same commit first has counted the call.
    calls = int(len(fresh) == len(call.marks) and not call.counted)
    if calls and not life.world.keeper.totals.get("calls"):
        life.tell(Occasion.FIRST_WORK)
    records = _records(life)
    for work in records:
        work.calls += calls
    for mark in fresh:
        for work in records:
            work.marks[mark] = work.marks.get(mark, 0) + 1
        if felt and life.world.pet:
            _feel(life, life.world.pet, mark)
    _credit_keeper(life, fresh, calls)


def _end_turn(life: Life, tokens: int, felt: bool) -> None:
    world = life.world
    dusk, dawn = life.rules.work.night_hours
    night = (seasons.hour(world) - dusk) % 24 < (dawn - dusk) % 24
    for work in _records(life):
        work.turns += 1
        work.night_turns += night
        work.tokens += tokens
    if felt:
        life.tell(Occasion.LATE_NIGHT if night else Occasion.TURN_END)
    keeper.today(life).turns += 1
    keeper.tally(life, "turns")


def _track_session(life: Life, event: SessionEvent) -> None:
    """The pet naps when the last coding session ends. One that was killed just goes quiet."""
    world = life.world
    oldest = world.at - life.rules.time.nap_after_minutes * MINUTE
    world.sessions = {name: at for name, at in world.sessions.items() if at >= oldest}
    if not isinstance(event, SessionEnd):
        if event.session:
            world.sessions[event.session] = world.at
        return
    world.sessions.pop(event.session, None)
    if world.pet and not world.sessions:
        body.nap(life, world.pet)


def _seen_already(life: Life, mark: str, witness: str, took: int) -> bool:
    """An agent, the shell and git can each report the same commit or push."""
    if mark not in ("commit", "push") or not witness:
        return False
    world, slack = life.world, life.rules.time.echo_seconds
    world.sightings = [seen for seen in world.sightings if seen.end > world.at - HOUR][-50:]
    for seen in reversed(world.sightings):
        overlap = world.at - took - slack <= seen.end
        if overlap and seen.mark == mark and witness not in seen.witnesses:
            seen.witnesses.append(witness)
            return True
    world.sightings.append(Sighting(mark, world.at, [witness]))
    return False


def _feel(life: Life, pet: Pet, mark: str) -> None:
    rules, red_runs = life.rules.work, life.world.keeper.red_runs
    if mark == "edit":
        nourish(pet, food=rules.edit_food)
    elif mark == "test_pass":
        epic = identity.at_least(pet.identity.rarity, "epic")
        pet.bugs = max(0, pet.bugs - (rules.epic_squashed_bugs if epic else rules.squashed_bugs))
        nourish(pet, fun=rules.pass_fun)
        life.tell(Occasion.FIXED if red_runs else Occasion.TEST_PASS, n=red_runs)
    elif mark == "test_fail":
        pet.bugs = min(life.rules.body.most_bugs, pet.bugs + 1)
        nourish(pet, fun=-rules.fail_fun_cost)
    elif mark == "commit":
        nourish(pet, food=rules.commit_food, fun=rules.commit_fun)
    elif mark == "push":
        nourish(pet, fun=rules.push_fun)
    if mark in ("test_fail", "commit", "push", "error"):
        life.tell(Occasion(mark))


def _credit_keeper(life: Life, marks: list[str], calls: int) -> None:
    person, rules, diary = life.world.keeper, life.rules.levels, keeper.today(life)
    diary.calls += calls
    keeper.tally(life, "calls", calls)
    for mark in marks:
        if total := _TOTALS.get(mark):
            setattr(diary, total, getattr(diary, total) + 1)
            keeper.tally(life, total)
    if "test_pass" in marks:
        keeper.record(life, "longest_fix", person.red_runs)
        person.red_runs = 0
    person.red_runs += "test_fail" in marks

    failed = "test_fail" in marks or "error" in marks
    xp = rules.commit_xp * ("commit" in marks)
    xp += calls and person.totals["calls"] % rules.calls_per_xp == 0
    xp += rules.recovery_xp * (person.failures > 0 and not failed)
    person.failures = person.failures + 1 if failed else 0
    if xp:
        keeper.earn_by_work(life, xp)
