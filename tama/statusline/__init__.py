"""The pet in a coding agent's status line."""
