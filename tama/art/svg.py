"""Pictures as SVG fragments, one unit to a pixel, for the caller to place and scale."""

from tama.art.canvas import Picture


def picture(picture: Picture) -> str:
    """One path for each colour, made of horizontal runs."""
    colours = {point: colour for point, (colour, _) in picture.items()}
    starts = [(x, y, ink) for (x, y), ink in colours.items() if colours.get((x - 1, y)) != ink]
    runs: dict[str, list[str]] = {}
    for x, y, colour in sorted(starts):
        length = 1
        while colours.get((x + length, y)) == colour:
            length += 1
        runs.setdefault(colour, []).append(f"M{x} {y}h{length}v1h-{length}z")
    return "".join(
        f'<path fill="{colour}" shape-rendering="crispEdges" d="{"".join(path)}"/>'
        for colour, path in runs.items()
    )


def animation(frames: list[Picture], seconds_per_frame: float) -> str:
    firsts = [frames.index(frame) for frame in frames]
    drawn = {first: picture(frames[first]) for first in set(firsts)}
    return flipbook([drawn[first] for first in firsts], seconds_per_frame)


def flipbook(drawn: list[str], seconds_per_frame: float) -> str:
    """A group that loops through SVG fragments. A viewer that cannot animate shows the first."""
    distinct = list(dict.fromkeys(drawn))
    if len(distinct) < 2:
        return f"<g>{''.join(distinct)}</g>"
    seconds = len(drawn) * seconds_per_frame
    layers = [_layer(paths, [paths == other for other in drawn], seconds) for paths in distinct]
    return f"<g>{''.join(layers)}</g>"


def _layer(paths: str, shown: list[bool], seconds: float) -> str:
    changes = [index for index, now in enumerate(shown) if not index or now != shown[index - 1]]
    values = ["visible" if shown[index] else "hidden" for index in changes]
    times = ";".join(f"{index / len(shown):.4g}" for index in changes)
    return (
        f'<g visibility="{values[0]}"><animate attributeName="visibility" calcMode="discrete"'
        f' values="{";".join(values)}" keyTimes="{times}" dur="{seconds:g}s"'
        f' repeatCount="indefinite"/>{paths}</g>'
    )
