import pytest

from tama.store import recovery


@pytest.fixture
def blank(home):
    """A home whose save is sound, but has no pet in it."""
    recovery.mend(home, lambda db: None)
    return home
