"""The strip, the one line and the status line, laid out from the view model."""
