"""A theme: one TOML file that changes how the pet looks, and nothing about its progress."""

import os

from msgspec import Struct

from tama.base.errors import TamaError
from tama.base.files import names_in
from tama.base.home import Home
from tama.content.loader import load, shipped
from tama.content.props import Frames, Landscape, Staging, load_props
from tama.text.spans import Span
from tama.text.words import later, tr

LABEL = "{label}"


class Caption(Struct, frozen=True, forbid_unknown_fields=True):
    """The words beside the pet. `bare` stands in when there is no label to put in `text`."""

    text: str = ""
    bare: str = ""
    colour: str = ""


CAPTIONS = {
    "idle": Caption(),
    "doze": Caption(later("dozing"), colour="dim"),
    "jump": Caption(later("here we go"), colour="accent"),
    "think": Caption(later("thinking"), colour="magic"),
    "read": Caption(later("reading {label}"), later("reading"), "info"),
    "search": Caption(later("searching {label}"), later("searching"), "info"),
    "edit": Caption(later("editing {label}"), later("editing"), "warning"),
    "shell": Caption("$ {label}", later("running a command"), "good"),
    "web": Caption(later("fetching {label}"), later("on the web"), "info"),
    "wave": Caption(later("{label} needs you"), later("your agent needs you"), "accent"),
    "run": Caption(later("working"), colour="dim"),
    "fail": Caption(later("that failed"), colour="bad"),
    "cheer": Caption(later("done!"), colour="good"),
    "test_pass": Caption(later("tests pass"), colour="good"),
    "test_fail": Caption(later("tests fail"), colour="bad"),
    "commit": Caption(later("committed!"), colour="magic"),
    "push": Caption(later("pushed!"), colour="magic"),
}


class Bar(Struct, frozen=True, forbid_unknown_fields=True):
    """One bar of the HUD. `colour` is for when all is well; running low is always yellow or red."""

    icon: str = "♥"
    name: str = "HP"
    colour: str = "good"
    hidden: bool = False


class Mana(Bar, frozen=True):
    icon: str = "✦"
    name: str = "MP"
    colour: str = "info"


class Stamina(Bar, frozen=True):
    icon: str = "◆"
    name: str = "ST"
    colour: str = "magic"


class Hud(Struct, frozen=True, forbid_unknown_fields=True):
    """`frame` stands left and right of each bar; `marks` are its full and its empty cell."""

    frame: tuple[str, str] = ("", "")
    marks: str = "█░"
    hp: Bar = Bar()
    mp: Mana = Mana()
    st: Stamina = Stamina()


class Pet(Struct, frozen=True, forbid_unknown_fields=True):
    """`sprite` stands in for every form but the egg. Without a `mini`, minis are shrunk from it."""

    sprite: str = ""
    mini: Frames = ""


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """What the file leaves out keeps its usual look, so `Theme()` is the default."""

    description: str = ""
    pet: Pet = Pet()
    eyes: dict[str, str] = {}
    palette: dict[str, str] = {}
    props: dict[str, Frames] = {}
    actions: dict[str, Staging] = {}
    scene: Landscape = Landscape()
    captions: dict[str, Caption] = {}
    hud: Hud = Hud()

    def caption(self, act: str, label: str = "") -> Span:
        """The words for an act, translated and in their colour. Empty when it has none."""
        usual, own = CAPTIONS.get(act, Caption()), self.captions.get(act, Caption())
        words = own if own.text else usual
        text = words.text if label else own.bare or words.bare or words.text
        return Span(tr(text).replace(LABEL, label).strip(), own.colour or usual.colour)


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
