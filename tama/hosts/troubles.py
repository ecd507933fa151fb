"""Why a turn died, from a host's name for the error or from the provider's own words."""

# The first match wins: running out of credit is often sent as a 429 too.
_WORDS = {
    "billing": ("402", "billing", "credit", "insufficient"),
    "rate_limit": ("429", "rate_limit", "rate limit", "usage limit", "quota"),
    "login": ("401", "403", "auth", "api key"),
    "server": ("500", "502", "503", "504", "529", "server", "overloaded", "connect"),
    "request": ("400", "404", "413", "invalid", "not_found", "overflow", "max_output"),
}


def trouble_in(error: str) -> str:
    """One of `signals.TROUBLES`, or nothing. The error's own text is never kept."""
    start = error[:200].lower()
    numbers = "".join(char if char.isalnum() else " " for char in start).split()
    for trouble, words in _WORDS.items():
        if any(word in (numbers if word.isdigit() else start) for word in words):
            return trouble
    return ""
