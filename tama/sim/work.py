"""What the agent's work does for the pet and its keeper."""

from tama.sim import body, identity, keeper
from tama.sim.life import Life, nourish
from tama.sim.state import HOUR, MINUTE, Pet, Sighting

_TOTALS = {
    "edit": "edits",
    "test_pass": "tests_passed",
    "test_fail": "tests_failed",
    "commit": "commits",
    "push": "pushes",
}


def finish_call(life: Life, marks: list[str], witness: str, took: int) -> None:
    """One finished tool call, which may carry several marks."""
    fresh = [mark for mark in marks if not _seen_already(life, mark, witness, took)]
    # Whoever reported the same commit first has counted the call.
    calls = int(len(fresh) == len(marks))
    if calls and not life.world.keeper.totals.get("calls"):
        life.tell("first_work")
    if pet := life.world.pet:
        pet.work.calls += calls
        for mark in fresh:
            pet.work.marks[mark] = pet.work.marks.get(mark, 0) + 1
            if feels_work(pet):
                _feel(life, pet, mark)
    _credit_keeper(life, fresh, calls)


def feels_work(pet: Pet | None) -> bool:
    return pet is not None and pet.stage != "egg" and pet.sleep != "tucked"


def end_turn(life: Life, tokens: int) -> None:
    world = life.world
    dusk, dawn = life.rules.work.night_hours
    hour = (world.at + world.offset * MINUTE) // HOUR % 24
    night = (hour - dusk) % 24 < (dawn - dusk) % 24
    if pet := world.pet:
        pet.work.turns += 1
        pet.work.night_turns += night
        pet.work.tokens += tokens
    if feels_work(pet):
        life.tell("late_night" if night else "turn_end")
    keeper.today(life).turns += 1
    keeper.tally(life, "turns")


def track_session(life: Life, *, ended: bool) -> None:
    """The pet naps when the last coding session ends. One that was killed just goes quiet."""
    world = life.world
    oldest = world.at - life.rules.time.nap_after_minutes * MINUTE
    world.sessions = {name: at for name, at in world.sessions.items() if at >= oldest}
    if not ended:
        if life.session:
            world.sessions[life.session] = world.at
        return
    world.sessions.pop(life.session, None)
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
        life.tell("fixed" if red_runs else "test_pass", n=red_runs)
    elif mark == "test_fail":
        pet.bugs = min(life.rules.body.most_bugs, pet.bugs + 1)
        nourish(pet, fun=-rules.fail_fun_cost)
    elif mark == "commit":
        nourish(pet, food=rules.commit_food, fun=rules.commit_fun)
    elif mark == "push":
        nourish(pet, fun=rules.push_fun)
    if mark in ("test_fail", "commit", "push", "error"):
        life.tell(mark)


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
        keeper.earn(life, xp)
