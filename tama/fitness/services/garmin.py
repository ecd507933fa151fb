"""Garmin Connect, through the unofficial garminconnect library. The password is never kept."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tama.base.errors import TamaError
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
        # Given a folder of tokens, here or by Garmin MCP's variable, it would prefer that account.
        os.environ.pop("GARMINTOKENS", None)
        client.login()
        client.client.dump(_tokens(connection))


def fetch(connection: Connection, days: range, found: Findings) -> None:
    with _library() as garminconnect:
        client = garminconnect.Garmin()
        client.login(_tokens(connection))
        entries = client.get_activities_by_date(date_of(days[0]), date_of(days[-1]))
    found.add_each(entries, garmin_json.add_activity)


def _tokens(connection: Connection) -> str:
    return os.path.realpath(connection.library_tokens)  # The library refuses a symlink on the way.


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
    except (
        garminconnect.GarminConnectAuthenticationError,
        garminconnect.GarminConnectConnectionError,
        garminconnect.GarminConnectTooManyRequestsError,
    ) as error:
        raise _explain(error, garminconnect) from None


def _explain(error: BaseException, garminconnect: Any) -> TamaError:
    """Go by the first cause: the library reports even a lost connection as a failed sign-in, and
    signing in again for nothing can get an account blocked for hours.
    """
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, TamaError):  # From asking for the one-time code.
        return error
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status == 429 or isinstance(error, garminconnect.GarminConnectTooManyRequestsError):
        return TamaError(
            tr("Garmin refuses requests, perhaps for hours; tama fit import reads its files")
        )
    if status in (401, 403) or isinstance(error, garminconnect.GarminConnectAuthenticationError):
        return web.RefusedError()
    return web.failed(status) if status else web.unreachable()
