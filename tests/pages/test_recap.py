from tama.pages.recap.facts import recap, shades
from tama.sim.state import DAY, Diary
from tests.hands import Hands


def facts(span):
    ledger = Hands()
    return recap(ledger.look(), ledger.present(), ledger.library, ledger.log(), span)


def test_a_first_week_is_told_from_the_egg_on(keeper, prose):
    keeper.lives(6)
    week, text = facts("week"), prose("recap")
    assert (week.title, week.dates) == ("A week with Pixel", "2027-01-04 – 2027-01-10")
    assert [each.look.form for each in week.growth[:4]] == ["egg", "bit", "nibble", "bytey"]
    assert week.growth[-1].name == "Assertoise"
    assert week.numbers[:2] == [("days together", 6), ("green test runs", 125)]
    assert facts("year").numbers[0] == ("days together", 6)
    assert "6/30" in prose("album", "--all").replace(" ", "")
    assert "company on 5 of these 7 days" in text
    assert "I hatched on 2027-01-04 and grew into Assertoise." in text


def test_a_week_leaves_out_what_the_year_remembers(keeper, tama, clock):
    keeper.works(100)
    clock.shift(DAY)
    tama("reset", "--yes", "--name", "Mochi")
    clock.shift(13 * DAY)
    keeper.works(10)
    week, year = facts("week"), facts("year")
    assert dict(week.numbers)["green test run"] == 1
    assert dict(year.numbers)["green test runs"] == 11
    assert (week.elders, [each.name for each in year.elders]) == ([], ["Pixel"])
    assert "eggshell" in set(year.keepsakes) - set(week.keepsakes)
    assert year.title == "The year so far with Mochi"


def test_a_recalled_and_renamed_pet_tells_its_own_growth(keeper, tama, clock):
    keeper.works(20)
    tama("reset", "--yes", "--name", "Mochi")
    clock.shift(DAY)
    keeper.lives(2)
    tama("recall", "Pixel")
    tama("name", "Dot")
    year = facts("year")
    assert [(each.name, each.date) for each in year.growth] == [
        ("Egg", "2027-01-04"),
        ("Bit", "2027-01-04"),
    ]
    assert "grew into" not in " ".join(year.story)


def test_day_one_and_an_empty_week_are_still_stories(keeper, prose, clock):
    assert "Day one with Pixel" in prose("recap", "year")
    assert "our very first day" in prose("recap")
    clock.shift(14 * DAY)
    assert "It was a quiet time." in prose("recap")
    assert all(count for _, count in facts("week").numbers)


def test_a_week_without_a_day_off_earns_advice_not_praise(keeper, prose, clock):
    for _ in range(7):
        clock.shift(DAY)
        keeper.works(10)
    assert "You never took a day off. Please do" in prose("recap")


def test_a_pat_on_a_day_off_leaves_it_a_day_off(keeper, tama, prose, clock):
    keeper.lives(5, calls=10)
    for _ in range(2):
        tama("pat")
        text = prose("recap")
        clock.shift(DAY)
    assert "7 of these 7 days" in text
    assert "The time off was yours" in text


def test_the_hard_days_are_told_too(keeper, prose, clock):
    keeper.works(10)
    assert "was hard" not in prose("recap")
    clock.shift(DAY)
    keeper.works(9, marks=["test_fail"])
    keeper.sets(doses=2)
    Hands().act("pat")
    clock.shift(DAY)
    keeper.works(10)
    assert "Tuesday was hard: 9 red runs." in prose("recap")
    assert "I was poorly on Tuesday" in prose("recap")
    clock.shift(6 * DAY)
    assert "2027-01-05 was hard" in prose("recap", "year")


def test_its_trips_and_guests_are_part_of_the_story(keeper, prose):
    keeper.lives(1)
    assert "I got to see" not in prose("recap")
    keeper.lives(4)
    ledger = Hands()
    latest = {entry.occasion: entry.thing for entry in ledger.log()}
    place = ledger.library.atlas().places[latest["home"].rpartition("-")[0]].name
    trips, _, guests = prose("recap").partition("I got to see")[2].partition("I waved")
    assert place in trips
    assert ledger.library.name_of(latest["guest"]) in guests.partition("came to visit.")[0]


def test_a_marathon_looks_no_better_than_a_good_day():
    monday, calls = 4, [0, 10, 20, 30, 40, 50, 9000]
    grid = shades([Diary(monday + day, amount) for day, amount in enumerate(calls)])
    assert [grid[0, day] for day in range(7)] == [0, 1, 1, 2, 2, 3, 3]
