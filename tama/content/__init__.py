"""The TOML in `data/`, with the user's overlays laid over it, checked and typed."""
