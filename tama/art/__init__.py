"""Pixels: sprites composed from parts, their motion, and the ways to show them."""
