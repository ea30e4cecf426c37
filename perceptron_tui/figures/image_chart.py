"""Each neuron's weights as a picture."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from perceptron_tui.figures.page import Chart
from perceptron_tui.figures.style import SIGNED
from perceptron_tui.learning.arrays import Floats
from perceptron_tui.learning.models import neurons_of
from perceptron_tui.learning.names import output_names, unit_names
from perceptron_tui.plotting.pictures import reach_of
from perceptron_tui.plotting.weight_path import drawable

_WIDTH_OVER_HEIGHT = 2.2
"""Of the room for the pictures, allowing for their names."""
_ROOM_FOR_NAMES = 64
"""In characters, across."""


class ImageChart(Chart):
    def set_up(self) -> Sequence[Axes]:
        self._names = unit_names(self.run) or output_names(self.run)
        self._reach = reach_of(self._weights())
        count, (width, height) = len(self._names), self.run.dataset.about.picture_size
        rows = min(max(round(math.sqrt(count * width / height / _WIDTH_OVER_HEIGHT)), 1), count)
        columns = math.ceil(count / rows)
        tiles = [self.page.figure.add_subplot(rows, columns, place + 1, xticks=[], yticks=[]) for place in range(count)]
        for tile, name in zip(tiles, self._names, strict=True):
            tile.set_title(
                self.page.name(name, max(_ROOM_FOR_NAMES // columns, 4)), size=11 if columns < 7 else 8, pad=3
            )
        return tiles

    def _weights(self) -> Floats:
        neurons = neurons_of(self.experiment.standing.weights_on_show)[: len(self._names)]
        return drawable(np.array([weights for weights, _ in neurons]))

    def draw(self) -> None:
        about, reach = self.run.dataset.about, self._reach
        for tile, weights in zip(self.axes, self._weights(), strict=True):
            pixels = weights.reshape(about.picture_size[::-1])
            picture = tile.imshow(pixels, SIGNED, vmin=-reach, vmax=reach, interpolation="none")
        label = "weight" if self.run.settings.scale == "none" else "weight, scaled"
        self.page.add_scale(picture, self.axes, label, extend="both")
        note = "A positive weight counts for the neuron, and a negative one against it."
        if self.run.is_one_line:
            note = f"Positive weights count for {about.class_names[1]}, and negative ones for {about.class_names[0]}."
        self.tell(self.experiment.standing.weights_on_show, note)
