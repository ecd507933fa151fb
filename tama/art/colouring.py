"""A pet's own colours: its tint, a shiny coat, its clothes, and what vitality does to them."""

from tama.art.canvas import Picture
from tama.content.species import Body, Palette
from tama.text.colour import brightness, from_hls, greyed, mix, rgb, to_hls

_CREAM = "#fffbea"
_GREY_PERCENT = {"wilting": 55, "dormant": 100}
_TOLD_APART = 120


def coat_colours(body: Body, tint: str, *, shiny: bool) -> Palette:
    palette = body.palette
    if tint:
        palette = palette | _dyed(palette, body.accent or body.coat, tint)
    return palette | _dyed(body.palette, body.coat, body.shiny) if shiny else palette


def clothes(shared: Palette, tint: str, coat: str) -> Palette:
    """Clothes take the pet's own colour, or else the first colour that contrasts with its coat."""

    def contrast(colour: str) -> int:
        return min(
            _TOLD_APART, sum(abs(a - b) for a, b in zip(rgb(colour), rgb(coat), strict=True))
        )

    cloth = max((tint or shared["T"], shared["T"], shared["U"]), key=contrast)
    return shared | {"T": cloth} | dict.fromkeys("St", _shaded(cloth, 50))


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
        letter: mix(dye, _CREAM, min(80, step * 3 // 2)) if step >= 0 else _shaded(dye, -step)
        for letter, step in steps.items()
    }


def _shaded(colour: str, depth: int) -> str:
    """Darken by also turning the hue toward violet, because adding black looks muddy."""
    hue, lightness, saturation = to_hls(colour)
    depth = min(depth, 90)
    turn = -1 if hue < 0.25 or hue > 0.75 else 1
    return from_hls(hue + turn * depth / 2200, lightness * (1 - depth / 220), saturation * 0.78)


def _vivid(colour: str) -> str:
    hue, lightness, saturation = to_hls(colour)
    return from_hls(hue, lightness * (1 - saturation / 20), min(1, saturation * 1.3))
