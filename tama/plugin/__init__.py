"""The band and the device on Claude Code's screen. `hooks/plugin` is the other end."""

PROTOCOLS = (1, 2)
"""Those that this program speaks. A plugin from the marketplace may be older than the program."""
