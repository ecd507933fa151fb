"""Whether Windows is set to a southern time zone. It has no table of cities to look one up in."""

import sys

_SOUTHERN = (
    *("AUS Central", "Aus Central W.", "E. Australia", "W. Australia"),
    *("Argentina", "Bahia", "Central Brazilian", "E. South America", "Magallanes", "Montevideo"),
    *("Paraguay", "Tocantins", "Mauritius", "Namibia", "South Africa"),
    *("Bougainville", "Fiji", "Marquesas", "Samoa", "Tonga"),
)
"""Those with summer time are left out, since that tells."""
_SOUTHERN_COUNTRIES = {
    "SA Eastern": "BR FK",
    "SA Pacific": "BR EC PE",
    "SA Western": "BO BR",
    "E. Africa": "KE KM MG TZ YT",
    "W. Central Africa": "AO CD CG",
    "SE Asia": "ID",
    "Singapore": "ID",
    "Tokyo": "ID TL",
    "Central Pacific": "NC SB VU",
    "West Pacific": "PG",
    "Hawaiian": "CK PF",
}
"""For each zone that reaches across the equator."""


def is_south() -> bool:
    zone = _setting(
        "HKEY_LOCAL_MACHINE",
        r"SYSTEM\CurrentControlSet\Control\TimeZoneInformation",
        "TimeZoneKeyName",  # Unlike `time.tzname`, it is in English everywhere.
    ).removesuffix(" Standard Time")
    country = _setting("HKEY_CURRENT_USER", r"Control Panel\International\Geo", "Name")
    return zone in _SOUTHERN or country in _SOUTHERN_COUNTRIES.get(zone, "").split()


def _setting(root: str, path: str, name: str) -> str:
    if sys.platform != "win32":
        return ""
    import winreg

    try:
        with winreg.OpenKey(getattr(winreg, root), path) as key:
            return str(winreg.QueryValueEx(key, name)[0]).partition("\0")[0]
    except OSError:
        return ""
