"""What tama 1.0.0 wrote, in today's shapes. Saves and exports both come through here."""

import json
import sqlite3
import zlib
from collections import Counter
from typing import Any

from tama.base.tags import digest
from tama.sim.state import World, copy_of
from tama.store.database import DamageError

Table = dict[str, Any]

_PET_SETTINGS = ("mode", "personality", "nag", "goal", "resting_hr", "max_hr")
_UID_PREFIX = "1-"
_SAVE_CHANGES = (
    "DELETE FROM events WHERE seq <= (SELECT seq FROM snapshot) OR kind = 'steer'",
    "DROP TABLE snapshot",
    "CREATE TABLE worlds (name TEXT PRIMARY KEY, world BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "ALTER TABLE events ADD origin TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE events ADD number INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE events ADD state INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX events_new ON events (seq) WHERE state = 0",
    "ALTER TABLE log ADD origin TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE log ADD number INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE workouts ADD listed INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX workouts_start ON workouts (CAST(substr(record, 10) AS INTEGER))",
)


def upgrade_save(db: sqlite3.Connection) -> None:
    snapshot = db.execute("SELECT world, seq, checksum FROM snapshot").fetchone()
    settings = db.execute("SELECT value FROM meta WHERE key = 'settings'").fetchone()
    for statement in _SAVE_CHANGES:
        db.execute(statement)
    for seq, kind, data in db.execute("SELECT seq, kind, data FROM events").fetchall():
        db.execute("UPDATE events SET data = ? WHERE seq = ?", (_event_data(kind, data), seq))
    if not snapshot:
        return
    raw, seq, checksum = snapshot
    if not isinstance(raw, bytes) or zlib.crc32(raw, zlib.crc32(str(seq).encode())) != checksum:
        raise DamageError
    try:
        world, local = upgrade(json.loads(raw), json.loads(settings[0]) if settings else {})
    except (ValueError, TypeError, AttributeError) as error:
        raise DamageError from error
    encoded = json.dumps(world).encode()
    for name in "checkpoint", "snapshot":
        db.execute("INSERT INTO worlds VALUES (?, ?, ?)", (name, encoded, zlib.crc32(encoded)))
    db.execute("REPLACE INTO meta VALUES ('settings', ?)", (json.dumps(local),))


def _event_data(kind: str, data: str) -> str:
    """Convert the data of an event that 1.0.0 had not folded yet."""
    if kind == "fitness" and data != "{}":
        return f'{{"reading":{data}}}'
    return str(data).replace(',"late":true', "").replace('"late":true', "")


def upgrade(world: Table, settings: Table) -> tuple[Table, Table]:
    """The world, which now holds the pet's settings, and the settings that stay on the machine."""
    keeper, pets = world["keeper"], [*world["hall"], *filter(None, [world.get("pet")])]
    _name(pets, world.get("pet"))
    for pet in pets:
        pet["in_costume"] = pet["stage"] != "adult"
    for key in "gentle", "vacation_ran_out", "rewinds":
        world.pop(key)
    del world["screen"]["nag"], keeper["lost_streaks"]
    first_egg = min(pet["laid_at"] for pet in pets)
    reached = {pet["form"]: pet["hatched_at"] for pet in reversed(pets) if pet["hatched_at"]}
    keeper["gifts"] = {
        "looks": {look: reached.get(look, first_egg) for look in keeper.pop("album")},
        "keepsakes": keeper.pop("keepsakes"),
    }
    keeper["pages"] = sorted(keeper.pop("diary"))
    chosen = {key: value for key, value in settings.items() if key in _PET_SETTINGS}
    world["choices"] = {"mode": "classic"} | chosen
    world["tips"] = {"debt": 0} if chosen.get("mode") == "gentle" else {"gentle": 0, "debt": 0}
    world["paused"] = not settings.get("enabled", True)
    return world, {key: value for key, value in settings.items() if key not in chosen}


def _name(pets: list[Table], at_home: Table | None) -> None:
    """Give each a `uid` that any other copy of it will also get.

    1.0.0's import could leave clones of a pet in the hall. The one at home, or else the one that
    has seen the most work, is the pet itself, and each clone is a pet of its own.
    """
    seen: Counter[str] = Counter()
    for pet in sorted(pets, key=lambda pet: (pet is not at_home, -pet["work"]["calls"])):
        name = f"{pet['identity']['id']} {pet['laid_at']}"
        if seen[name]:
            name += f" {pet['departures'][-1]['at']} {pet['work']['calls']}"
        seen[name] += 1
        pet["uid"] = _UID_PREFIX + digest(f"{name} {seen[name]}".encode())


def without_logins(world: World) -> World:
    """For sharing. 1.0.0 made a pet's id from the login, unless it was adopted."""
    world = copy_of(world)
    for pet in world.everyone:
        if pet.uid.startswith(_UID_PREFIX) and not pet.identity.story:
            pet.identity.id = pet.uid
    return world
