"""Loading the cast: `data/species.toml`, with the user's own species laid over it."""

from tama.base.home import Home
from tama.content.loader import Table, load
from tama.content.species import Cast


def load_cast(home: Home) -> Cast:
    def check(cast: Cast) -> None:
        from tama.content.grids import check_cast

        check_cast(cast)

    return load(home, "species", Cast, check, make_way=_for_own_drawings)


def _for_own_drawings(shipped: Table, overlay: Table) -> None:
    """What a user drew is shown as drawn, and not mixed with a shipped namesake."""

    def drawn(section: str) -> dict[str, Table]:
        entries = overlay.get(section)
        pairs = entries.items() if isinstance(entries, dict) else ()
        return {name: own for name, own in pairs if isinstance(own, dict) and _has_body(own)}

    for name, own in drawn("species").items():
        outside_the_roll = shipped["species"].get(name, {}).get("rarity") == ""
        if outside_the_roll and {"name", "emoji"} <= own.keys():
            del shipped["species"][name]
    for name, own in drawn("forms").items():
        if "costume" not in own:
            shipped["forms"].get(name, {}).pop("costume", None)


def _has_body(entry: Table) -> bool:
    return bool(entry.get("grid") or entry.get("like"))
