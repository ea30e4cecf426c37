"""Questions about a run: whether a line exists, why the run ended, and how it varies."""
