"""Not doing again what was just done, since most frames of a live view repeat the one before."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def keeps_latest(function: Callable[P, T]) -> Callable[P, T]:
    """Like a cache of one, for arguments that can be compared but not hashed, such as pictures."""
    latest: tuple[object, T] | None = None

    @wraps(function)
    def keeping(*args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal latest
        if not latest or latest[0] != (args, kwargs):
            latest = (args, kwargs), function(*args, **kwargs)
        return latest[1]

    return keeping
