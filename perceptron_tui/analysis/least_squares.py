"""The bottom of the delta rules' bowl."""

import numpy as np

from perceptron_tui.learning.exact.inputs import column_reach
from perceptron_tui.learning.run import Run


def least_error(run: Run) -> float:
    """The least E = ½Σ(t - sum)² that the run's free weights can reach, with each neuron on its own."""
    design, train = run.inputs.values, run.dataset.train
    wanted = train.targets_by_class(run.neurons) if run.scheme else train.targets[:, None]
    if run.settings.learns_bias:
        design, wanted = design - design.mean(axis=0), wanted - wanted.mean(axis=0)
    else:
        wanted = wanted - [line.bias for line in run.learner(run.start).lines]
    reach = column_reach(design)
    design = design / np.where(reach > 0, reach, 1)
    residuals = wanted - design @ np.linalg.lstsq(design, wanted)[0]
    error = float(np.vdot(residuals, residuals)) / 2
    return error if error > 1e-20 else 0.0
