"""Each service against a mock on loopback that follows its documentation."""

import base64
import json
import os
import stat
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from scripts import workout_files as files
from tama import training
from tama.app import App
from tama.fitness.connections import Connection
from tama.fitness.services import web

DAY = 86_400
KEY = "s3cret-key"


def iso(at):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


class Services(BaseHTTPRequestHandler):
    """intervals.icu and WHOOP. `faults` replaces the coming answers; None lets one through."""

    def do_GET(self):
        mock, (path, _, query) = self.server, self.path.partition("?")
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        mock.asked.append(values := dict(parse_qsl(query or sent)))
        fault = mock.faults.pop(0) if mock.faults else None
        if isinstance(fault, tuple):
            return self.reply(*fault)
        routes = {
            "/api/v1/athlete/0/activities": self.activities,
            "/oauth/oauth2/token": self.token,
            "/developer/v2/activity/workout": self.workouts,
        }
        answer = routes[path](values)
        if fault == "hang":
            mock.closing.wait(5)
        return None if fault else self.reply(*answer)

    do_POST = do_GET  # noqa: N815

    def activities(self, query):
        basic = base64.b64encode(f"API_KEY:{KEY}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {basic}":
            return 401, {"status": 401, "error": "Unauthorized"}
        entries = [
            {"start_date_local": iso(at)[:-1], "start_date": iso(at), "moving_time": 1800}
            for at in self.server.starts
        ] + self.server.stubs
        within = query["oldest"], query["newest"]
        return 200, [e for e in entries if within[0] <= e["start_date_local"] <= within[1]]

    def token(self, form):
        mock = self.server
        granted = form.get("code") == "granted" or form.get("refresh_token") == f"r{mock.pair}"
        if not granted or form["client_secret"] != KEY:
            return 400, {"error": "invalid_grant"}
        mock.pair += 1
        pair = {"access_token": f"a{mock.pair}", "refresh_token": f"r{mock.pair}"}
        return 200, pair | {"expires_in": 3600}

    def workouts(self, query):
        if self.headers["Authorization"] != f"Bearer a{self.server.pair}":
            return 401, {}
        starts = [at for at in self.server.starts if iso(at) >= query["start"]]
        first, size = int(query.get("nextToken", 0)), min(25, int(query["limit"]))
        records = [
            {"start": iso(at), "end": iso(at + 1800), "sport_name": "running"}
            for at in starts[first : first + size]
        ]
        return 200, {"records": records, "next_token": str(first + size) if records else None}

    def reply(self, status, body=None, headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Services)
    server.starts = [int(time.time()) - DAY * days for days in range(1, 31)]
    server.asked, server.faults, server.stubs, server.pair, server.pauses = [], [], [], 0, []
    server.url, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
    monkeypatch.setattr(web, "time", SimpleNamespace(sleep=server.pauses.append))
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)
    threading.Thread(target=server.serve_forever, args=(0.005,)).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def connect(tama, mock):
    def run(name, code=0, state="abababab", key=KEY):
        landed = f"https://localhost/tama?code=granted&state={state}"
        answers = key if name == "intervals" else f"id\n{key}\nhttps://localhost/tama\n{landed}\n"
        return tama("fit", "connect", name, "--url", mock.url, stdin=answers, code=code)

    return run


def covered():
    with App().save() as save:
        return training.read_history(save).covered


def today():
    return int(time.time()) // DAY


def expire(home):
    connection = Connection(home, "whoop")
    connection.details.expires_at = 0
    connection.save()


both = pytest.mark.parametrize("name", ["intervals", "whoop"])


@both
def test_connecting_fetches_every_page_and_covers_up_to_yesterday(clock, connect, tama, name):
    assert "30 new" in connect(name)
    assert covered() == list(range(today() - 90, today()))
    assert App().world.reading.data_at == time.time()
    assert "0 new, " in tama("fit", "sync")
    assert tama("fit", "sync", "--quiet") == ""


