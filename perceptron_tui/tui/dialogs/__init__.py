"""Boxes that open over the panes and take every key until they close."""
