"""Runs with a hidden layer: one that learns by backpropagation, and Rosenblatt's machine of fixed step units."""

from dataclasses import replace

import numpy as np

from perceptron_tui.errors import InputError
from perceptron_tui.learning.about import About
from perceptron_tui.learning.activations import ACTIVATIONS
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.bodies.network import HIDDEN_FACTORS, HIDDEN_OUTPUTS, HIDDEN_SUMS, SPARE, bind_network
from perceptron_tui.learning.dataset import Dataset, Rows
from perceptron_tui.learning.inner import HiddenRecord
from perceptron_tui.learning.limits import MAX_HIDDEN_VALUES
from perceptron_tui.learning.models.classes import Layer
from perceptron_tui.learning.models.network import Behind, HiddenLayer, Network
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.parts import Parts
from perceptron_tui.learning.run import Run
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.setup import Setup
from perceptron_tui.learning.speed.numpy_tools import FOR_ARRAYS
from perceptron_tui.learning.state import FACTORS, Buffers, State, Task


class NetworkRun(Run):
    head: Run
    """A run of the outputs alone, whose rows are the hidden units' outputs."""

    @property
    def hidden_count(self) -> int:
        return self.settings.hidden or 0

    def _require_room(self) -> None:
        if (rows := self.rows + len(self.dataset.test)) * self.hidden_count > MAX_HIDDEN_VALUES:
            raise InputError(f"On {rows:,} rows, --hidden can be at most {MAX_HIDDEN_VALUES // rows}.")

    def _head_on(self, train: Rows, test: Rows) -> Run:
        names = tuple(f"h{unit + 1}" for unit in range(self.hidden_count))
        about = About(self.dataset.about.name, names, classes=self.dataset.about.classes)
        plain = replace(self.settings, hidden=None, activation=Settings.activation, lift="none", scale="none")
        if len(train) != self.rows:
            plain = replace(plain, order="given")
        return Run(Dataset.from_rows(about, train, test), plain, self.rule, self.starts[self.hidden_count :])

    def head_behind(self, hidden: HiddenLayer) -> Run:
        train, test = self.dataset.train, self.dataset.test
        outputs = hidden.train_outputs, hidden.activated(hidden.sums(test.X))
        return self._head_on(
            *(Rows(h, rows.classes, rows.numbers) for h, rows in zip(outputs, (train, test), strict=True))
        )

    def in_hidden_space(self, network: Network) -> tuple[Run, Line | Layer]:
        """The same outputs, in a run whose rows lie where this hidden layer puts them."""
        return self.head, network.output


class MachineRun(NetworkRun):
    """The step units never change, so the head's run is the whole run."""

    def usual_rate(self) -> float:
        """Until the head has worked out its own."""
        return self.rule.default_rate

    def _prepare_loop(self) -> None:
        self._require_room()
        settings = self.settings
        exact = Settings(bias=settings.bias, tie=settings.tie, scale=settings.scale, lift=settings.lift, rate=1)
        front = Setup(self.dataset, exact, starts=self.starts[: self.hidden_count])
        self.hidden = HiddenLayer(front, front.units.start_weights, np.array(front.units.start_biases), None)
        self.head = head = self.head_behind(self.hidden)
        self.rate, self.units, self.zero, self.starts_at_zero = head.rate, head.units, head.zero, head.starts_at_zero
        self.keeper, self.visits, self.task, self.engine = head.keeper, head.visits, head.task, head.engine
        self.slice_rows, self.start = head.slice_rows, head.start

    def safe_rate(self) -> float:
        return self.head.safe_rate()

    def make_learner(self, counts: Floats, bias_count: float, divisor: int = 1) -> Network:
        return Network(self, self.hidden, self.head.make_learner(counts, bias_count, divisor))

    def result(self, state: State) -> Predictor:
        output = self.head.result(state)
        return (Network if isinstance(output, Line | Layer) else Behind)(self, self.hidden, output)

    def result_weights(self, state: State) -> Network:
        return Network(self, self.hidden, self.head.result_weights(state))

    def inner_record(self, before: State, after: State) -> HiddenRecord:
        hidden = self.hidden
        sums = np.array([hidden.setup.units.sum_of(line.train_sums[after.row]) for line in hidden.lines])
        return HiddenRecord(sums, hidden.train_outputs[after.row], None, hidden, hidden)


