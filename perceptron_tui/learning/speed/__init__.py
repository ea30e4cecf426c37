"""Containers and Numba. There is no arithmetic of learning here."""
