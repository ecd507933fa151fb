"""What there is to talk about: the diary, the date and the day so far."""

from tama.sim.rules import VoiceRules
from tama.sim.seasons import hour, month_and_day
from tama.sim.state import Diary, Pet, World, added_up, weekday

Topics = dict[str, int]
"""Each with the number that its lines may mention."""


def memories(world: World, rules: VoiceRules) -> Topics:
    """What the diary brings to mind today, the most telling first."""
    red_runs = world.keeper.red_runs
    yesterday, fight = _page(world, world.day - 1), rules.long_fight_runs
    won = yesterday.tests_passed and not red_runs
    counts = {
        "a_year_ago": (_same_date(world, range(365, 367)).calls, 2),
        "yesterday_fight": (yesterday.tests_failed if won else 0, fight),
        "still_red": (red_runs if yesterday.tests_failed else 0, 2),
        "a_month_ago": (_same_date(world, range(28, 32)).calls, 2),
        "yesterday_commits": (yesterday.commits, rules.many),
        "yesterday_care": (yesterday.care, rules.many),
        "a_week_ago": (_page(world, world.day - 7).commits, 2),
    }
    return {topic: n for topic, (n, least) in counts.items() if n >= least}


def the_date(world: World) -> Topics:
    month, day = month_and_day(world.day)
    if day == 1:
        return {"new_year" if month == 1 else "new_month": 0}
    named = {0: "monday", 4: "friday", 5: "weekend", 6: "weekend"}.get(weekday(world.day))
    return {named: 0} if named else {"morning": 0} if 5 <= hour(world) < 10 else {}


def musings(world: World, pet: Pet, rules: VoiceRules) -> Topics:
    today, trait = _page(world, world.day), pet.identity.trait
    counts = {
        "today_commits": today.commits,
        "today_green": 0 if world.keeper.red_runs else today.tests_passed,
        "together": days_together(world),
    }
    worth_it = {topic: n for topic, n in counts.items() if n >= rules.many}
    return the_date(world) | {"idle": 0} | worth_it | ({f"trait_{trait}": 0} if trait else {})


def days_together(world: World) -> int:
    """Every day since the first egg, with work or without."""
    return world.keeper.totals.get("days_together", 0)


def _page(world: World, day: int) -> Diary:
    """With the work of every machine."""
    return added_up(day, [page for page in world.keeper.pages if page.day == day])


def _same_date(world: World, days_ago: range) -> Diary:
    """The page with today's day of the month. A short month may have none."""
    _, date = month_and_day(world.day)
    days = (world.day - ago for ago in days_ago)
    return _page(world, next((day for day in days if month_and_day(day)[1] == date), 0))
