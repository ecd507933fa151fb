"""Arithmetic on `#rrggbb` colours."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache

# Paper is the terminal's background. This brightness shows on each; `auto` must suit both.
_VISIBLE = {"dark": (70, 255), "light": (0, 165), "auto": (70, 200)}
_TEXT_CONTRAST = 4.5
"""What WCAG asks of text."""
_WORST_PAPER = {"dark": "#2e3440", "light": "#eeeeee"}
"""Among common themes, the background of each kind that leaves text the least contrast."""
_CUBE = (0, 95, 135, 175, 215, 255)


def rgb(colour: str) -> tuple[int, int, int]:
    value = int(colour[1:], 16)
    return value >> 16, value >> 8 & 255, value & 255


def to_hls(colour: str) -> tuple[float, float, float]:
    return rgb_to_hls(*(channel / 255 for channel in rgb(colour)))


def from_hls(hue: float, lightness: float, saturation: float) -> str:
    channels = hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def brightness(colour: str) -> int:
    red, green, blue = rgb(colour)
    return (299 * red + 587 * green + 114 * blue) // 1000


@lru_cache(512)
def mix(colour: str, other: str, percent: int) -> str:
    """The colour, moved that far toward the other."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + "".join(f"{a + (b - a) * percent // 100:02x}" for a, b in pairs)


def greyed(colour: str, percent: int) -> str:
    return mix(colour, "#" + f"{brightness(colour):02x}" * 3, percent)


def readable(colour: str, paper: str) -> str:
    """The colour, darkened or lightened just enough to show on this paper."""
    (low, high), now = _VISIBLE[paper], brightness(colour)
    if now > high:
        return mix(colour, "#000000", (now - high) * 100 // now)
    if now < low:
        return mix(colour, "#ffffff", (low - now) * 100 // (255 - now))
    return colour


def contrast(colour: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(512)
def legible_on(colour: str, paper: str, *, of_256: bool = False) -> str:
    """The colour, moved away from `dark` or `light` paper until text in it is easy to read."""
    hue, lightness, saturation = to_hls(colour)
    away = float(paper == "dark")
    for step in range(26):
        # Mixing with black would turn it to mud.
        ink = from_hls(hue, lightness + (away - lightness) * step / 25, saturation)
        shown = colour_of_256(nearest_of_256(ink)) if of_256 else ink
        if contrast(shown, _WORST_PAPER[paper]) >= _TEXT_CONTRAST:
            break
    return ink


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in rgb(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def colour_of_256(index: int) -> str:
    if index >= 232:
        return "#" + f"{10 * (index - 232) + 8:02x}" * 3
    return "#" + bytes(_CUBE[(index - 16) // step % 6] for step in (36, 6, 1)).hex()


def nearest_of_256(colour: str) -> int:
    channels = rgb(colour)
    if max(channels) - min(channels) < 24 and brightness(colour) < 247:
        return 232 + max(0, min(23, (brightness(colour) - 3) // 10))
    red, green, blue = (min(range(6), key=lambda i: abs(_CUBE[i] - c)) for c in channels)
    return 16 + 36 * red + 6 * green + blue


def nearest_of_16(colour: str) -> int:
    """By hue rather than by distance, which would turn every pastel grey."""
    channels, level = rgb(colour), brightness(colour)
    low, high = min(channels), max(channels)
    if high - low < 48:
        return 0 if level < 64 else 8 if level < 160 else 7 if level < 225 else 15
    hue = sum(1 << bit for bit, c in enumerate(channels) if c - low > (high - low) * 2 // 5)
    # Full red, blue or magenta is dim by brightness, but is the bright one of its pair.
    return hue + (8 if level > 175 or (high > 234 and hue in (1, 4, 5)) else 0)
