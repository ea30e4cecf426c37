"""The largest data that can be learned from."""

MAX_ROWS = 2_000_000
MAX_FEATURES = 1_000
MAX_CLASSES = 30
MAX_DUAL_WEIGHTS = 20_000
"""Training rows × output neurons, under a kernel."""
MAX_HIDDEN_VALUES = 50_000_000
"""Rows × hidden units."""
MOST_ALPHAS_LISTED = 100
"""With more training rows, a table of steps has no column for each."""
