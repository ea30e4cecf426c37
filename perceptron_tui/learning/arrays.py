"""Names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Classes = NDArray[np.int8]
"""The index of each row's class. Of two, 0 is the negative and 1 the positive."""