@both
def test_a_secret_is_in_one_private_file_and_nowhere_else(connect, tama, home, tmp_path, name):
    said = connect(name) + tama("fit", "connect") + tama("export", tmp_path / "pet.toml")
    holders = [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    assert holders == [Path(home.data, "sources", f"{name}.json")]
    assert stat.S_IMODE(holders[0].stat().st_mode) == 0o600
    assert KEY not in said
    tama("fit", "disconnect", name)
    assert not holders[0].exists()
    assert "No source" in tama("fit", "sync", code=1)


@both
def test_a_wrong_key_connects_nothing(connect, tama, name):
    assert "not accepted" in connect(name, key="wrong", code=1)
    assert "No source" in tama("fit", "connect")


def test_a_key_is_neither_taken_as_an_argument_nor_sent_in_the_clear(tama, mock):
    assert KEY not in tama("fit", "connect", "intervals", KEY, "--url", mock.url, code=1)
    with pytest.raises(web.TamaError, match="https"):
        web.check_url("http://mock.invalid")


@both
@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ([(401,)] * 3, "tama fit connect"),
        ([(429,)] * 3, "too many"),
        ([(429, {}, {"Retry-After": "7200"})], "too many"),
        ([(500,)] * 3, "error 500"),
        ([(200, b"<html>")], "does not understand"),
        ([(200, {"records": 1})], "does not understand"),
        (["hang"], "too long"),
        (["drop"], "could not be reached"),
    ],
)
def test_a_failed_sync_covers_no_day_and_the_next_makes_up_for_it(
    clock, connect, tama, mock, monkeypatch, name, faults, words
):
    connect(name)
    before = covered(), App().world.reading
    clock.shift(20 * DAY)
    mock.faults = [None, *faults] if name == "whoop" else list(faults)
    with monkeypatch.context() as patch:
        patch.setattr(web, "TIMEOUT", 0.2 if "hang" in faults else 30)
        assert words in tama("fit", "sync", code=1)
    assert (covered(), App().world.reading) == before
    assert words in tama("fit", "connect")
    mock.faults = []
    tama("fit", "sync")
    assert covered() == list(range(today() - 110, today()))


def test_a_busy_service_is_given_the_time_it_asks_for(connect, mock):
    mock.faults = [None, (429, {}, {"X-RateLimit-Reset": "17"}), (500,)]
    assert "30 new" in connect("whoop")
    assert mock.pauses == [17, 4]


def test_a_sync_that_fails_on_its_second_page_keeps_the_first_and_covers_nothing(
    connect, mock, listed
):
    mock.faults = [None, None, *[(500,)] * 3]
    connect("whoop", code=1)
    assert (len(listed()), covered()) == (25, [])


def test_a_long_absence_is_fetched_in_windows_without_a_gap(clock, connect, tama, mock):
    connect("intervals")
    mock.starts = [int(time.time()) + DAY * days for days in range(300)]
    clock.shift(300 * DAY)
    assert "300 new" in tama("fit", "sync")


def test_a_day_with_a_hidden_strava_activity_is_not_covered(connect, mock):
    mock.stubs = [{"start_date_local": iso(time.time() - 2 * DAY)[:-1], "_note": "STRAVA"}]
    assert "link your watch" in connect("intervals")
    assert set(range(today() - 5, today())) - set(covered()) == {today() - 2}


def test_an_answer_to_another_sign_in_is_refused(connect, mock):
    assert "does not grant" in connect("whoop", state="12345678", code=1)
    assert mock.asked == []


def test_a_new_token_pair_survives_a_failure_right_after_it(connect, tama, mock, home):
    connect("whoop")
    expire(home)
    mock.faults = [None, "drop"]
    tama("fit", "sync", code=1)
    tama("fit", "sync")
    assert mock.pair == 2


def test_a_refresh_whose_answer_is_lost_asks_for_a_new_sign_in(connect, tama, mock, home, listed):
    connect("whoop")
    expire(home)
    mock.faults = ["drop"]
    tama("fit", "sync", code=1)
    assert "tama fit connect whoop" in tama("fit", "sync", code=1)
    connect("whoop")
    assert len(listed()) == 30


def test_a_token_that_is_refused_early_is_refreshed(connect, tama, mock):
    connect("whoop")
    mock.faults = [(401,)]
    tama("fit", "sync")
    assert mock.pair == 2


