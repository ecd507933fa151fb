"""A pet's own colours: its tint, a shiny coat, and what vitality does to them."""

from colorsys import hls_to_rgb, rgb_to_hls

from tama.art.canvas import Picture
from tama.content.species import Body, Palette
from tama.text.colour import brightness, greyed, mix, rgb

# Shading toward violet and cream keeps a colour clean, where black and white would muddy it.
_SHADOW, _LIGHT = "#5a2a78", "#fffbea"
_GREY_PERCENT = {"wilting": 55, "dormant": 100}


def coat_colours(body: Body, tint: str, *, shiny: bool) -> Palette:
    palette = body.palette
    if tint:
        palette = palette | _dyed(palette, body.accent or body.coat, tint)
    return palette | _dyed(body.palette, body.coat, body.shiny) if shiny else palette


def shade(colour: str, percent: int = 28) -> str:
    return mix(colour, _SHADOW, percent)


def at_tier(picture: Picture, tier: str) -> Picture:
    if tier != "thriving" and tier not in _GREY_PERCENT:
        return picture
    changed = {
        colour: _vivid(colour) if tier == "thriving" else greyed(colour, _GREY_PERCENT[tier])
        for colour, _ in set(picture.values())
    }
    return {place: (changed[colour], lit) for place, (colour, lit) in picture.items()}


def _dyed(palette: Palette, letters: str, dye: str) -> Palette:
    """The first letter becomes the dye; the others stay as much lighter or darker as they were."""
    main = brightness(palette[letters[0]])
    steps = {letter: brightness(palette[letter]) - main for letter in letters}
    return {
        letter: mix(dye, _LIGHT, min(80, step * 3 // 2))
        if step > 0
        else shade(dye, min(70, -step * 2 // 3))
        for letter, step in steps.items()
    }


def _vivid(colour: str) -> str:
    hue, lightness, saturation = rgb_to_hls(*(channel / 255 for channel in rgb(colour)))
    richer = hls_to_rgb(hue, lightness - 0.05 * saturation * lightness, min(1, saturation * 1.5))
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in richer)
