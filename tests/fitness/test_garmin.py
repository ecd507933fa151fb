"""Garmin Connect: the real garminconnect library, where it is installed, against the mock."""

import re
import stat
import sys
import time

import pytest

from tests.fitness.mocks import DAY, KEY, iso

ANSWERS = f"keeper\n{KEY}\n123456\n"


@pytest.fixture
def library(mock, monkeypatch):
    """It takes no address, so each of its clients is turned to the mock, and never waits."""
    client = pytest.importorskip("garminconnect.client").Client
    create, domains = client.__init__, []

    def on_loopback(self, *arguments, **options):
        create(self, *arguments, **options)
        domains.append(self.domain)
        for name, value in vars(self).items():
            if isinstance(value, str) and value.startswith("https://"):
                setattr(self, name, re.sub("https://[^/]+", mock.url, value))
        # A release that keeps its addresses elsewhere must fail here, before it sends anything.
        assert self._sso == self._connectapi == mock.url
        assert self._di_token_url.startswith(mock.url)

    monkeypatch.setattr(client, "__init__", on_loopback)
    monkeypatch.setattr(time, "sleep", mock.pauses.append)
    return domains


@pytest.fixture
def connected(library, tama):
    return tama("fit", "connect", "garmin", stdin=ANSWERS)


def test_every_page_is_fetched_and_tokens_are_kept_but_never_the_password(
    connected, tama, tmp_path
):
    assert "30 new" in connected
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    (tokens,) = tmp_path.rglob("garmin_tokens.json")
    assert stat.S_IMODE(tokens.stat().st_mode) == 0o600
    tama("fit", "disconnect", "garmin")
    assert not tokens.exists()


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("keeper\nwrong\n", "not accepted"),
        (f"keeper\n{KEY}\n000000\n", "not accepted"),
        (f"keeper\n{KEY}\n", "TAMA_GARMIN_CODE"),
    ],
)
def test_a_failed_sign_in_says_why_and_connects_nothing(library, tama, answers, words):
    assert words in tama("fit", "connect", "garmin", stdin=answers, code=1)
    assert "No source" in tama("fit", "connect")


@pytest.mark.parametrize("answered", [0, 3], ids=["at the profile", "at the second page"])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ((401,), "tama fit connect garmin"),
        ((429,), "perhaps for hours"),
        ((500,), "error 500"),
        ("drop", "could not be reached"),
    ],
)
def test_a_failed_sync_names_its_real_cause_and_covers_no_day(
    clock, connected, tama, mock, covered, answered, fault, words
):
    before = covered()
    clock.shift(3 * DAY)
    mock.faults = [None] * answered + [fault] * 20
    assert words in tama("fit", "sync", code=1)
    assert covered() == before
    mock.faults = []
    tama("fit", "sync")
    assert len(covered()) == len(before) + 3


def test_a_refreshed_token_is_kept(connected, tama, mock):
    for pair in (2, 3):
        mock.faults = [(401,)]
        tama("fit", "sync")
        assert mock.pair == pair


@pytest.mark.parametrize(
    ("fault", "words"),
    [((429,), "perhaps for hours"), ((503,), "error 503"), ((400,), "tama fit connect garmin")],
)
def test_only_a_refused_renewal_asks_for_a_new_sign_in(connected, tama, mock, fault, words):
    mock.faults = [(401,), fault, (401,)] * 3
    assert words in tama("fit", "sync", code=1)


@pytest.mark.parametrize("empty", [(204, b""), (200, {}), (200, [])])
def test_one_empty_reply_between_pages_loses_nothing(connected, tama, mock, listed, empty):
    mock.starts = [start - 3 * 3600 for start in mock.starts]
    mock.faults = [None] * 3 + [empty]
    tama("fit", "sync")
    assert sorted(each["start"] for each in listed()) == sorted(map(iso, mock.starts))


def test_a_list_that_stays_empty_fails_and_takes_nothing_away(connected, tama, mock, listed):
    mock.faults = [None] * 3 + [(204, b"")] * 2
    assert "does not understand" in tama("fit", "sync", code=1)
    assert len(listed()) == 30


def test_an_account_in_china_stays_on_its_own_servers(library, tama):
    assert "garmin.cn" in tama("fit", "connect", "garmin", stdin="keeper\nwrong\n", code=1)
    library.clear()
    tama("fit", "connect", "garmin", "--url", "https://garmin.cn", stdin=ANSWERS)
    tama("fit", "sync")
    assert set(library) == {"garmin.cn"}


def test_another_programs_tokens_are_left_alone(library, tama, mock, monkeypatch):
    monkeypatch.setenv("GARMINTOKENS", '{"di_token": "a0"}')
    tama("fit", "connect", "garmin", stdin=ANSWERS)
    assert any(asked.get("password") == KEY for asked in mock.asked)


def test_garmin_without_its_library_says_how_to_get_it(tama, monkeypatch):
    monkeypatch.setitem(sys.modules, "garminconnect", None)
    assert "[garmin]" in tama("fit", "connect", "garmin", code=1)
