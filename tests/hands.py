"""A ledger with the two short-hands that tests want most."""

import msgspec

from tama.app.ledger import Ledger
from tama.app.watcher import Watcher
from tama.sim.events import KINDS


class Hands(Ledger):
    """As a command does, it lays the first egg at once."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.look = Watcher(self).look

    def act(self, kind, **data):
        return self.record(msgspec.convert(data, KINDS[kind]))
