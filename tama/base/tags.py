"""Short fingerprints. This imports nothing at first, for the status line's sake."""

_PRIME = 2**64 - 59


def tag(text: str) -> str:
    """Stands for a text, such as a host's session id, in file names and in the save."""
    return f"{int.from_bytes(text.encode(errors='replace')) % _PRIME:x}"


def digest(content: bytes) -> str:
    """The start of its SHA-256. Saves hold these as workouts' ids, so it can never change."""
    import hashlib  # Slow to import, and an open view never needs it.

    return hashlib.sha256(content).hexdigest()[:12]
