"""The device for apps that are not terminals: an SVG, a line of news, and real buttons."""

from msgspec import Struct

from tama.app.app import App
from tama.art.stage import Stage, load_stage
from tama.band.strip import HINTS
from tama.content.theme_files import load_theme
from tama.live.surface import CARE_KEYS
from tama.pages.toy_svg import egg_svg
from tama.plugin.drawing import Styled
from tama.text.words import tr
from tama.view.model import View
from tama.view.voice import Voice

LONGEST_SVG = 131_072
"""Claude Code's limit, in characters."""


class Button(Struct, frozen=True):
    label: str
    command: str


class Egg(Struct, frozen=True):
    svg: str
    alt: str
    said: list[Styled]
    buttons: list[Button]


class Desktop:
    """A new SVG starts its animation again, so it is kept until a change that shows."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._svg, self._shows = "", tuple[object, ...]()

    def egg(self, view: View, stage: Stage, said: list[Styled]) -> Egg:
        pet = view.status
        meters = pet.food // 5, pet.fun // 5, pet.bugs, pet.need, pet.sick, pet.warning
        shows = meters, pet.name, pet.state, pet.level, view.scene.look, view.theme, view.settings
        if shows != self._shows:
            self._svg, self._shows = self._drawn(view, stage), shows
        return Egg(self._svg, "".join(span[0] for span in said), said, _buttons(view))

    def _drawn(self, view: View, stage: Stage) -> str:
        """A theme with too much detail for the limit gives way to the pet's own look."""
        app = self._app
        voice = Voice(app.present(), app.library, app.settings)
        if len(svg := egg_svg(view, stage, voice)) <= LONGEST_SVG:
            return svg
        return egg_svg(view, load_stage(app.home, load_theme(app.home, "")), voice)


def _buttons(view: View) -> list[Button]:
    if view.status.state == "departed":
        return [Button(tr("lay a new egg"), "new")]
    buttons = []
    for key, kind in CARE_KEYS.items():
        label = tr(HINTS[key])
        if kind == "play":
            buttons += [Button(f"← {label}", "play left"), Button(f"{label} →", "play right")]
        else:
            buttons.append(Button(label, kind))
    return buttons
