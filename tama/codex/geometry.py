"""Where things are in a Codex pet."""

MANIFEST = "pet.json"
CELL = (192, 208)
COLUMNS = 8
ROWS = {
    "idle": 6,
    "running-right": 8,
    "running-left": 8,
    "waving": 4,
    "jumping": 5,
    "failed": 8,
    "waiting": 6,
    "running": 6,
    "review": 6,
}
"""From the top of the sheet, each with its number of frames."""
SHEETS = [(COLUMNS * CELL[0], rows * CELL[1]) for rows in (len(ROWS), len(ROWS) + 2)]
"""The sizes of versions 1 and 2. The second adds two rows of glances, which tama leaves out."""
