"""Particles. Each is placed by a hash of its number, so every view scatters them alike."""

from tama.art.acts.shot import Shot, swing

CONFETTI_INKS = "PYGBVO"


def scatter(seed: int, limit: int) -> int:
    """A number below the limit that looks random."""
    mixed = (seed + 1) * 2654435761 % 2**32
    return ((mixed ^ mixed >> 15) * 2246822519 >> 17) % max(1, limit)


def confetti(shot: Shot, tick: int) -> None:
    left = max(0, shot.middle - 36)
    spread = min(shot.width, shot.middle + 48) - left
    count, fall = spread * shot.floor // 56, shot.floor + 3
    for piece in range(count):
        x = left + piece * spread // count + swing(tick // 2 + piece, 2) - 1
        y = (scatter(piece, fall) + tick * (2 + piece % 2) // 3) % fall - 2
        # A piece tumbles: it lies flat, then stands on end.
        other = (x + 1, y) if (tick // 2 + piece) % 2 else (x, y + 1)
        ink = shot.ink(CONFETTI_INKS[piece % len(CONFETTI_INKS)])
        shot.behind(dict.fromkeys(((x, y), other), (ink, True)))


def sparkles(shot: Shot, tick: int) -> None:
    high, low = max(0, shot.top - 4), shot.floor - 7
    places = (
        (shot.left - 6, high),
        (shot.reach + 1, low),
        (shot.left - 9, low),
        (shot.reach + 2, high),
    )
    for turn, (x, y) in enumerate(places):
        shot.behind(shot.kit.frame("sparkle", tick // 2 + turn).pixels, x, y)


def floating(shot: Shot, name: str, tick: int) -> None:
    """Three of a prop, rising on either side of the pet."""
    for turn, gap in enumerate((1, -2, 9)):
        prop = shot.kit.frame(name, turn)
        risen = (tick * 2 // 3 + turn * 5) % min(shot.floor, 20)
        x = shot.reach + gap if gap > 0 else shot.left + gap - prop.width
        y = shot.floor - prop.height - 1 - risen
        shot.behind(prop.pixels, min(x + swing(risen // 2, 1), shot.width - prop.width), y)


def effect(shot: Shot) -> None:
    """The effect that the props or the theme give this act."""
    name = shot.staging.effect
    if name == "confetti":
        confetti(shot, shot.tick)
    elif name == "sparkles":
        sparkles(shot, shot.tick)
    elif name:
        floating(shot, name, shot.tick)


def rays(shot: Shot, x: int, y: int, radius: int, ink: str) -> None:
    """A burst around a point."""
    for dx, dy in ((10, 0), (7, 7), (0, 10), (-7, 7), (-10, 0), (-7, -7), (0, -10), (7, -7)):
        steps = (radius, radius + 1, radius + 2)
        shot.behind({(round(dx * r / 10), round(dy * r / 10)): (ink, True) for r in steps}, x, y)


def dust(shot: Shot, step: int) -> None:
    """A puff at the pet's heels, three steps long."""
    puff = shot.kit.frame("dust", step)
    shot.behind(puff.pixels, shot.left - puff.width - 1 - 2 * (step % 3), shot.floor - 4)


def speed_lines(shot: Shot, left: int) -> None:
    for line in range(3):
        length = 3 + (shot.tick + line * 2) % 4
        shot.line(
            left - 2 - length - line % 2 * 2, shot.floor - 12 + 3 * line, length, shot.ink("S")
        )
