"""Putting hooks into hosts and taking them out again. Start at `installer.py`."""
