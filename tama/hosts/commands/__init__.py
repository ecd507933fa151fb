"""The one shell classifier: what a command line is, and what came of it. Start at `line.py`."""
