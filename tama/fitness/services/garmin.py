"""Garmin Connect, through the unofficial garminconnect library. The password is never kept."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tama.errors import TamaError
from tama.fitness.connections import Connection
from tama.fitness.formats import garmin_json
from tama.fitness.services import web
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.workout import Findings, date_of
from tama.text.words import tr


def connect(connection: Connection, dialogue: Dialogue) -> None:
    with _library() as garminconnect:
        client = garminconnect.Garmin(
            dialogue.ask("EMAIL", tr("E-mail")),
            dialogue.ask("PASSWORD", tr("Password"), secret=True),
            prompt_mfa=lambda: dialogue.ask("CODE", tr("One-time code")),
        )
        # Not given the folder, where it would prefer the tokens of an earlier account.
        client.login()
        client.client.dump(connection.library_tokens)


def fetch(connection: Connection, days: range, found: Findings) -> None:
    with _library() as garminconnect:
        client = garminconnect.Garmin()
        client.login(connection.library_tokens)
        entries = client.get_activities_by_date(date_of(days[0]), date_of(days[-1]))
    found.add_each(entries, garmin_json.add_activity)


@contextmanager
def _library() -> Iterator[Any]:
    """The library, with its errors in our words: its own quote requests and answers."""
    try:
        import garminconnect
    except ImportError:
        raise TamaError(
            tr(
                "this needs Python 3.12 and tama's garmin extra: in tama's source folder, run "
                "pip install '.[garmin]'"
            )
        ) from None
    logging.getLogger("garminconnect").setLevel(logging.CRITICAL + 1)
    try:
        yield garminconnect
    except garminconnect.GarminConnectAuthenticationError:
        raise web.RefusedError from None
    except garminconnect.GarminConnectTooManyRequestsError:
        raise TamaError(
            tr("Garmin refuses requests, perhaps for hours; tama fit import reads its files")
        ) from None
    except garminconnect.GarminConnectConnectionError:
        raise web.unreachable() from None
