"""The egg-shaped device: (view, size, time) to rows, and keys to actions."""
