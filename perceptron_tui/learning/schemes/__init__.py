"""The ways to learn several classes, with a vector of weights for each."""

from perceptron_tui.learning.schemes import argmax, one_vs_rest, rivals

SCHEMES = {scheme.name: scheme for scheme in (argmax.SCHEME, rivals.SCHEME, one_vs_rest.SCHEME)}
