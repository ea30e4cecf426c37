"""Passive-aggressive, PA-I (Crammer and others, 2006): MIRA's step, also on a sample that is right by less than 1."""

from dataclasses import replace

from perceptron_tui.learning.rules import mira

RULE = replace(mira.RULE, summary="MIRA's step whenever d·sum < 1, even if the sample is right.", margin=1)
