"""The one exception that users meet."""


class TamaError(Exception):
    """A problem the user can act on. Its text is one line that names the cause."""
