"""Garmin Connect, through the unofficial garminconnect library. The password is never kept."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from tama.base.days import iso
from tama.base.errors import TamaError
from tama.fitness.connections import Connection, RefusedError
from tama.fitness.formats import garmin_json
from tama.fitness.services import web
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.workout import Findings
from tama.text.words import tr

_CHINA = "https://garmin.cn"
_REFRESH_FAILED = "DI token refresh failed: %s"


def connect(connection: Connection, dialogue: Dialogue) -> None:
    in_china = _is_in_china(connection)
    with _library() as garminconnect:
        client = garminconnect.Garmin(
            dialogue.ask("EMAIL", tr("E-mail")),
            dialogue.ask("PASSWORD", tr("Password"), secret=True),
            is_cn=in_china,
            prompt_mfa=lambda: dialogue.ask("CODE", tr("One-time code")),
        )
        # Garmin MCP sets this variable, and the library would use its tokens instead of the
        # password.
        os.environ.pop("GARMINTOKENS", None)
        try:
            client.login()
        except garminconnect.GarminConnectAuthenticationError as error:
            problem = _explain(error, garminconnect, [])
            if isinstance(problem, RefusedError) and not in_china:
                hint = tr("{why}; for an account in China add --url {url}", why=problem, url=_CHINA)
                raise TamaError(hint) from None
            raise
        client.client.dump(_tokens(connection))


def fetch(connection: Connection, days: range, found: Findings) -> None:
    with _library() as garminconnect:

        class Careful(garminconnect.Garmin):  # type: ignore[misc, name-defined]
            def connectapi(self, path: str, **options: Any) -> Any:
                """The library takes any empty reply for the end of the list, so ask again."""
                page = super().connectapi(path, **options) or super().connectapi(path, **options)
                if not isinstance(page, list):
                    raise web.unexpected_answer()
                return page

        client = Careful(is_cn=_is_in_china(connection))
        client.login(_tokens(connection))
        entries = client.get_activities_by_date(iso(days[0]), iso(days[-1]))
    found.add_each(entries, garmin_json.add_activity)


def _is_in_china(connection: Connection) -> bool:
    """Its accounts are on servers of their own."""
    host = f".{urlsplit(connection.details.address).hostname or 'garmin.com'}"
    if not host.endswith((".garmin.com", ".garmin.cn")):
        raise TamaError(tr("its only other address is {url}", url=_CHINA))
    return host.endswith(".cn")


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
    refreshes, logger = _FailedRefreshes(), logging.getLogger("garminconnect")
    logger.handlers, logger.propagate = [refreshes], False
    logger.setLevel(logging.DEBUG)
    try:
        yield garminconnect
    except (
        garminconnect.GarminConnectAuthenticationError,
        garminconnect.GarminConnectConnectionError,
        garminconnect.GarminConnectTooManyRequestsError,
    ) as error:
        raise _explain(error, garminconnect, refreshes.statuses) from None


class _FailedRefreshes(logging.Handler):
    """The library tells only its log why it could not renew a token, and then uses the old one."""

    def __init__(self) -> None:
        super().__init__()
        self.statuses: list[int | None] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.msg == _REFRESH_FAILED:
            status = re.search(r"failed: (\d{3})$", record.getMessage())
            self.statuses.append(int(status[1]) if status else None)


def _explain(error: BaseException, garminconnect: Any, refreshes: list[int | None]) -> TamaError:
    """Go by the first cause: the library reports even a lost connection as a failed sign-in, and
    signing in again for nothing can get an account blocked for hours.
    """
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, TamaError):  # From asking for the one-time code.
        return error
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, garminconnect.GarminConnectTooManyRequestsError):
        status = 429
    elif isinstance(error, garminconnect.GarminConnectAuthenticationError):
        if re.match("Invalid (profile|user settings)", str(error)):
            return web.unexpected_answer()
        status = 401
    if status == 401 and refreshes:
        status = 401 if refreshes[-1] == 400 else refreshes[-1]
    if status == 429:
        return TamaError(
            tr("Garmin refuses requests, perhaps for hours; tama fit import reads its files")
        )
    if status in (401, 403):
        return RefusedError()
    return web.failed(status) if status else web.unreachable()
