"""The whole working of a step of any model, as plain lines."""

from perceptron_tui.learning.class_record import AnyStep, ClassStep
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.runs.network import NetworkRun
from perceptron_tui.notation import aligned
from perceptron_tui.teaching.arithmetic import describe_sample, work_out
from perceptron_tui.teaching.class_arithmetic import work_out_classes
from perceptron_tui.teaching.kernel_arithmetic import work_out_dual
from perceptron_tui.teaching.network_arithmetic import work_out_network

_MOST_KERNEL_TERMS = 12


def step_lines(run: Run, step: AnyStep) -> list[str]:
    """The whole working of any step, the sample first."""
    if isinstance(run, DualRun):
        dual = work_out_dual(run, step, most=_MOST_KERNEL_TERMS)
        lines = [describe_sample(run, step, most=run.width), dual.kernels, *dual.sums, dual.decision]
        return [line for line in lines if line]
    if isinstance(run, NetworkRun):
        network = work_out_network(run, step, most=max(run.width, run.hidden_count, run.neurons))
        forward = [describe_sample(run, step, most=run.width), *network.units, *network.outputs]
        return [*forward, *network.decision, *network.deltas, *network.moves]
    if not isinstance(step, ClassStep):
        return list(work_out(run, step, most=run.width))
    working = work_out_classes(run, step, most=run.width)
    names = [f"{name}:" for name in working.names]
    sums = aligned([(name, f"sum = {text}") for name, text in zip(names, working.sums, strict=True)], left=2)
    changes = [
        (name, text)
        for name, *texts in zip(names, working.updates, working.moves, strict=True)
        for text in filter(None, texts)
    ]
    return [working.sample, *sums, working.decision, *aligned(changes, left=2)]
