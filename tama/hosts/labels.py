"""The little that may be shown of a path or an address."""

LONGEST = 64


def base_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2][:LONGEST]


def host_name(text: str) -> str:
    """The host of the first address in the text, without user, password, port or path."""
    address = text.partition("://")[2][:2000]
    for end in "/?#\\ \n\t":
        address = address.partition(end)[0]
    host, _, port = address.rpartition("@")[2].partition(":")
    plain = host.replace(".", "").replace("-", "").isalnum()
    # With a slash in a password, what looks like host and port is user and password.
    return host[:LONGEST] if plain and (not port or port.isdigit()) else ""


def patched_file(patch: str) -> str:
    """The first file that a patch in the `apply_patch` format touches."""
    return base_name(patch.partition(" File: ")[2].partition("\n")[0].strip())
