"""Homework for a class: a problem for each student, and marks for what they hand in."""