def test_two_syncs_at_once_spend_a_refresh_token_only_once(connect, mock, home):
    connect("whoop")
    expire(home)
    syncs = [subprocess.Popen([sys.executable, "-m", "tama", "fit", "sync", "-q"]) for _ in "ab"]
    assert [sync.wait() for sync in syncs] == [0, 0]
    assert sum("refresh_token" in asked for asked in mock.asked) == 1


def test_a_watched_folder_covers_nothing_and_outlasts_a_failing_service(
    connect, tama, mock, saved, listed
):
    def account(*days_ago):
        rows = (files.strava_row(1, int(time.time()) - days * DAY, 60) for days in days_ago)
        return os.path.dirname(saved(files.STRAVA_HEADER + "".join(rows)))

    assert "2 new" in tama("fit", "connect", "folder", account(50, 40))
    assert covered() == []
    connect("intervals")
    account(45)
    mock.faults = [(401,)]
    tama("fit", "sync", code=1)
    assert len(listed()) == 33


def test_an_open_view_starts_one_sync_when_the_data_has_aged(tama, saved, clock, monkeypatch):
    started = []
    monkeypatch.setattr(training, "_start_sync", started.append)
    training.sync_in_background(App())
    tama("fit", "connect", "folder", os.path.dirname(saved("")))
    tama("fit", "log", "30")
    for hours, count in [(8, 0), (0.1, 1), (0.1, 1), (1, 2)]:
        clock.shift(hours * 3600)
        training.sync_in_background(App())
        assert len(started) == count


def test_the_background_sync_reaches_the_pet(tama, saved):
    tama("fit", "connect", "folder", os.path.dirname(saved("")))
    saved(files.fit_file(files.fit_session(int(time.time()) - 3600, 1800)))
    before = set(threading.enumerate())
    training.sync_in_background(App())
    for waiter in set(threading.enumerate()) - before:
        waiter.join(30)
    assert App().world.reading.workouts == 1


@pytest.fixture
def garminconnect(monkeypatch):
    """The library's interface. It has no address to point at a mock."""
    kinds = ("Authentication", "TooManyRequests", "Connection")
    errors = {f"GarminConnect{kind}Error": type(kind, (Exception,), {}) for kind in kinds}
    library = SimpleNamespace(**errors, fault=None)

    class Garmin:
        def __init__(self, email=None, password=None, prompt_mfa=None):
            self.password, self.prompt_mfa, self.client = password, prompt_mfa, self

        def login(self, tokenstore=None):
            known = tokenstore and os.listdir(tokenstore)
            if not known and (self.password, self.prompt_mfa()) != (KEY, "123456"):
                raise library.GarminConnectAuthenticationError(self.password)

        def dump(self, path):
            os.makedirs(path)
            Path(path, "garmin_tokens.json").write_text("{}")

        def get_activities_by_date(self, first, last):
            if library.fault:
                raise getattr(library, library.fault)(KEY)
            start = iso(time.time() - DAY)[:-1]
            return [{"startTimeGMT": start, "activityType": {}, "duration": 60}]

    library.Garmin = Garmin
    monkeypatch.setitem(sys.modules, "garminconnect", library)
    return library


@pytest.mark.parametrize("kind", ["Authentication", "TooManyRequests", "Connection"])
def test_garmin_keeps_tokens_but_never_the_password(tama, garminconnect, home, clock, kind):
    assert "1 new" in tama("fit", "connect", "garmin", stdin=f"me\n{KEY}\n123456\n")
    sources, before = Path(home.data, "sources"), covered()
    assert KEY not in (sources / "garmin.json").read_text()
    clock.shift(3 * DAY)
    garminconnect.fault = f"GarminConnect{kind}Error"
    assert KEY not in tama("fit", "sync", code=1)
    assert covered() == before
    tama("fit", "disconnect", "garmin")
    assert not list(sources.rglob("*.json"))


def test_garmin_without_its_library_says_how_to_get_it(tama, monkeypatch):
    monkeypatch.setitem(sys.modules, "garminconnect", None)
    assert "[garmin]" in tama("fit", "connect", "garmin", code=1)
