"""A change to what is stored is a new format."""

import sqlite3
from contextlib import closing

import msgspec

from tama.app.transfer import Export
from tama.base.tags import digest
from tama.settings import Settings
from tama.sim.events import AnyEvent
from tama.sim.state import World
from tama.store import database, schema
from tama.sync import parcels

FINGERPRINTS = {2: "7a8f461cdb4a"}
"""Of each format. Never edit one that is released: add a migration, and a line here."""


def without_prose(value):
    if isinstance(value, dict):
        return {key: without_prose(item) for key, item in value.items() if key != "description"}
    return list(map(without_prose, value)) if isinstance(value, list) else value


def test_the_world_the_settings_the_events_and_the_tables_are_those_of_this_format():
    shared = parcels.Now, parcels.Bundle, parcels.Checkpoint, parcels.Things
    shapes = msgspec.json.schema_components([World, Settings, AnyEvent, Export, *shared])[1]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        schema.migrate(db)
        query = "SELECT m.name, c.name, c.type FROM sqlite_master m, pragma_table_info(m.name) c"
        columns = sorted(db.execute(query))
    found = digest(msgspec.json.encode([without_prose(shapes), columns], order="sorted"))
    assert found == FINGERPRINTS[database.FORMAT]
