"""The band and the device on Claude Code's screen. `hooks/plugin` is the other end."""

PROTOCOL = 1
"""Raised whenever the plugin and the program could no longer understand each other."""
