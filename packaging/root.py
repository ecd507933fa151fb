"""Where `data/` and `hooks/` are once installed. The wheel ships this as `tama/root.py`."""

import os

ROOT = os.path.dirname(os.path.abspath(__file__))
