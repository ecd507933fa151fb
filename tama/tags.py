"""Short fingerprints. This imports nothing, for the status line's sake."""

_PRIME = 2**64 - 59


def tag(text: str) -> str:
    """Stands for a text, such as a host's session id, in file names and in the save."""
    return f"{int.from_bytes(text.encode(errors='replace')) % _PRIME:x}"
