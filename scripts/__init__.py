"""Tools for working on tama: run each with `python -m scripts.NAME`."""
