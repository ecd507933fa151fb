"""Bug Hop, the game of skill: one key, in the device, the band and plain mode."""
