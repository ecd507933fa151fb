"""The heartbeat monitor and its battery. Rate, height and colour follow vitality."""

from tama.art.acts.kit import Kit, Prop, bounds
from tama.art.acts.shot import Shot
from tama.art.canvas import Picture, moved
from tama.art.figure import Box
from tama.art.model import Monitor

INKS = {"thriving": "G", "healthy": "C", "wilting": "O", "dormant": "S"}
BEAT = (0, 3, 10, -6, 0, 0, 2)
"""One heartbeat, in tenths of its height."""
BARE = Prop({}, 16, 11)
BOOT_TICKS = 26


def _case(kit: Kit, monitor: Monitor) -> Prop:
    return kit.frame(monitor.hardware) if monitor.hardware else BARE


def _window(prop: Prop) -> Box:
    dark = {point: pixel for point, pixel in prop.pixels.items() if not pixel[1]}
    return bounds(dark) if dark else (0, 0, prop.width, prop.height)


def footprint(kit: Kit, monitor: Monitor | None, room: int, *, worn: bool) -> int:
    """The columns it takes out of `room`: all of it, only the battery, or none."""
    if not monitor:
        return 0
    battery = kit.frame("battery").width + 1
    whole = battery if worn else battery + _case(kit, monitor).width + 1
    return next((width for width in (whole, battery) if width <= room), 0)


def stand(shot: Shot, monitor: Monitor, left: int) -> None:
    """Draw at the right end of the stage. The case makes way for a prop that needs its place."""
    battery, case = shot.kit.frame("battery"), _case(shot.kit, monitor)
    x = shot.width - battery.width
    if shot.reach <= left < x - case.width:
        pixels = case.pixels | display(shot, monitor, _window(case))
        shot.behind(pixels, left + 1, shot.floor - case.height)
    if shot.reach < x:
        pixels = battery.pixels | _charge(shot, monitor, _window(battery))
        shot.behind(pixels, x, shot.floor - battery.height)


def _charge(shot: Shot, monitor: Monitor, window: Box) -> Picture:
    left, top, width, height = window
    rows = -(-(monitor.vitality or 0) * height // 100)
    ink = (shot.ink(INKS.get(monitor.tier, "S")), True)
    return {(left + x, top + height - 1 - y): ink for x in range(width) for y in range(rows)}


def display(shot: Shot, monitor: Monitor, window: Box) -> Picture:
    """What the screen shows."""
    left, top, width, height = window
    if shot.scene.act == "reboot" and shot.tick < BOOT_TICKS:
        bar = range(1, 1 + (width - 1) * shot.tick // BOOT_TICKS)
        lit = (shot.ink("G"), True)
        return {(left + x, top + height // 2 - y): lit for x in bar for y in (0, 1)}
    if monitor.vitality is None or monitor.tier == "dormant":
        sign = shot.kit.frame("no_data" if monitor.vitality is None else "standby")
        if sign.height <= height:
            return moved(
                sign.pixels, left + (width - sign.width) // 2, top + (height - sign.height) // 2
            )
        dotted = range(0, width, 2)
        return {(left + x, top + height // 2): (shot.ink("S"), True) for x in dotted}
    phosphor = monitor.hardware == "mono" and monitor.tier == "healthy"
    ink = shot.ink("L" if phosphor else INKS.get(monitor.tier, "S"))
    return moved(_trace(monitor.vitality, width, height, shot.clock, ink), left, top)


def _trace(vitality: int, width: int, height: int, clock: int, ink: str) -> Picture:
    margin = int(height > 6)
    base = (height - 1) * 2 // 3
    peak = max(1, round((base - margin) * min(100, vitality + 20) / 100))
    period = 20 - vitality * 11 // 100

    def level(x: int) -> int:
        phase = (x + clock - 3) % period
        return min(height - 1, base - round(peak * BEAT[phase] / 10)) if phase < len(BEAT) else base

    trace: Picture = {}
    for x in range(width):
        before, here = level(x - 1), level(x)
        step = 1 if here > before else -1
        trace.update({(x, y): (ink, True) for y in (*range(before + step, here, step), here)})
    return trace
