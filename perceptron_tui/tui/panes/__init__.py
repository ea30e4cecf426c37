"""One file for each pane of the screen."""
