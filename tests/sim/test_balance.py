"""A few lives on real rhythms. `make balance` lives many."""

from scripts import balance
from tests.story import library


def test_on_real_rhythms_it_gets_by_alone_and_does_better_with_care(samples):
    files = sorted((samples / "rhythms").glob("*.gz"))
    unseen, hourly = (
        [balance.real_life(library(), files, looks, "gentle", seed) for seed in range(len(files))]
        for looks in (None, 60)
    )
    assert all(fate.welcomes_back and not fate.left for fate in unseen)
    assert 0.05 <= balance.calling(unseen) <= 0.15
    assert 0 < balance.calling(unseen, "sick") <= 0.05
    assert balance.share(hourly, lambda fate: fate.mistakes <= 1) > 0.5
    assert sum(fate.mistakes for fate in hourly) < sum(fate.mistakes for fate in unseen)
