"""The `tama` command: parse, call, print."""
