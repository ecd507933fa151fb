"""A quicker start. Most of a command's time goes on imports, and libraries import much in vain."""

import gc
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any

_STAND_INS: dict[str, object] = {
    # Without it msgspec uses `typing`, which has all that we need.
    "typing_extensions": None,
    # `uuid` only asks it whether this is Linux or AIX.
    "platform": SimpleNamespace(system=sys.platform.title),
}


def hurry() -> None:
    """For processes of tama's own. Call it before importing anything else of ours."""
    # Importing makes many objects and no garbage, so collecting as often as usual is wasted.
    gc.set_threshold(100_000)
    with _in_place(_STAND_INS), putting_off("msgspec.inspect", "msgspec._json_schema"):
        import msgspec
    vars(msgspec).pop("inspect", None)  # So that whoever wants it gets the real one.


def putting_off(*modules: str) -> AbstractContextManager[None]:
    """A library that is imported in this block gets these modules only when it first calls them.

    Python 3.15 has this built in, as lazy imports.
    """
    return _in_place({module: _Later(module) for module in modules})


@contextmanager
def _in_place(stand_ins: dict[str, object]) -> Iterator[None]:
    absent = {name: each for name, each in stand_ins.items() if name not in sys.modules}
    sys.modules.update(absent)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name, each in absent.items():
            if sys.modules.get(name) is each:
                del sys.modules[name]


class _Later:
    """Stands for a module, or for a function or class in one."""

    def __init__(self, module: str, name: str = "") -> None:
        self._module, self._name = module, name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._real(), name) if self._name else _Later(self._module, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._real()(*args, **kwargs)

    def _real(self) -> Any:
        if isinstance(sys.modules.get(self._module), _Later):
            del sys.modules[self._module]
        __import__(self._module)
        return getattr(sys.modules[self._module], self._name)
