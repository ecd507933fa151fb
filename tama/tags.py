"""The name that a coding session has here. It imports nothing, for the status line's sake."""


def tag(session: str) -> str:
    """A host's session id, made safe for a file name."""
    return "".join(char for char in session[-64:] if char.isascii() and char.isalnum())[-24:] or "0"
