"""An exchange with the other machines that nobody is watching. The hook imports this."""

from tama.app.background import BRIEFLY, PATIENCE, is_urgent, wait_for_more, wish_for_exchange
from tama.base.errors import TamaError
from tama.base.home import Home


def from_hook(home: Home, kinds: list[str], *, detached: bool) -> None:
    """A detached hook serves the exchange itself. Where the host waits, only a turn's end does."""
    if detached and wish_for_exchange(home, urgent=is_urgent(kinds)):
        wait_for_more(home)
    elif detached or "turn_end" not in kinds:
        return
    run(home, PATIENCE if detached else BRIEFLY)


def run(home: Home, patience: float) -> None:
    from contextlib import suppress

    from tama.app import exchange
    from tama.app.ledger import Ledger

    with suppress(TamaError):  # It has been kept for doctor.
        exchange.run(Ledger(home, may_restore=False), patience=patience)
