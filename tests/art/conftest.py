import pytest

from tama.art.sprite import Sprites
from tama.base.home import Home
from tama.content.cast import load_cast


@pytest.fixture(scope="module")
def cast(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("cast"))
    return load_cast(Home(folder, folder))


@pytest.fixture(scope="module")
def sprites(cast):
    return Sprites(cast)
