"""The services on loopback, as their documentation or their library describes them."""

import base64
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

DAY = 86_400
KEY = "s3cret-key"


def iso(at):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


@contextmanager
def serving():
    """A server that knows a half-hour workout on each of the last 30 days."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Services)
    server.starts = [int(time.time()) - DAY * days for days in range(1, 31)]
    server.asked, server.faults, server.stubs, server.pair, server.pauses = [], [], [], 0, []
    server.url, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.005,)).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


class Services(BaseHTTPRequestHandler):
    """`faults` replaces the coming answers; None lets one through."""

    def do_GET(self):
        mock, (path, _, query) = self.server, self.path.partition("?")
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        values = json.loads(sent) if sent.startswith("{") else dict(parse_qsl(sent or query))
        mock.asked.append(values)
        fault = mock.faults.pop(0) if mock.faults else None
        if isinstance(fault, tuple):
            return self.reply(*fault)
        routes = {
            "/api/v1/athlete/0/activities": self.activities,
            "/oauth/oauth2/token": self.token,
            "/developer/v2/activity/workout": self.workouts,
            "/mobile/sso/en_US/sign-in": lambda _: (200, {}),
            "/mobile/api/login": self.garmin_login,
            "/mobile/api/mfa/verifyCode": self.garmin_code,
            "/di-oauth2-service/oauth/token": self.garmin_token,
            "/activitylist-service/activities/search/activities": self.garmin_activities,
        }
        answer = routes.get(path, self.garmin_profile)(values)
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
        return self.new_pair()

    def new_pair(self):
        mock = self.server
        mock.pair += 1
        pair = {"access_token": f"a{mock.pair}", "refresh_token": f"r{mock.pair}"}
        return 200, pair | {"expires_in": 3600}

    def signed_in(self):
        return self.headers["Authorization"] == f"Bearer a{self.server.pair}"

    def workouts(self, query):
        if not self.signed_in():
            return 401, {}
        starts = [at for at in self.server.starts if iso(at) >= query["start"]]
        first, size = int(query.get("nextToken", 0)), min(25, int(query["limit"]))
        records = [
            {"start": iso(at), "end": iso(at + 1800), "sport_name": "running"}
            for at in starts[first : first + size]
        ]
        return 200, {"records": records, "next_token": str(first + size) if records else None}

    def garmin_login(self, form):
        outcome = "MFA_REQUIRED" if form["password"] == KEY else "INVALID_USERNAME_PASSWORD"
        return 200, {"responseStatus": {"type": outcome}}

    def garmin_code(self, form):
        outcome = "SUCCESSFUL" if form["mfaVerificationCode"] == "123456" else "INVALID"
        return 200, {"responseStatus": {"type": outcome}, "serviceTicketId": "granted"}

    def garmin_token(self, form):
        granted = "service_ticket" in form or form["refresh_token"] == f"r{self.server.pair}"
        return self.new_pair() if granted else (400, {})

    def garmin_profile(self, _):
        return (200, {"displayName": "keeper", "userData": {}}) if self.signed_in() else (401, {})

    def garmin_activities(self, query):
        entries = [
            {"startTimeGMT": iso(at)[:-1], "activityType": {"typeKey": "running"}, "duration": 1800}
            for at in self.server.starts
            if query["startDate"] <= iso(at)[:10] <= query["endDate"]
        ]
        page = entries[int(query["start"]) :][: int(query["limit"])]
        return (200, page) if self.signed_in() else (401, {})

    def reply(self, status, body=None, headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass
