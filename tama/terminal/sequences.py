"""What a terminal sends, cut into whole keys, clicks and answers, however it was split on the way.

Over a slow link an answer comes late and in pieces, and the letters of `rgb:ffff/dddd` would
feed and scold the pet.
"""

import re

ESCAPE = "\x1b"
LONGEST_PAUSE_SECONDS = 5
"""Within a sequence. One that is never finished must not swallow the keys for good."""
_TEXT = r"(\]\d|P[\d>!+$]|_G)"
"""How an answer that holds text begins: a colour, the terminal's name, a picture's receipt."""
_WHOLE = re.compile(
    rf"""
      \x1b\[200~ .*? \x1b\[201~                             # a paste
    | \x1b {_TEXT} [^\x03\x07\x1b]* (\x07 | \x1b\\)
    | \x1b\[M ...                                           # a click, in the oldest spelling
    | \x1b (?!\[200~ | \[M) (\[\[? | O) [ -?]* [@-Z\\-~]    # any other answer, or a special key
    """,
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    rf"""\x1b (
          \[200~ [^\x03]*
        | {_TEXT} [^\x03\x07\x1b]* \x1b?
        | \[M .?.?
        | \[\[? [ -?]*
        | [O\]P_]?
    ) \Z""",
    re.VERBOSE | re.DOTALL,
)
_BROKEN = re.compile(r"\x1b[^\x03\x1b]*")
_WITH_ALT = re.compile(rf"\x1b(?!{_TEXT})[^\x03\x1b\[]")


class Splitter:
    def __init__(self) -> None:
        self.held = ""
        """The start of a sequence whose rest has not come yet."""

    def feed(self, text: str) -> list[str]:
        """The characters and sequences that are now whole."""
        pieces, at = [], 0
        if self.held == ESCAPE and text[:1] not in "[O]P_":
            pieces, self.held = [ESCAPE], ""  # Two keys, one after the other.
        text = self.held + text
        while at < len(text):
            whole = _WHOLE.match(text, at)
            if not whole and _BEGUN.match(text, at):
                break
            found = whole or _WITH_ALT.match(text, at) or _BROKEN.match(text, at)
            pieces.append(found[0] if found else text[at])
            at += len(pieces[-1])
        self.held = text[at:]
        return pieces

    def give_up(self) -> list[str]:
        """No more is coming. An escape on its own was the Esc key."""
        held, self.held = self.held, ""
        return [held] if held == ESCAPE else []
