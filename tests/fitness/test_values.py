"""Dates, numbers and sports, as exports spell them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tama.fitness.sports import sport_named
from tama.fitness.values import duration, moment, number


@pytest.mark.parametrize(
    "text",
    [
        "May 29, 2022, 3:53:35\u202fPM",
        "29.05.2022, 15:53:35",
        "29 mai 2022 à 15:53:35",
        "mar., 29 de may. de 2022 3:53:35 p. m.",
        "29 мая 2022 г., 15:53:35",
        "2022年5月29日 下午3:53:35",
        "2022/05/29 15:53:35",
        "5/29/22 15:53:35",
        "2022-05-29 8:53:35 AM -0700",
        "2022-05-29 11:53:35 (EDT)",
        "2022-05-29 10:53:35 (-05)",
    ],
)
def test_a_date_in_many_spellings(text):
    assert moment(text).timestamp() == datetime(2022, 5, 29, 15, 53, 35, tzinfo=UTC).timestamp()


def test_numbers_in_many_spellings():
    assert {number(text) for text in ("1,234.5", "1.234,5", "1 234,5", "1'234.5")} == {1234.5}
    assert (number("4.889", grouped=True), number("142.125")) == (4889, 142.125)
    assert {number(text) for text in ("--", "NaN", "", "inf", None)} == {None}


def test_lengths_in_many_spellings():
    spellings = ("1:05:00", "65:00", "1h 5m", "1 h 5 min", "65min", "3900s", "3,900", "3900.0")
    assert {duration(text) for text in spellings} == {duration("65", 60)} == {3900}
    assert (duration("1.800"), duration("450.125")) == (1800, 450.125)


@pytest.mark.parametrize(
    ("sport", "names"),
    [
        ("run", "Laufbandtraining|Löpband|Corrida|Course à pied|TrailRun|跑步|Løb"),
        (
            "cycle",
            "Wegwielrennen|E-Bike Ride|Inomhuscykling|Vélo d'intérieur|Radfahren|Jazda na rowerze",
        ),
        ("swim", "Schwimmbadschwimmen|Simbassäng|Natação|lap_swimming"),
        ("walk", "Gång|Wandelen|Caminhada|Marche à pied|Gyaloglás"),
        ("hike", "Vandring|Wandern|hiking-rucking|Randonnée"),
        ("row", "indoor_rowing|Indoor-Rudern|RowErg|Indoor Rower"),
        ("strength", "WeightTraining|Treino de força|Styrketräning|FunctionalStrengthTraining"),
        ("other", "Skilanglauf|Ski de randonnée|motorcycling|Ice Skate|throwing|multi_sport"),
    ],
)
def test_sports_in_many_languages(sport, names):
    assert [name for name in names.split("|") if sport_named(name) != sport] == []


@given(st.text("0123456789:.,-+/ TZapm", max_size=30) | st.text(max_size=30))
def test_any_text_is_a_value_or_none(text):
    assert isinstance(moment(text), datetime | None)
    assert isinstance(number(text, grouped=True), float | None)
    assert (duration(text) or 0) < float("inf")
