"""Pictures as grids of character cells, with no terminal involved."""