class BackpropagationRun(NetworkRun):
    def usual_rate(self) -> float:
        """The activation's own, or less where large inputs would make each step large."""
        values = self.inputs.values
        size = float(np.vdot(values, values)) / max(self.rows, 1)
        shrinking = max(size / 2, self.hidden_count / 8, 1)
        return float(f"{max(ACTIVATIONS[self.settings.activation].rate / shrinking, 1e-30):.1g}")

    def safe_rate(self) -> float:
        return self.usual_rate()

    def _prepare_loop(self) -> None:
        self._require_room()
        self.activation = ACTIVATIONS[self.settings.activation]
        self._first_output = self.hidden_count * (self.width + 1)
        # The hidden units' outputs keep changing, so this head serves only to word the outputs' own arithmetic.
        one_row = Rows(np.ones((1, self.hidden_count)), np.zeros(1, np.int8))
        self.head = self._head_on(one_row, one_row)
        super()._prepare_loop()

    @property
    def start_counts(self) -> tuple[Floats, float]:
        layers = self.starts[: self.hidden_count], self.starts[self.hidden_count :]
        parts = ([*(weights for weights, _ in layer), [bias for _, bias in layer]] for layer in layers)
        return np.hstack([each for part in parts for each in part]), 0.0

    def _parts(self) -> Parts:
        return super()._parts()._replace(body=bind_network, activation=self.activation)

    def _task(self) -> Task:
        return (
            super()._task()._replace(uses_slope=self.rule.uses_slope, moves_outputs_first=self.rule.moves_outputs_first)
        )

    def _spare(self) -> Floats:
        return np.zeros((len(SPARE), self.hidden_count))

    def _train_sums(self, state: State) -> Floats:
        scores = self.learner(state).train_scores
        return scores if self.scheme else scores[:, 1]

    def make_learner(self, counts: Floats, bias_count: float, divisor: int = 1) -> Network:
        units, first = self.hidden_count, self._first_output
        hidden = HiddenLayer(
            self, counts[: first - units].reshape(units, -1), counts[first - units : first], self.activation
        )
        return Network(self, hidden, _outputs_on(self.head, counts[first:]))

    def in_hidden_space(self, network: Network) -> tuple[Run, Line | Layer]:
        head, output = self.head_behind(network.hidden), network.output
        return head, _outputs_on(head, output.counts if self.scheme else np.append(output.counts, output.bias_count))

    def inner_record(self, before: State, after: State) -> HiddenRecord:
        """The loop's own code is run again on a copy, since a state has no room for what it worked out."""
        lay_out, score, move = bind_network(self._parts(), FOR_ARRAYS)
        buffers = Buffers((), (), (), (), before.working, self._spare(), (), ())
        layout = lay_out(self.task, buffers, before.weights.copy())
        with np.errstate(over="ignore", invalid="ignore"):
            score(self.task, layout, after.row, [0.0] * self.neurons)
            if after.updates > before.updates:
                move(self.task, layout, after.row, after.working[FACTORS])
        sums, outputs, factors = (buffers.spare[row] for row in (HIDDEN_SUMS, HIDDEN_OUTPUTS, HIDDEN_FACTORS))
        layers = (self.make_learner(state.weights, 0).hidden for state in (before, after))
        return HiddenRecord(sums, outputs, factors / self.rate_at(after.step) + 0.0, *layers)


def _outputs_on(head: Run, counts: Floats) -> Line | Layer:
    return Layer(head, counts) if head.scheme else Line(head, counts[:-1], float(counts[-1]))
