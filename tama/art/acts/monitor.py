"""The heartbeat monitor and its battery. Rate, height and colour follow vitality."""

from tama.art.acts.ceremonies import REVEAL
from tama.art.acts.kit import Kit, Prop, bounds
from tama.art.acts.shot import Shot
from tama.art.canvas import Picture, Pixel, moved
from tama.art.figure import Box, inside
from tama.art.scene import Monitor
from tama.occasions import Act
from tama.text.colour import mix

INKS = {"thriving": "G", "healthy": "C", "wilting": "O", "dormant": "S"}
BEAT = (0, 3, 10, -6, 0, 0, 2)
"""One heartbeat, in tenths of its height."""
BARE = Prop({}, 16, 11)
NARROWEST = 10


def _case(kit: Kit, monitor: Monitor) -> Prop:
    return kit.frame(monitor.hardware) if monitor.hardware else BARE


def _window(prop: Prop) -> Box:
    dark = {point: pixel for point, pixel in prop.pixels.items() if not pixel[1]}
    return bounds(dark) if dark else (0, 0, prop.width, prop.height)


def footprint(kit: Kit, monitor: Monitor, room: int, *, worn: bool) -> int:
    """The monitor's width, given `room` free columns.

    As room shrinks, it shows the case and the battery, then a narrowed case, then only the battery.
    `worn` means that the pet has a screen of its own, so no case is needed.
    """
    battery = kit.frame("battery").width + 1
    case = 0 if worn else _case(kit, monitor).width + 1
    if case + battery <= room:
        return case + battery
    # With no case around it, a short trace would read as a stray line.
    if monitor.hardware and case > NARROWEST < room:
        return min(case, room)
    return battery if battery <= room else 0


def stand(shot: Shot, monitor: Monitor, left: int) -> None:
    """Draw from that column to the end of the stage, unless a prop needs the place."""
    battery, case = shot.kit.frame("battery"), _case(shot.kit, monitor)
    room = shot.width - left - 1
    with_battery = room in (battery.width, case.width + 1 + battery.width)
    if with_battery and shot.reach < (x := shot.width - battery.width):
        pixels = battery.pixels | _charge(shot, monitor, _window(battery))
        _set_down(shot, Prop(pixels, battery.width, battery.height), x)
    if room == battery.width or shot.reach > left + 1:
        return
    case = _narrowed(case, room)
    x, y, width, height = _window(case)
    if with_battery:
        shown = display(shot, monitor, (x, y, width, height))
    else:
        # The battery does not fit, so show the charge as a bar along the bottom of the screen.
        shown = display(shot, monitor, (x, y, width, height - 1 - (height > 9)))
        charged = range(-(-(monitor.vitality or 0) * width // 100))
        shown |= {(x + step, y + height - 1): _ink(shot, monitor) for step in charged}
    _set_down(shot, Prop(case.pixels | shown, case.width, case.height), left + 1)


def _set_down(shot: Shot, prop: Prop, left: int) -> None:
    shot.behind(prop.pixels, left, shot.floor - prop.height)
    shot.busy.append((left, shot.floor - prop.height, prop.width, prop.height))


def _narrowed(case: Prop, width: int) -> Prop:
    """Cut columns from just inside the case's sides, so that its corners, knobs and stand stay."""
    if case.width <= width:
        return case
    kept = list(range(case.width))
    for turn in range(case.width - width):
        del kept[min(3, len(kept) - 1) if turn % 2 else max(0, len(kept) - 5)]
    place = {x: new for new, x in enumerate(kept)}
    pixels = {(place[x], y): pixel for (x, y), pixel in case.pixels.items() if x in place}
    return Prop(pixels, len(kept), case.height)


def _ink(shot: Shot, monitor: Monitor) -> Pixel:
    return shot.ink(INKS.get(monitor.tier, "S")), True


def _charge(shot: Shot, monitor: Monitor, window: Box) -> Picture:
    left, top, width, height = window
    rows = -(-(monitor.vitality or 0) * height // 100)
    ink = _ink(shot, monitor)
    return {(left + x, top + height - 1 - y): ink for x in range(width) for y in range(rows)}


def on_the_pet(shot: Shot, monitor: Monitor, window: Box) -> Picture:
    """The display on a pet's own screen, in place of the prompt that it shows without data."""
    blank = dict.fromkeys(inside(window), (shot.ink("K"), False))
    return blank | display(shot, monitor, window)


def display(shot: Shot, monitor: Monitor, window: Box) -> Picture:
    """What the screen shows."""
    left, top, width, height = window
    if shot.scene.act == Act.REBOOT and shot.tick < REVEAL:
        bar = range(1, 1 + (width - 1) * shot.tick // REVEAL)
        lit = (shot.ink("G"), True)
        return {(left + x, top + height // 2 - y): lit for x in bar for y in (0, 1)}
    if monitor.vitality is None or monitor.tier == "dormant":
        sign = shot.kit.frame("no_data" if monitor.vitality is None else "standby")
        if sign.height <= height and sign.width <= width:
            return moved(
                sign.pixels, left + (width - sign.width) // 2, top + (height - sign.height) // 2
            )
        dotted = range(0, width, 2)
        return {(left + x, top + height // 2): (shot.ink("S"), True) for x in dotted}
    # A monochrome screen has one colour, so it can only get dimmer.
    dimmed = {"thriving": 0, "healthy": 15}.get(monitor.tier, 40)
    green = mix(shot.ink("G"), shot.ink("K"), dimmed)
    ink = green if monitor.hardware == "mono" else _ink(shot, monitor)[0]
    return moved(_trace(monitor.vitality, width, height, shot.clock, ink), left, top)


def _trace(vitality: int, width: int, height: int, clock: int, ink: str) -> Picture:
    margin = int(height > 8)
    base = (height - 1) * 2 // 3
    peak = max(2, round((base - margin) * min(100, vitality + 20) / 100))
    period = 16 - vitality * 8 // 100

    def level(x: int) -> int:
        phase = (x + clock - 3) % period
        return min(height - 1, base - round(peak * BEAT[phase] / 10)) if phase < len(BEAT) else base

    trace: Picture = {}
    for x in range(width):
        before, here = level(x - 1), level(x)
        step = 1 if here > before else -1
        trace.update({(x, y): (ink, True) for y in (*range(before + step, here, step), here)})
    return trace
