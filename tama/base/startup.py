"""A quicker start, for processes of tama's own. Call it before importing anything else of ours."""

import gc
import sys
from types import SimpleNamespace

# Importing msgspec brings in two modules that cost as much as starting Python, for next to nothing.
_STAND_INS: dict[str, object] = {
    # Without it msgspec uses `typing`, which has all that we need.
    "typing_extensions": None,
    # `uuid` only asks it whether this is Linux or AIX.
    "platform": SimpleNamespace(system=sys.platform.title),
}


def hurry() -> None:
    # Importing makes many objects and no garbage, so collecting as often as usual is wasted.
    gc.set_threshold(100_000)
    absent = {name: stand_in for name, stand_in in _STAND_INS.items() if name not in sys.modules}
    sys.modules.update(absent)  # type: ignore[arg-type]
    try:
        import msgspec  # noqa: F401
    finally:
        for name in absent:
            del sys.modules[name]
