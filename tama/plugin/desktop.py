"""The device for apps that are not terminals: an SVG, a line of news, and real buttons."""

from msgspec import Struct

from tama.app.ledger import Ledger
from tama.art.stage import Stage, load_stage
from tama.content.theme_files import load_theme
from tama.pages.toy_svg import egg_svg
from tama.plugin.drawing import Styled
from tama.text.words import tr
from tama.view.model import View
from tama.view.voice import Voice
from tama.view.wording import CARE_KEYS

LONGEST_SVG = 131_072
"""Claude Code's limit, in characters."""


class DesktopButton(Struct, frozen=True):
    label: str
    command: str


class DesktopEgg(Struct, frozen=True):
    svg: str
    alt: str
    said: list[Styled]
    buttons: list[DesktopButton]


class Desktop:
    """A new SVG starts its animation again, so it is kept until a change that shows."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._svg, self._shows = "", tuple[object, ...]()

    def egg(self, view: View, stage: Stage, said: list[Styled]) -> DesktopEgg:
        pet = view.status
        meters = pet.food // 5, pet.fun // 5, pet.bugs, pet.need, pet.sick, pet.warning, pet.season
        shows = meters, pet.name, pet.state, pet.level, view.scene.look, view.theme, view.settings
        if shows != self._shows:
            self._svg, self._shows = self._drawn(view, stage), shows
        return DesktopEgg(self._svg, "".join(span[0] for span in said), said, _buttons(view))

    def _drawn(self, view: View, stage: Stage) -> str:
        """A theme with too much detail for the limit gives way to the pet's own look."""
        ledger = self._ledger
        voice = Voice(ledger.present(), ledger.library)
        if len(svg := egg_svg(view, stage, voice)) <= LONGEST_SVG:
            return svg
        return egg_svg(view, load_stage(ledger.home, load_theme(ledger.home, "")), voice)


def _buttons(view: View) -> list[DesktopButton]:
    if view.status.state == "departed":
        return [DesktopButton(tr("lay a new egg"), "new")]
    buttons = []
    for care in CARE_KEYS.values():
        label = tr(care.label)
        if care.command == "play":
            buttons += [
                DesktopButton(f"← {label}", "play left"),
                DesktopButton(f"{label} →", "play right"),
            ]
        else:
            buttons.append(DesktopButton(label, care.command))
    return buttons
