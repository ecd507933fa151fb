"""A painted pet comes as ready-made animations. This picks the nearest to a face or an act."""

from tama.art import colouring
from tama.art.figure import HEIGHT
from tama.art.painting import Painting
from tama.art.scene import Look
from tama.content.painted import Painted
from tama.occasions import Act

_BY_FACE = {"asleep": "sleeping", "dizzy": "failed", "droopy": "failed", "angry": "failed"}
_BY_ACT: dict[str, str] = {
    **dict.fromkeys((Act.RUN, Act.SPORT_RUN, Act.SPORT_CYCLE, Act.SPORT_SWIM), "running-right"),
    **dict.fromkeys((Act.EDIT, Act.SHELL, Act.WEB, Act.CLEAN, Act.SPORT_OTHER), "running"),
    **dict.fromkeys((Act.READ, Act.SEARCH), "review"),
    **dict.fromkeys((Act.WAVE, Act.PAT, Act.LEAVE, Act.TEST_PASS), "waving"),
    Act.THINK: "waiting",
    Act.SICK: "failed",
}
_TICKS_A_FRAME = {"idle": 5, "failed": 4, "waiting": 4, "review": 4}
_MINI_HEIGHT = 7


class Likeness:
    """Like a sprite, each painting stands on the last of 16 rows and faces right."""

    def __init__(self, painted: Painted) -> None:
        self._painted, self._rows = painted, painted.rows

    def painting(
        self, look: Look, face: str, pose: str, flip: bool, act: str = "", tick: int = 0
    ) -> Painting:
        """`act` is `run` while the pet travels, and `jump` while it is off the ground."""
        row = _BY_FACE.get(face) or _BY_ACT.get(act, "idle")
        frames = self._rows.get("jumping" if act == Act.JUMP else row) or self._rows["idle"]
        step = len(frames) // 2 if act == Act.JUMP else tick // _TICKS_A_FRAME.get(row, 2)
        frame, rest = frames[step % len(frames)], self._rows["idle"][0]
        left = 2 * rest.left + rest.width - frame.left - frame.width if flip else frame.left
        height = frame.height - (pose == "squash" and frame.height > 1)
        box = (left, HEIGHT - height, frame.width, height)
        painting = Painting(frame, self._painted.colours, box, flip)
        return painting.dyed(lambda picture: colouring.at_tier(picture, look.tier))

    def mini(self) -> Painting:
        frame = self._rows["idle"][0]
        longest = max(frame.width, frame.height)
        width, height = (-(-side * _MINI_HEIGHT // longest) for side in (frame.width, frame.height))
        return Painting(frame, self._painted.colours, (0, 0, width, height))
