"""Asking a service for JSON, with patience for a busy one and plain words for a failure."""

import time
from typing import Any
from urllib.parse import urlsplit

import httpx
import msgspec

from tama.base.errors import TamaError
from tama.base.files import MEGABYTE
from tama.fitness.connections import RefusedError
from tama.fitness.values import number
from tama.text.words import tr

TIMEOUT = 30.0
PAUSES = (1.0, 4.0)
"""Seconds before each further try, unless the service names its own."""
LONGEST_PAUSE = 60
ANSWER_LIMIT_MB = 50
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def check_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        safe = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
    except ValueError:
        safe = False
    if not safe or not parts.hostname:
        raise TamaError(tr("A key may only be sent over https, or to this machine"))
    return url.rstrip("/")


def request(
    method: str, url: str, *, refusals: tuple[int, ...] = (401, 403), **options: Any
) -> Any:
    """No error quotes the request or the answer, since either may hold a secret."""
    for pause in (*PAUSES, None):
        response, body = _send(method, url, options)
        status, headers = response.status_code, response.headers
        if status in refusals:
            raise RefusedError
        if pause is None or not (status == 429 or response.is_server_error):
            break
        asked = headers.get("Retry-After") or (status == 429 and headers.get("X-RateLimit-Reset"))
        if (wait := number(asked) or pause) > LONGEST_PAUSE:
            break
        time.sleep(max(0, wait))
    if status == 429:
        raise TamaError(tr("the service has had too many requests; try again later"))
    if not response.is_success:
        raise failed(status)
    try:
        return msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise unexpected_answer() from None


def failed(status: int) -> TamaError:
    return TamaError(tr("the service answered with error {status}", status=status))


def unexpected_answer() -> TamaError:
    return TamaError(tr("the service sent an answer that tama does not understand"))


def unreachable() -> TamaError:
    return TamaError(tr("the service could not be reached"))


def _send(method: str, url: str, options: dict[str, Any]) -> tuple[httpx.Response, bytes]:
    body = bytearray()
    try:
        with httpx.stream(method, url, timeout=TIMEOUT, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > ANSWER_LIMIT_MB * MEGABYTE:
                    raise unexpected_answer()
    except httpx.TimeoutException:
        raise TamaError(tr("the service took too long to answer")) from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise unreachable() from None
    return response, bytes(body)
