"""WHOOP, through the user's own developer app. Each refresh replaces both of its tokens."""

import secrets
import time
from typing import Any
from urllib.parse import parse_qs, urlencode

from tama.base.days import iso
from tama.base.errors import TamaError
from tama.fitness.connections import Connection, RefusedError
from tama.fitness.formats import columns
from tama.fitness.services import web
from tama.fitness.services.dialogue import Dialogue
from tama.fitness.values import number
from tama.fitness.workout import Findings
from tama.sim.state import HOUR, MINUTE
from tama.text.words import tr

PAGE_SIZE = 25
MOST_PAGES = 1000


def connect(connection: Connection, dialogue: Dialogue) -> None:
    """The user pastes the address that WHOOP sends them to, which also works over SSH."""
    dialogue.tell(
        tr(
            "Create an app at developer-dashboard.whoop.com with the scope read:workout and a "
            "redirect URL such as https://localhost/tama."
        )
    )
    details, state = connection.details, secrets.token_hex(4)
    details.secrets = {
        "client_id": dialogue.ask("CLIENT_ID", tr("Client ID")),
        "client_secret": dialogue.ask("CLIENT_SECRET", tr("Client secret"), secret=True),
    }
    redirect = dialogue.ask("REDIRECT_URL", tr("Redirect URL"))
    query = {
        "response_type": "code",
        "client_id": details.secrets["client_id"],
        "redirect_uri": redirect,
        "scope": "read:workout offline",
        "state": state,
    }
    dialogue.tell(tr("Open this and allow access. The page that follows need not load."))
    dialogue.tell(f"{details.address}/oauth/oauth2/auth?{urlencode(query)}")
    landed = dialogue.ask("ANSWER", tr("The address of the page that followed"), secret=True)
    answer = parse_qs(landed.partition("?")[2].partition("#")[0])
    if answer.get("state") != [state] or "code" not in answer:
        raise TamaError(tr("that address does not grant this sign-in; try again"))
    code = answer["code"][0]
    _get_tokens(connection, grant_type="authorization_code", code=code, redirect_uri=redirect)


def fetch(connection: Connection, days: range, found: Findings) -> None:
    if connection.details.expires_at < time.time() + MINUTE:
        _refresh(connection)
    query = {"start": f"{iso(days[0])}T00:00:00.000Z", "limit": str(PAGE_SIZE)}
    for _ in range(MOST_PAGES):
        try:
            page = _page(connection, query)
        except RefusedError:
            _refresh(connection)
            page = _page(connection, query)
        if not isinstance(page, dict) or not isinstance(page.get("records"), list):
            break
        found.add_each(page["records"], columns.add_json)
        if not (token := page.get("next_token")):
            return
        if token == query.get("nextToken"):
            break
        query["nextToken"] = str(token)
    raise web.unexpected_answer()


def _page(connection: Connection, query: dict[str, str]) -> Any:
    details = connection.details
    bearer = {"Authorization": f"Bearer {details.secrets.get('access_token')}".encode()}
    url = f"{details.address}/developer/v2/activity/workout"
    return web.request("GET", url, params=query, headers=bearer)


def _refresh(connection: Connection) -> None:
    token = connection.details.secrets.get("refresh_token", "")
    connection.save()  # On a full disk, fail now, while the old token is still good.
    _get_tokens(connection, grant_type="refresh_token", refresh_token=token, scope="offline")


def _get_tokens(connection: Connection, **grant: str) -> None:
    details = connection.details
    form = grant | {key: details.secrets.get(key, "") for key in ("client_id", "client_secret")}
    url = f"{details.address}/oauth/oauth2/token"
    match web.request("POST", url, data=form, refusals=(400, 401, 403)):
        case {"access_token": str(access), "refresh_token": str(refresh)} as answer:
            details.secrets |= {"access_token": access, "refresh_token": refresh}
            details.expires_at = int(time.time() + (number(answer.get("expires_in")) or HOUR))
            connection.save()  # Save now: the old tokens no longer work.
        case _:
            raise web.unexpected_answer()
