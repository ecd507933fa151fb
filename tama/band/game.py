"""Left or right, as the band asks it."""

from tama.text.spans import Row, Span
from tama.text.words import tr
from tama.view.model import View


def prompt(view: View) -> Row:
    rounds = [Span("✓", "good") if won else Span("✗", "bad") for won in view.game]
    return [Span(tr("← or →?"), "accent", bold=True), *([Span(" "), *rounds] if rounds else [])]
