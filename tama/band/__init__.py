"""The strip, the one line and the status line: (view, size, time) to rows."""
