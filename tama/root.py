"""Where `data/` and `hooks/` are in a checkout. The wheel gets `packaging/root.py` instead."""

import os

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
