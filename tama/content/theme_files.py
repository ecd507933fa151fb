"""Where themes are kept, and reading one that has been checked."""

import os

from tama.base.errors import TamaError
from tama.base.files import names_in
from tama.base.home import Home
from tama.content.loader import load, shipped
from tama.content.props import load_props
from tama.content.theme import Theme
from tama.text.words import tr


def theme_path(home: Home, name: str) -> str:
    """The user's own file of that name if there is one or none is shipped, else the shipped one."""
    own, ours = os.path.join(home.themes, f"{name}.toml"), shipped("themes", f"{name}.toml")
    return ours if os.path.isfile(ours) and not os.path.exists(own) else own


def theme_names(home: Home) -> list[str]:
    files = {*names_in(shipped("themes")), *names_in(home.themes)}
    return sorted(name.removesuffix(".toml") for name in files if name.endswith(".toml"))


def load_theme(home: Home, name: str) -> Theme:
    """The theme of that name. The empty name is the default look, which reads no file."""
    if not name:
        return Theme()
    path = theme_path(home, name)
    if not os.path.isfile(path):
        raise TamaError(
            tr("There is no theme at {path}; `tama theme reset` goes back to none", path=path)
        )
    return read_theme(home, path)


def read_theme(home: Home, path: str) -> Theme:
    """The theme in a file, or a `TamaError` with its first mistake."""

    def check(theme: Theme) -> None:
        from tama.content.theme_check import problems

        for problem in problems(theme, load_props(home)):
            raise problem

    os.stat(path)  # The loader passes over a missing file, as it must for overlays.
    return load(home, "theme", Theme, check, [path])
