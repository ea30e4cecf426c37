"""Truth tables."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from perceptron_tui.data.table import Table


class Gate(NamedTuple):
    summary: str
    output: Callable[[tuple[int, ...]], bool]


GATES = {
    "and": Gate("1 when every input is 1. The classic first exercise.", all),
    "or": Gate("1 when any input is 1.", any),
    "nand": Gate("0 when every input is 1.", lambda bits: not all(bits)),
    "nor": Gate("0 when any input is 1.", lambda bits: not any(bits)),
    "xor": Gate("1 when an odd number of inputs are 1. No line can do it.", lambda bits: sum(bits) % 2 == 1),
    "majority": Gate("1 when more than half the inputs are 1.", lambda bits: 2 * sum(bits) > len(bits)),
}


def truth_table(name: str, inputs: int) -> Table:
    rows = [(*bits, GATES[name].output(bits)) for bits in product((0, 1), repeat=inputs)]
    names = [*(f"x{i + 1}" for i in range(inputs)), "label"]
    return Table.of_numbers(name, names, np.array(rows, dtype=np.float64), has_header=False)
