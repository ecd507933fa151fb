"""The fault run: `python -m scripts.faults`."""
