"""The little that may be shown of a path or an address."""

LONGEST = 64


def base_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2][:LONGEST]


def file_name(path: str) -> str:
    """The path's last part. Empty if it may be a URL, a login or a setting, and so a secret."""
    name = base_name(path)
    remote = "://" in path and not path.startswith("file://")
    return "" if remote or any(sign in name for sign in "@=?") else name


def host_name(text: str) -> str:
    """The host of the first address in the text, without user, password, port or path."""
    address = rest = text.partition("://")[2]
    for end in "/?#\\ \r\n\t":
        address = address.partition(end)[0]
    # A password may contain one of those characters. A later `@` shows that the cut was in it.
    if "@" in rest[len(address) :]:
        return ""
    host, _, port = address.rpartition("@")[2].partition(":")
    plain = host.replace(".", "").replace("-", "").isalnum()
    # A single word may be a login that the shell has cut off at a `&` or `;`.
    named = "." in host.strip(".") or host == "localhost"
    return host[:LONGEST] if plain and named and (not port or port.isdigit()) else ""


def patched_file(patch: str) -> str:
    """The first file that a patch in the `apply_patch` format touches."""
    return file_name(patch.partition(" File: ")[2].partition("\n")[0].strip())
