"""A quicker start, for processes of tama's own. Call it before importing anything else of ours."""

import gc
import sys


def hurry() -> None:
    # Importing makes many objects and no garbage, so collecting as often as usual is wasted.
    gc.set_threshold(100_000)
    # msgspec loads typing_extensions when that is installed, which takes as long as Python takes
    # to start, and uses `typing` when it is not. Since Python 3.11, `typing` has all that we use.
    sys.modules["typing_extensions"] = None  # type: ignore[assignment]
    try:
        import msgspec  # noqa: F401
    finally:
        del sys.modules["typing_extensions"]
