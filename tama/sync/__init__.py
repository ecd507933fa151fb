"""Carrying the pet between machines: the files, and the places that hold them."""
