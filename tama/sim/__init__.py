"""The rules of the game. Pure: no clock, file, terminal or float; the numbers are handed in."""
