"""Explanations, walkthroughs, and checking a learner's work."""
