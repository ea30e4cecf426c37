"""Activities that borrow some keys while the panes stay live: editing, the quiz, walkthroughs."""
