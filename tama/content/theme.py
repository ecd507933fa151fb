"""A theme: one TOML file that changes how the pet looks, and nothing about its progress."""

from msgspec import Struct

from tama.content.painted import Painted
from tama.content.props import Frames, Landscape, Staging
from tama.text.spans import Span
from tama.text.words import later, tr

LABEL = "{label}"
FACES = (
    *("open", "blink", "happy", "left", "right"),
    *("droopy", "asleep", "dizzy", "sweating", "angry"),
)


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
    "tool": Caption(later("using {label}"), later("using a tool"), "good"),
    "plan": Caption(later("planning"), colour="magic"),
    "compact": Caption(later("compacting"), colour="magic"),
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


class ThemedPet(Struct, frozen=True, forbid_unknown_fields=True):
    """`sprite` stands in for every form but the egg. Without a `mini`, minis are shrunk from it."""

    sprite: str = ""
    mini: Frames = ""
    painted: Painted | None = None
    """A Codex pet, which takes the place of `sprite`."""


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """What the file leaves out keeps its usual look, so `Theme()` is the default."""

    description: str = ""
    pet: ThemedPet = ThemedPet()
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
