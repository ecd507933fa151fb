"""The only code that knows blessed: one live loop and one painter."""
