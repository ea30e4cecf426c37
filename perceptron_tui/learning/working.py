"""The numbers that a step works out, as a row of a table."""

import numpy as np

from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.inner import HiddenRecord, KernelRecord
from perceptron_tui.learning.names import for_each_neuron, of_owner, unit_names
from perceptron_tui.learning.setup import Setup


def working_names(setup: Setup) -> list[str]:
    """In the order in which they are worked out."""
    units = unit_names(setup)
    names = ["target", *(of_owner("sum", unit) for unit in units), *units, *for_each_neuron(setup, ["sum"])]
    names += [*for_each_neuron(setup, ["o"] * setup.has_outputs), "y"]
    if setup.settings.backpropagates:
        names += [*for_each_neuron(setup, ["delta"]), *(of_owner("delta", unit) for unit in units)]
    return names + ["count"] * (setup.settings.kernel != "none")


def working_values(step: AnyStep) -> list[float]:
    """For a `ClassStep`, the target and y are places among the classes."""
    inner = step.inner
    hidden = [*inner.sums.tolist(), *inner.outputs.tolist()] if isinstance(inner, HiddenRecord) else []
    if isinstance(step, ClassStep):
        outputs = [*step.scores.tolist(), *([] if step.o is None else step.o.tolist())]
    else:
        outputs = [step.sum] if step.o is None else [step.sum, step.o]
    values = [step.target, *hidden, *outputs, step.y]
    if isinstance(inner, HiddenRecord) and inner.deltas is not None:
        values += [*output_deltas(step).tolist(), *inner.deltas.tolist()]
    return [*values, inner.updates] if isinstance(inner, KernelRecord) else values


def output_deltas(step: AnyStep) -> Floats:
    """Each output's factor without the rate."""
    return (step.factors if isinstance(step, ClassStep) else np.array([step.factor])) / step.rate + 0.0
