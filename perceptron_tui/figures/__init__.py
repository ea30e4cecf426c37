"""Figures for slides and papers. They draw what `plotting/` works out, and only they use matplotlib."""
