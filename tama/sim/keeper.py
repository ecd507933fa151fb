"""What belongs to the keeper: XP, levels, streaks, the album, keepsakes and the diary."""

from tama.occasions import Occasion
from tama.sim.life import Life, level_of
from tama.sim.rules import LevelRules
from tama.sim.state import Diary, Gifts, Keeper, Pet, weekday

PATHS = {"debug": "valor", "patience": "zen", "chaos": "storm", "wisdom": "sage", "snark": "rogue"}
"""The path that each stat leads to."""

DAYS_REMEMBERED = 400


def tally(life: Life, measure: str, amount: int = 1) -> None:
    """Count something that was done on one machine, and adds to what is done on the others."""
    if amount:
        record(life, measure, life.world.keeper.totals.get(measure, 0) + amount)
        if share := life.share:
            share.totals[measure] = share.totals.get(measure, 0) + amount


def tick(life: Life, measure: str) -> None:
    """Count something that happens once however many machines see it, such as a day."""
    record(life, measure, life.world.keeper.totals.get(measure, 0) + 1)


def record(life: Life, measure: str, value: int) -> None:
    """Raise one of the keeper's totals to this value, and hand out what that earns."""
    keeper = life.world.keeper
    keeper.totals[measure] = best = max(value, keeper.totals.get(measure, 0))
    for goal, keepsake in life.book.goals.get(measure, ()):
        if best >= goal and give(life, "keepsakes", keepsake):
            life.tell(Occasion.KEEPSAKE, thing=keepsake)


def give(life: Life, kind: str, gift: str) -> bool:
    """Returns whether it is new."""
    owned = life.world.keeper.gifts.setdefault(kind, {})
    is_new = gift not in owned
    owned.setdefault(gift, life.world.at)
    return is_new


def keep(life: Life, gifts: Gifts) -> None:
    """Add gifts from elsewhere. Each dates from when it was first given."""
    for kind, theirs in gifts.items():
        owned = life.world.keeper.gifts.setdefault(kind, {})
        for gift, at in theirs.items():
            owned[gift] = min(at, owned.get(gift, life.world.at))


def add_to_album(life: Life, entry: str) -> None:
    give(life, "looks", entry)
    record(life, "forms", sum(look in life.book.grams for look in life.world.keeper.album))


def today(life: Life) -> Diary:
    """This origin's page for today."""
    pages, day, origin = life.world.keeper.pages, life.world.day, life.event.origin
    for page in reversed(pages):
        if page.day < day:
            break
        if (page.day, page.origin) == (day, origin):
            return page
    pages[:] = [page for page in pages if page.day > day - DAYS_REMEMBERED]
    pages.append(Diary(day, origin=origin))
    return pages[-1]


def show_up(life: Life) -> None:
    """Called on any work or care. The first of a day earns XP and carries the streak on."""
    keeper, rules, day = life.world.keeper, life.rules.levels, life.world.day
    if keeper.active_day >= day:
        return
    # A weekend is no absence.
    if keeper.active_day and day - keeper.active_day > life.rules.work.welcome_back_days:
        life.tell(Occasion.WELCOME_BACK)
    keeper.active_day = day
    keeper.streak += 1
    bonus = 0
    if keeper.streak > 1:
        bonus = min(rules.most_streak_xp, rules.streak_xp * keeper.streak)
        life.tell(Occasion.STREAK, n=keeper.streak)
    earn(life, rules.first_of_day_xp + bonus)
    tick(life, "active_days")
    record(life, "best_streak", keeper.streak)


def close_day(life: Life) -> None:
    world, keeper = life.world, life.world.keeper
    missed = keeper.active_day < world.day and weekday(world.day) < 5
    if keeper.streak and missed and world.day not in world.days_away:
        ended, keeper.streak = keeper.streak, 0
        life.tell(Occasion.STREAK_ENDED, n=ended)


def earn(life: Life, xp: int) -> None:
    keeper = life.world.keeper
    before = level_of(keeper.xp, life.book)
    keeper.xp += xp
    if life.share:
        life.share.xp += xp
    for level in range(before + 1, level_of(keeper.xp, life.book) + 1):
        life.tell(Occasion.LEVEL_UP, n=level)
        record(life, "level", level)
        offer_path(life)


def earn_by_work(life: Life, xp: int) -> None:
    """A moderate day reaches the cap, so that a long one earns no more."""
    keeper, today = life.world.keeper, life.world.day
    day, earned = keeper.work_xp
    earned *= day == today
    if (xp := min(xp, life.rules.levels.most_work_xp - earned)) > 0:
        keeper.work_xp = today, earned + xp
        earn(life, xp)


def best_level(keeper: Keeper) -> int:
    """Unlocks follow the highest level ever reached, so prestige takes none away."""
    return keeper.totals.get("level", 1)


def offer_path(life: Life) -> None:
    pet, unlocked = life.world.pet, best_level(life.world.keeper) >= life.rules.levels.path_level
    if unlocked and pet and pet.stage != "egg" and not pet.path:
        pet.path = PATHS[max(PATHS, key=lambda stat: pet.identity.stats.get(stat, 0))]
        life.tell(Occasion.PATH, thing=pet.path)


def prestige(life: Life) -> None:
    keeper = life.world.keeper
    if level_of(keeper.xp, life.book) >= life.rules.levels.highest:
        keeper.xp = 0
        keeper.prestige += 1
        life.tell(Occasion.PRESTIGE, n=keeper.prestige)
        record(life, "prestige", keeper.prestige)


def stats(pet: Pet, keeper: Keeper, rules: LevelRules) -> dict[str, int]:
    bonus = rules.path_stats * bool(pet.path) + rules.prestige_stats * keeper.prestige
    return {stat: min(100, rolled + bonus) for stat, rolled in pet.identity.stats.items()}
