"""Making rows of spans share a width."""

from tama.text.spans import Row, clip, width


def squeezed(rows: list[Row], columns: int) -> list[Row]:
    """The longest are clipped until all fit side by side, as a wordy translation may need."""
    sizes = [width(row) for row in rows]
    most = max(sizes)
    while most and sum(min(most, size) for size in sizes) > columns:
        most -= 1
    return [clip(row, most) for row in rows]
