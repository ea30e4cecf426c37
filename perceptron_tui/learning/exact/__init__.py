"""Decimals and fractions as whole numbers, so that a sum which is zero on paper is zero."""
