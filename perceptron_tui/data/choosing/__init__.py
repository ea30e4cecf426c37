"""Which columns and rows of a table to learn from. Start with selection.py."""
