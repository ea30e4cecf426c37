"""The largest data that can be learned from."""

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
MAX_CLASSES = 30
